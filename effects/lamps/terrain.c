/* Rays onto the terrain. The game's ground knows only heights, so they are marched to it. */
#include "lamps/terrain.h"

#include "level/query.h"

#define NO_GROUND (-2 * LOFX_FAR)

enum { MARCHES = 12, REFINEMENTS = 4 };

/* A distance along a ray, and how far above the ground that is. */
typedef struct probe {
    float distance, gap;
} probe;

typedef struct ray {
    lofx_vec3 direction, normal;
    probe above, below, latest;
    bool landed;
} ray;

typedef struct ray_row {
    const lofx_terrain *terrain;
    lofx_vec3 bulb;
    int count;
    ray rays[TERRAIN_RAYS];
} ray_row;

static lofx_vec3 latest_point(const ray_row *c, const ray *r) {
    return v3_add_scaled(c->bulb, r->direction, r->latest.distance);
}

/* Completes each ray's latest probe. */
static void measure(ray_row *c) {
    const lofx_terrain *terrain = c->terrain;
    float at[3][TERRAIN_RAYS];
    float normal[3][TERRAIN_RAYS] = {0};
    float height[TERRAIN_RAYS];
    for (int i = 0; i < c->count; i++) {
        const lofx_vec3 point = latest_point(c, &c->rays[i]);
        at[0][i] = point.x;
        at[1][i] = point.y;
        at[2][i] = point.z;
        normal[0][i] = terrain->up.x;
        normal[1][i] = terrain->up.y;
        normal[2][i] = terrain->up.z;
        height[i] = terrain->ground.query ? NO_GROUND : terrain->ground_height;
    }
    if (terrain->ground.query) {
        terrain->ground.query(terrain->ground.user,
                              &(lofx_ground_query){c->count, at[0], at[1], at[2], height, normal[0],
                                                   normal[1], normal[2]});
    }
    for (int i = 0; i < c->count; i++) {
        ray *r = &c->rays[i];
        r->latest.gap = v3_dot(latest_point(c, r), terrain->up) -
                        (fabsf(height[i]) <= LOFX_FAR ? height[i] : NO_GROUND);
        r->normal = v3(normal[0][i], normal[1][i], normal[2][i]);
    }
}

/* Steps out from the bulb, in growing strides, until each ray has passed under the ground. */
static void march(ray_row *c, float farthest) {
    int flying = c->count;
    for (int step = 0; step <= MARCHES && flying > 0; step++) {
        for (ray *r = c->rays; r < c->rays + c->count; r++) {
            r->latest.distance = farthest * (float)(step * step) / (MARCHES * MARCHES);
        }
        measure(c);
        for (ray *r = c->rays; r < c->rays + c->count; r++) {
            if (!r->landed) {
                r->landed = r->latest.gap <= 0;
                *(r->landed ? &r->below : &r->above) = r->latest;
                flying -= r->landed;
            }
        }
    }
}

/* The method of false position. Over a hole there is no gap to go by, so it halves instead. True
   once every ray is as near as matters. */
static bool refine(ray_row *c) {
    for (ray *r = c->rays; r < c->rays + c->count; r++) {
        const float t =
            r->above.gap < LOFX_FAR ? r->above.gap / (r->above.gap - r->below.gap) : 0.5f;
        r->latest.distance = f_mix(r->above.distance, r->below.distance, f_clamp(t, 0, 1));
    }
    measure(c);
    bool settled = true;
    for (ray *r = c->rays; r < c->rays + c->count; r++) {
        *(r->latest.gap <= 0 ? &r->below : &r->above) = r->latest;
        settled = settled && fabsf(r->latest.gap) < 1e-3f * r->latest.distance;
    }
    return settled;
}

static void cast_at_ground(const lofx_terrain *terrain, lofx_vec3 bulb, float farthest,
                           const lofx_vec3 *directions, lofx_landing *landings, int count) {
    ray_row c = {.terrain = terrain, .bulb = bulb, .count = count};
    for (int i = 0; i < count; i++) {
        c.rays[i].direction = directions[i];
    }
    march(&c, farthest);
    bool settled = false;
    for (int i = 0; i < REFINEMENTS && !settled; i++) {
        settled = refine(&c);
    }
    for (int i = 0; i < count; i++) {
        const ray *r = &c.rays[i];
        /* A ray that ends far from the surface has gone through a hole, or begun underground. */
        const bool hit = r->landed && fabsf(r->latest.gap) < 0.1f * r->latest.distance;
        landings[i] = (lofx_landing){
            hit,
            hit ? v3_add_scaled(latest_point(&c, r), terrain->up, terrain->lift - r->latest.gap)
                : bulb,
            v3_unit_or(r->normal, terrain->up)};
    }
}

/* Replaces each landing where the level is nearer. */
static void cast_at_level(const lofx_terrain *terrain, lofx_vec3 bulb, lofx_range span,
                          const lofx_vec3 *directions, lofx_landing *landings, int count) {
    lofx_ray rays[TERRAIN_RAYS] = {0};
    lofx_ray_hit hits[TERRAIN_RAYS];
    for (int i = 0; i < count; i++) {
        const float end = landings[i].hit ? v3_length(v3_sub(landings[i].point, bulb)) : span.max;
        rays[i] = (lofx_ray){v3_add_scaled(bulb, directions[i], f_min(span.min, end)),
                             v3_add_scaled(bulb, directions[i], end)};
    }
    (terrain->skips_bodies ? lofx_level_cast_fixed : lofx_level_cast)(terrain->level, rays, hits,
                                                                      count);
    for (int i = 0; i < count; i++) {
        if (hits[i].hit) {
            const lofx_vec3 point = v3_mix(rays[i].from, rays[i].to, hits[i].fraction);
            landings[i] = (lofx_landing){true, v3_add_scaled(point, hits[i].normal, terrain->lift),
                                         hits[i].normal};
        }
    }
}

void lofx_terrain_cast(const lofx_terrain *terrain, lofx_vec3 bulb, lofx_range span,
                       const lofx_vec3 *directions, lofx_landing *landings, int count) {
    for (int i = 0; i < count; i++) {
        landings[i] = (lofx_landing){false, bulb, terrain->up};
    }
    if (terrain->ground.query || terrain_has_plane(terrain)) {
        cast_at_ground(terrain, bulb, span.max, directions, landings, count);
    }
    if (terrain->level) {
        cast_at_level(terrain, bulb, span, directions, landings, count);
    }
}
