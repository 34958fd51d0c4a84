/* A level's state. Its positions are all from its `origin`, so that a shift changes only that. */
#ifndef LOFX_LEVEL_LEVEL_H
#define LOFX_LEVEL_LEVEL_H

#include "level/faces.h"
#include "level/grid.h"

typedef struct lofx_body_state {
    uint32_t generation; /* 0 while the slot is free */
    lofx_body_shape shape;
    int mesh;
    lofx_vec3 half; /* of its size; a capsule's is its radius across, and half its height along y */
    lofx_pose pose;
    lofx_box bounds;    /* in that pose */
    lofx_pose from, to; /* it went from one to the other in the latest update */
    lofx_box swept;     /* round all of that way */
    lofx_vec3 velocity;
    lofx_vec3 spin;     /* in radians a second, about its position */
    uint32_t is_moving; /* a whole word, so that a snapshot holds no padding */
    uint32_t see_through;
} lofx_body_state;

struct lofx_level {
    lofx_context *ctx;
    uint32_t id;
    uint32_t edits;     /* of its tiles; a restore is one more */
    uint32_t upheavals; /* how often a surface has come, gone or jumped */
    lofx_vec3 origin;

    lofx_tree fixed;
    lofx_level_grid grid; /* of those */
    lofx_faces faces;
    lofx_occlusion occlusion;
    lofx_tree lines; /* each is one triangle, whose `a` and `b` are its ends */
    lofx_tile_map tile_map;
    uint8_t *tiles;
    lofx_ray_caster caster;

    lofx_tree meshes[LOFX_MAX_LEVEL_MESHES];
    lofx_faces mesh_faces[LOFX_MAX_LEVEL_MESHES];
    int mesh_count;
    lofx_body_state *bodies;
    int max_bodies;
    int body_count; /* the later slots are all free */
    uint32_t last_generation;
};

/* A build that is downloaded may do without levels. Code that asks this, and does not test for
   NULL, is then left out, with all that it calls. */
static inline bool level_exists(const lofx_level *level) {
#ifdef LOFX_NO_LEVELS
    level = NULL;
#endif
    return level != NULL;
}

/* Only the game's own answers, tidied. */
void lofx_level_ask_caster(const lofx_level *level, const lofx_ray *rays, lofx_ray_hit *hits,
                           int count);

static inline lofx_body_state *level_body(const lofx_level *level, lofx_body id) {
    const bool is_live = level && id.index < (uint32_t)level->body_count && id.generation != 0 &&
                         level->bodies[id.index].generation == id.generation;
    return is_live ? &level->bodies[id.index] : NULL;
}

/* Whether it has more than bodies. */
static inline bool level_has_ground(const lofx_level *level) {
    return level->fixed.count > 0 || level->lines.count > 0 || level->tiles || level->caster.cast;
}

static inline lofx_body body_id(const lofx_level *level, const lofx_body_state *body) {
    return body ? (lofx_body){(uint32_t)(body - level->bodies), body->generation} : (lofx_body){0};
}

/* In its own frame. */
static inline lofx_capsule body_capsule(const lofx_body_state *body) {
    const float end = body->half.y - body->half.x;
    return (lofx_capsule){v3(0, -end, 0), v3(0, end, 0), body->half.x};
}

static inline lofx_vec3 body_velocity_at(const lofx_body_state *body, lofx_vec3 point) {
    return v3_add(body->velocity, v3_cross(body->spin, v3_sub(point, body->pose.position)));
}

#endif
