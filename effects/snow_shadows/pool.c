/* A lamp's pool of light: where its rays meet the ground, and how much of the light there is its
   own. */
#include "snow_shadows/pool.h"

#include "core/snapshot.h"
#include "core/wide/light.h"

/* ---- Raycasts, which ask the game about a row of rays at a time ---- */

/* Rays end at this many times the lamp's reach, where 1% of its light is left. */
#define FARTHEST 10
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
    const snow_terrain *terrain;
    lofx_vec3 bulb;
    ray rays[POOL_SIDE];
} ray_row;

static lofx_vec3 latest_point(const ray_row *c, const ray *r) {
    return v3_add_scaled(c->bulb, r->direction, r->latest.distance);
}

/* Completes each ray's latest probe. */
static void measure(ray_row *c) {
    const snow_terrain *terrain = c->terrain;
    float at[3][POOL_SIDE];
    float normal[3][POOL_SIDE] = {0};
    float height[POOL_SIDE];
    for (int i = 0; i < POOL_SIDE; i++) {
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
                              &(lofx_ground_query){POOL_SIDE, at[0], at[1], at[2], height,
                                                   normal[0], normal[1], normal[2]});
    }
    for (int i = 0; i < POOL_SIDE; i++) {
        ray *r = &c->rays[i];
        r->latest.gap = v3_dot(latest_point(c, r), terrain->up) -
                        (fabsf(height[i]) <= LOFX_FAR ? height[i] : NO_GROUND);
        r->normal = v3(normal[0][i], normal[1][i], normal[2][i]);
    }
}

/* Steps out from the bulb, in growing strides, until each ray has passed under the ground. */
static void march(ray_row *c, float farthest) {
    int flying = POOL_SIDE;
    for (int step = 0; step <= MARCHES && flying > 0; step++) {
        for (ray *r = c->rays; r < c->rays + POOL_SIDE; r++) {
            r->latest.distance = farthest * (float)(step * step) / (MARCHES * MARCHES);
        }
        measure(c);
        for (ray *r = c->rays; r < c->rays + POOL_SIDE; r++) {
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
    for (ray *r = c->rays; r < c->rays + POOL_SIDE; r++) {
        const float t =
            r->above.gap < LOFX_FAR ? r->above.gap / (r->above.gap - r->below.gap) : 0.5f;
        r->latest.distance = f_mix(r->above.distance, r->below.distance, f_clamp(t, 0, 1));
    }
    measure(c);
    bool settled = true;
    for (ray *r = c->rays; r < c->rays + POOL_SIDE; r++) {
        *(r->latest.gap <= 0 ? &r->below : &r->above) = r->latest;
        settled = settled && fabsf(r->latest.gap) < 1e-3f * r->latest.distance;
    }
    return settled;
}

static void raycast_row(snow_pool *pool, const snow_terrain *terrain, int first, bool *missed) {
    const lofx_spot *spot = &pool->spot;
    ray_row c = {.terrain = terrain, .bulb = spot->position};
    for (int i = 0; i < POOL_SIDE; i++) {
        const disc_point node = pool_node(first + i);
        const lofx_vec3 aside = v3_add_scaled(v3_scale(pool->across, node.x), pool->along, node.y);
        c.rays[i].direction =
            v3_unit_or(v3_add_scaled(spot->axis, aside, spot->rim_tangent), spot->axis);
    }
    march(&c, FARTHEST * spot->reach);
    bool settled = false;
    for (int i = 0; i < REFINEMENTS && !settled; i++) {
        settled = refine(&c);
    }
    for (int i = 0; i < POOL_SIDE; i++) {
        const ray *r = &c.rays[i];
        /* A ray that ends far from the surface has gone through a hole, or begun underground. */
        const bool hit = r->landed && fabsf(r->latest.gap) < 0.1f * r->latest.distance;
        missed[first + i] = !hit;
        pool->normals[first + i] = v3_unit_or(r->normal, terrain->up);
        pool->samples[first + i].point =
            hit ? v3_add_scaled(latest_point(&c, r), terrain->up, terrain->lift - r->latest.gap)
                : c.bulb;
    }
}

/* A cell with a corner that missed is not on the ground, so none of its corners takes light. */
static void unlight_neighbours(snow_pool *pool, int node) {
    const int column = node % POOL_SIDE;
    const int row = node / POOL_SIDE;
    for (int y = i_max(row - 1, 0); y <= i_min(row + 1, POOL_CELLS); y++) {
        for (int x = i_max(column - 1, 0); x <= i_min(column + 1, POOL_CELLS); x++) {
            pool->normals[y * POOL_SIDE + x] = v3(0, 0, 0);
        }
    }
}

/* From the nodes on either side, `stride` apart, where there is ground on both. `place` is the
   node's column or row. */
static lofx_vec3 slope_at(const snow_pool *pool, int node, int place, int stride) {
    const int back = place > 0;
    const int forth = place < POOL_CELLS;
    const lofx_vec3 span = v3_sub(pool->samples[node + forth * stride].point,
                                  pool->samples[node - back * stride].point);
    return v3_is_zero(pool->normals[node])
               ? v3(0, 0, 0)
               : v3_scale(span, POOL_CELLS / 2.0f / (float)(back + forth));
}

void lofx_snow_pool_raycast(snow_pool *pool, const snow_terrain *terrain) {
    /* The disc turns as little as it can, so that shadows do not spin under a swinging lamp. */
    const lofx_spot *spot = &pool->spot;
    const lofx_quat tilt = quat_between(v3_scale(terrain->up, -1), spot->axis);
    pool->across = quat_rotate(tilt, v3_perpendicular(terrain->up));
    pool->along = v3_cross(pool->across, spot->axis);
    bool missed[POOL_NODES];
    for (int first = 0; first < POOL_NODES; first += POOL_SIDE) {
        raycast_row(pool, terrain, first, missed);
    }
    const lofx_vec3 endless = {INFINITY, INFINITY, INFINITY};
    lofx_box bounds = {endless, v3_scale(endless, -1)};
    for (int i = 0; i < POOL_NODES; i++) {
        if (missed[i]) {
            unlight_neighbours(pool, i);
        } else {
            bounds = (lofx_box){v3_min(bounds.min, pool->samples[i].point),
                                v3_max(bounds.max, pool->samples[i].point)};
        }
    }
    for (int i = 0; i < POOL_NODES; i++) {
        pool->samples[i].across = slope_at(pool, i, i % POOL_SIDE, 1);
        pool->samples[i].along = slope_at(pool, i, i / POOL_SIDE, POOL_SIDE);
    }
    const int middle = POOL_NODES / 2;
    pool->radius =
        spot->rim_tangent * (missed[middle]
                                 ? FARTHEST * spot->reach
                                 : v3_length(v3_sub(pool->samples[middle].point, spot->position)));
    /* Level pools must meet, though rounding puts one a hair above the other. */
    const lofx_vec3 margin = v3_scale(v3_abs(terrain->up), 0.01f * pool->radius);
    pool->bounds = (lofx_box){v3_sub(bounds.min, margin), v3_add(bounds.max, margin)};
}

/* ---- The lamp's part of the light, which is all that its shadows can take away ---- */

static lofx_vec3 to_vec3(w3 a) { return v3(a.x, a.y, a.z); }

static lofx_vec3 light_on(const lofx_spot *spot, lofx_vec3 point, lofx_vec3 normal) {
    const lofx_vec3 toward = v3_unit_or(v3_sub(spot->position, point), normal);
    return v3_scale(to_vec3(spot_light(spot, w3_set(point))), f_max(v3_dot(toward, normal), 0));
}

static float contribution_of(float own, float others) {
    return own > 0 ? own / (own + f_max(others, 0)) : 0;
}

static void find_contributions(snow_pool *pool, const snow_pool *all, int count,
                               const lofx_ambient *ambient) {
    lofx_vec3 others[POOL_NODES];
    for (int i = 0; i < POOL_NODES; i++) {
        others[i] = to_vec3(ambient_light(ambient, w3_set(pool->normals[i])));
    }
    for (const snow_pool *other = all; other < all + count; other++) {
        if (other != pool && boxes_meet(&other->bounds, &pool->bounds)) {
            for (int i = 0; i < POOL_NODES; i++) {
                others[i] = v3_add(
                    others[i], light_on(&other->spot, pool->samples[i].point, pool->normals[i]));
            }
        }
    }
    for (int i = 0; i < POOL_NODES; i++) {
        const lofx_vec3 own = light_on(&pool->spot, pool->samples[i].point, pool->normals[i]);
        pool->samples[i].contribution =
            v3(contribution_of(own.x, others[i].x), contribution_of(own.y, others[i].y),
               contribution_of(own.z, others[i].z));
    }
}

static void fill_mesh(snow_pool *pool) {
    static const int corners[6] = {0, 1, POOL_SIDE + 1, 0, POOL_SIDE + 1, POOL_SIDE};
    const lofx_mesh_info *info = lofx_mesh_get_info(pool->mesh);
    lofx_vertex *vertices = info->data;
    for (int i = 0; i < POOL_NODES; i++) {
        vertices[i] =
            (lofx_vertex){pool->samples[i].point, shade_color(pool->samples[i].contribution)};
    }
    pool->index_count = 0;
    for (int cell = 0; cell < POOL_CELLS * POOL_CELLS; cell++) {
        bool lit = false;
        for (int i = 0; i < 6; i++) {
            const int node = cell + cell / POOL_CELLS + corners[i];
            info->indices[pool->index_count + i] = (uint16_t)node;
            lit = lit || vertices[node].color.a > 0;
        }
        pool->index_count += lit ? 6 : 0;
    }
    lofx_mesh_changed(pool->mesh);
}

void lofx_snow_pool_light(snow_pool *pool, const snow_pool *all, int count,
                          const lofx_ambient *ambient) {
    find_contributions(pool, all, count, ambient);
    fill_mesh(pool);
    pool->dirty = false;
}

/* ---- Shifts and snapshots, which ask nothing of the game's ground ---- */

void lofx_snow_pool_shift(snow_pool *pool, lofx_vec3 offset) {
    pool->spot.position = v3_add(pool->spot.position, offset);
    pool->bounds = (lofx_box){v3_add(pool->bounds.min, offset), v3_add(pool->bounds.max, offset)};
    for (int i = 0; i < POOL_NODES; i++) {
        pool->samples[i].point = v3_add(pool->samples[i].point, offset);
    }
    fill_mesh(pool);
}

void lofx_snow_pool_snapshot(snow_pool *pool, lofx_archive *archive) {
    if (archive_changed(archive, pool, offsetof(snow_pool, mesh))) {
        fill_mesh(pool);
    }
}
