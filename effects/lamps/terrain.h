/* What a lamp's rays land on: the level and the game's ground, or else a level plane. */
#ifndef LOFX_LAMPS_TERRAIN_H
#define LOFX_LAMPS_TERRAIN_H

#include "core/vector.h"

#include <lofx/level.h>
#include <lofx/world.h>

enum { TERRAIN_RAYS = 32 };

typedef struct lofx_terrain {
    lofx_vec3 up; /* of unit length */
    float ground_height, lift;
    lofx_ground ground;
    const lofx_level *level;
    /* In a flat world that is seen from the top, the plane is lit even with a level, whose walls
       are endless and only cast shadows. */
    bool is_from_top;
    bool skips_bodies; /* rays do */
} lofx_terrain;

static inline bool terrain_has_plane(const lofx_terrain *terrain) {
    return !terrain->level || terrain->is_from_top;
}

/* Whether all of it can be had as triangles. */
static inline bool terrain_has_only_faces(const lofx_terrain *terrain) {
    return terrain->level && !terrain->ground.query && !lofx_level_has_caster(terrain->level);
}

typedef struct lofx_landing {
    bool hit;
    lofx_vec3 point; /* lifted off the surface; the bulb, if the ray missed */
    lofx_vec3 normal;
} lofx_landing;

static inline bool terrains_equal(const lofx_terrain *a, const lofx_terrain *b) {
    return v3_equal(a->up, b->up) && a->lift == b->lift && a->level == b->level &&
           a->is_from_top == b->is_from_top && a->ground.query == b->ground.query &&
           (a->ground.query ? a->ground.user == b->ground.user
                            : !terrain_has_plane(a) || a->ground_height == b->ground_height);
}

/* Whether both missed, or both are on one smooth surface with no step or crease between them. */
static inline bool landings_join(const lofx_landing *a, const lofx_landing *b) {
    if (!a->hit || !b->hit) {
        return a->hit == b->hit;
    }
    const lofx_vec3 gap = v3_sub(a->point, b->point);
    return v3_dot(a->normal, b->normal) > 0.85f &&
           fabsf(v3_dot(gap, v3_add(a->normal, b->normal))) <= 0.12f * v3_length(gap);
}

/* Casts up to TERRAIN_RAYS rays from a bulb, along unit directions. Of the level, only what is
   within `span` of the bulb stops them. */
void lofx_terrain_cast(const lofx_terrain *terrain, lofx_vec3 bulb, lofx_range span,
                       const lofx_vec3 *directions, lofx_landing *landings, int count);

#endif
