/* A lamp's pool of light: a grid over the cone's cross-section, with a ray from each node
   onto the ground. It carries points of the disc to the world, whatever the tilt or the terrain. */
#ifndef LOFX_SNOW_SHADOWS_POOL_H
#define LOFX_SNOW_SHADOWS_POOL_H

#include "core/light.h"
#include "lamps/tracer.h"
#include "snow_shadows/motion.h"

enum {
    POOL_CELLS = 24,
    POOL_SIDE = POOL_CELLS + 1,
    POOL_NODES = POOL_SIDE * POOL_SIDE,
    POOL_INDICES = POOL_CELLS * POOL_CELLS * 6,
    DRAPE_CELLS = 16,
};

/* The ground under a point of the disc. */
typedef union pool_point {
    struct {
        lofx_vec3 point;         /* lifted off the ground */
        lofx_vec3 across, along; /* how the point moves with the disc's x and y */
        lofx_vec3 contribution;  /* this lamp's part of all the red, green and blue there */
    };
    float numbers[12];
} pool_point;

/* In a level, the surfaces that the lamp can see take the place of the grid's own triangles. */
typedef struct snow_drape {
    lofx_beam_cache cache;   /* DRAPE_CELLS each way over the disc */
    lofx_beam_mesh surfaces; /* the same with the bodies, whose vertices follow the cache's */
    float end;               /* how far the light goes */
    bool is_rough[DRAPE_CELLS * DRAPE_CELLS]; /* it holds more or less than one smooth surface */
    uint32_t body_rows[DRAPE_CELLS];          /* a bit for each cell that a body is in */
    bool has_rough, has_bodies;
    bool is_under_roof; /* so no flakes fall through its light */

    lofx_mesh *mesh; /* the next two, and the triangles that the lamp lights */
    lofx_vertex *vertices;
    lofx_uv *uvs;
    lofx_vec3 *contributions;
} snow_drape;

typedef struct snow_pool {
    lofx_spot spot;
    lofx_vec3 across, along; /* the disc's unit axes */
    float radius;            /* of the cone, where its axis ends */
    lofx_box bounds;
    bool dirty; /* its contributions need working out again */

    pool_point samples[POOL_NODES];
    lofx_vec3 normals[POOL_NODES]; /* zero where the ray, or one beside it, finds no ground */
    bool is_rough[POOL_NODES];     /* in a level: an edge or a crease is beside it */

    /* Derived from the rest, so a snapshot stops here. */
    lofx_mesh *mesh;   /* a vertex for each node, coloured by shade_color() */
    int index_count;   /* of the cells that the lamp lights */
    float peak;        /* the greatest contribution */
    snow_drape *drape; /* NULL with no level */
} snow_pool;

/* Where the ray from the bulb to a point crosses the disc. */
static inline disc_point pool_disc_point(const snow_pool *pool, lofx_vec3 ray) {
    const float radius = f_max(v3_dot(ray, pool->spot.axis) * pool->spot.rim_tangent, 1e-12f);
    return (disc_point){v3_dot(ray, pool->across) / radius, v3_dot(ray, pool->along) / radius};
}

static inline lofx_uv frame_uv(disc_point point) {
    return (lofx_uv){f_clamp((point.x + 1) / 2, 0, 1), f_clamp((point.y + 1) / 2, 0, 1)};
}

/* At a vertex of the mesh that is drawn. */
static inline lofx_vec3 pool_contribution(const snow_pool *pool, int vertex) {
    return pool->drape ? pool->drape->contributions[vertex] : pool->samples[vertex].contribution;
}

/* Nodes that would lie outside the disc are drawn in to its rim. */
static inline disc_point pool_node(int index) {
    const int column = index % POOL_SIDE;
    const int row = index / POOL_SIDE;
    const float x = (float)(2 * column - POOL_CELLS) / POOL_CELLS;
    const float y = (float)(2 * row - POOL_CELLS) / POOL_CELLS;
    const float length = sqrtf(f_max(x * x + y * y, 1));
    return (disc_point){x / length, y / length};
}

static inline pool_point pool_sample(const snow_pool *pool, float x, float y) {
    x = f_clamp((x + 1) * (POOL_CELLS / 2.0f), 0, POOL_CELLS - 1e-4f);
    y = f_clamp((y + 1) * (POOL_CELLS / 2.0f), 0, POOL_CELLS - 1e-4f);
    const int column = (int)x;
    const int row = (int)y;
    const pool_point *near_row = &pool->samples[row * POOL_SIDE + column];
    const pool_point *far_row = near_row + POOL_SIDE;
    pool_point sample;
    for (int i = 0; i < 12; i++) {
        sample.numbers[i] = f_mix(
            f_mix(near_row[0].numbers[i], near_row[1].numbers[i], x - (float)column),
            f_mix(far_row[0].numbers[i], far_row[1].numbers[i], x - (float)column), y - (float)row);
    }
    return sample;
}

static inline lofx_rgba8 rgba8_of(lofx_vec3 rgb, float alpha) {
    return (lofx_rgba8){unit_to_byte(rgb.x), unit_to_byte(rgb.y), unit_to_byte(rgb.z),
                        unit_to_byte(alpha)};
}

/* The colour with which LOFX_BLEND_MULTIPLY and a white texel of alpha m leave 1 - m `taken` of
   each channel. So the shadow of a yellow lamp under a blue sky is blue. */
static inline lofx_rgba8 shade_color(lofx_vec3 taken) {
    const float most = f_max(f_max(taken.x, taken.y), taken.z);
    return rgba8_of(v3_sub(v3(most, most, most), taken), most);
}

/* In the buffer, shadows paint the ground's light without the lamp over white. However many
   overlap, it gets no darker than that. */
static inline lofx_rgba8 shadow_color(lofx_blend blend, lofx_vec3 contribution, float opacity) {
    if (blend == LOFX_BLEND_MULTIPLY) {
        return shade_color(v3_scale(contribution, opacity));
    }
    const lofx_vec3 left = v3_sub(v3(1, 1, 1), contribution);
    return rgba8_of(blend == LOFX_BLEND_ALPHA ? left : v3_scale(left, opacity), opacity);
}

static inline bool boxes_meet(const lofx_box *a, const lofx_box *b) {
    const lofx_vec3 overlap = v3_sub(v3_min(a->max, b->max), v3_max(a->min, b->min));
    return overlap.x >= 0 && overlap.y >= 0 && overlap.z >= 0;
}

/* Finds the disc's axes, as a raycast does first. */
void lofx_snow_pool_turn(snow_pool *pool, lofx_vec3 up);

/* Fills in all that follows from where the pool's spot stands and points. */
void lofx_snow_pool_raycast(snow_pool *pool, const lofx_terrain *terrain, lofx_range span);

/* Works out the contributions and the mesh of `pool`, which is one of the `count` in `all`. */
void lofx_snow_pool_light(snow_pool *pool, const snow_pool *all, int count,
                          const lofx_ambient *ambient);

/* The same for the vertices that bodies have added to its drape. */
void lofx_snow_pool_light_bodies(snow_pool *pool, const snow_pool *all, int count,
                                 const lofx_ambient *ambient);

void lofx_snow_pool_shift(snow_pool *pool, lofx_vec3 offset);

/* True if a restore changed it. Its drape must then be traced again. */
bool lofx_snow_pool_snapshot(snow_pool *pool, lofx_archive *archive);

#endif
