/* A lamp's pool of light: where its rays meet the ground, and how much of the light there is its
   own. */
#include "snow_shadows/pool.h"

#include "core/snapshot.h"
#include "core/wide/light.h"

/* ---- Raycasts, which ask the game about a row of rays at a time ---- */

static void raycast_row(snow_pool *pool, const lofx_terrain *terrain, lofx_range span, int first,
                        lofx_landing *landings) {
    const lofx_spot *spot = &pool->spot;
    lofx_vec3 directions[POOL_SIDE];
    for (int i = 0; i < POOL_SIDE; i++) {
        const disc_point node = pool_node(first + i);
        const lofx_vec3 aside = v3_add_scaled(v3_scale(pool->across, node.x), pool->along, node.y);
        directions[i] = v3_unit_or(v3_add_scaled(spot->axis, aside, spot->rim_tangent), spot->axis);
    }
    lofx_terrain_cast(terrain, spot->position, span, directions, landings + first, POOL_SIDE);
    for (int i = first; i < first + POOL_SIDE; i++) {
        pool->normals[i] = landings[i].normal;
        pool->samples[i].point = landings[i].point;
    }
}

static bool is_beside_edge(const lofx_landing *landings, int node) {
    const int column = node % POOL_SIDE;
    const int row = node / POOL_SIDE;
    bool is_beside = false;
    for (int y = i_max(row - 1, 0); y <= i_min(row + 1, POOL_CELLS); y++) {
        for (int x = i_max(column - 1, 0); x <= i_min(column + 1, POOL_CELLS); x++) {
            is_beside |= !landings_join(&landings[node], &landings[y * POOL_SIDE + x]);
        }
    }
    return is_beside;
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

/* The disc turns as little as it can, so that shadows do not spin under a swinging lamp. */
void lofx_snow_pool_turn(snow_pool *pool, lofx_vec3 up) {
    const lofx_quat tilt = quat_between(v3_scale(up, -1), pool->spot.axis);
    pool->across = quat_rotate(tilt, v3_perpendicular(up));
    pool->along = v3_cross(pool->across, pool->spot.axis);
}

void lofx_snow_pool_raycast(snow_pool *pool, const lofx_terrain *terrain, lofx_range span) {
    const lofx_spot *spot = &pool->spot;
    lofx_snow_pool_turn(pool, terrain->up);
    lofx_landing landings[POOL_NODES];
    for (int first = 0; first < POOL_NODES; first += POOL_SIDE) {
        raycast_row(pool, terrain, span, first, landings);
    }
    const lofx_vec3 endless = {INFINITY, INFINITY, INFINITY};
    lofx_box bounds = {endless, v3_scale(endless, -1)};
    for (int i = 0; i < POOL_NODES; i++) {
        pool->is_rough[i] = terrain->level && is_beside_edge(landings, i);
        if (!landings[i].hit) {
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
        spot->rim_tangent * (!landings[middle].hit
                                 ? span.max
                                 : v3_length(v3_sub(pool->samples[middle].point, spot->position)));
    /* Level pools must meet, though rounding puts one a hair above the other. */
    const lofx_vec3 margin = v3_scale(v3_abs(terrain->up), 0.01f * pool->radius);
    pool->bounds = (lofx_box){v3_sub(bounds.min, margin), v3_add(bounds.max, margin)};
}

/* ---- The lamp's part of the light, which is all that its shadows can take away ---- */

static lofx_vec3 to_vec3(w3 a) { return v3(a.x, a.y, a.z); }

static lofx_vec3 light_on(const snow_pool *pool, lofx_vec3 point, lofx_vec3 normal) {
    const lofx_vec3 back = v3_sub(pool->spot.position, point);
    if (pool->drape && v3_dot(back, back) >= pool->drape->end * pool->drape->end) {
        return v3(0, 0, 0);
    }
    const float fade = pool->drape ? range_fade(v3_length(back), pool->drape->end) : 1;
    return v3_scale(to_vec3(spot_light(&pool->spot, w3_set(point))),
                    f_max(v3_dot(v3_unit_or(back, normal), normal), 0) * fade);
}

static float contribution_of(float own, float others) {
    return own > 0 ? own / (own + f_max(others, 0)) : 0;
}

static lofx_vec3 contribution_at(const snow_pool *pool, const snow_pool *all, int count,
                                 const lofx_ambient *ambient, const lofx_box *where,
                                 lofx_vec3 point, lofx_vec3 normal) {
    lofx_vec3 others = to_vec3(ambient_light(ambient, w3_set(normal)));
    for (const snow_pool *other = all; other < all + count; other++) {
        if (other != pool && boxes_meet(&other->bounds, where)) {
            others = v3_add(others, light_on(other, point, normal));
        }
    }
    const lofx_vec3 own = light_on(pool, point, normal);
    return v3(contribution_of(own.x, others.x), contribution_of(own.y, others.y),
              contribution_of(own.z, others.z));
}

/* Its vertices before `first` are as they were. */
static void fill_drape(snow_pool *pool, int first) {
    const snow_drape *drape = pool->drape;
    const lofx_beam_mesh *surfaces = &drape->surfaces;
    uint16_t *indices = lofx_mesh_get_info(drape->mesh)->indices;
    pool->peak = 0;
    for (int i = first; i < surfaces->vertex_count; i++) {
        drape->vertices[i] = (lofx_vertex){v3_add(pool->spot.position, surfaces->positions[i]),
                                           shade_color(drape->contributions[i])};
    }
    for (int i = 0; i < surfaces->vertex_count; i++) {
        pool->peak = f_max(pool->peak, v3_largest(drape->contributions[i]));
    }
    pool->index_count = 0;
    for (int at = 0; at < surfaces->index_count; at += 3) {
        bool lit = false;
        for (int i = 0; i < 3; i++) {
            indices[pool->index_count + i] = surfaces->indices[at + i];
            lit = lit || drape->vertices[surfaces->indices[at + i]].color.a > 0;
        }
        pool->index_count += lit ? 3 : 0;
    }
    lofx_mesh_changed(drape->mesh);
}

static void fill_grid(snow_pool *pool) {
    static const int corners[6] = {0, 1, POOL_SIDE + 1, 0, POOL_SIDE + 1, POOL_SIDE};
    const lofx_mesh_info *info = lofx_mesh_get_info(pool->mesh);
    lofx_vertex *vertices = info->data;
    pool->peak = 0;
    for (int i = 0; i < POOL_NODES; i++) {
        vertices[i] =
            (lofx_vertex){pool->samples[i].point, shade_color(pool->samples[i].contribution)};
        pool->peak = f_max(pool->peak, v3_largest(pool->samples[i].contribution));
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

static void fill_mesh(snow_pool *pool) {
    if (pool->drape) {
        fill_drape(pool, 0);
    } else {
        fill_grid(pool);
    }
}

static void light_drape(snow_pool *pool, const snow_pool *all, int count,
                        const lofx_ambient *ambient, int first) {
    const snow_drape *drape = pool->drape;
    const lofx_box with_bodies =
        box_union(pool->bounds, box_moved(drape->surfaces.bounds, pool->spot.position));
    for (int i = first; i < drape->surfaces.vertex_count; i++) {
        const lofx_vec3 point = v3_add(pool->spot.position, drape->surfaces.positions[i]);
        const lofx_box *where = i < drape->cache.mesh.vertex_count ? &pool->bounds : &with_bodies;
        drape->contributions[i] =
            contribution_at(pool, all, count, ambient, where, point, drape->surfaces.normals[i]);
    }
}

void lofx_snow_pool_light_bodies(snow_pool *pool, const snow_pool *all, int count,
                                 const lofx_ambient *ambient) {
    light_drape(pool, all, count, ambient, pool->drape->cache.mesh.vertex_count);
    fill_drape(pool, pool->drape->cache.mesh.vertex_count);
}

void lofx_snow_pool_light(snow_pool *pool, const snow_pool *all, int count,
                          const lofx_ambient *ambient) {
    for (int i = 0; i < POOL_NODES; i++) {
        pool->samples[i].contribution = contribution_at(pool, all, count, ambient, &pool->bounds,
                                                        pool->samples[i].point, pool->normals[i]);
    }
    if (pool->drape) {
        light_drape(pool, all, count, ambient, 0);
    }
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

bool lofx_snow_pool_snapshot(snow_pool *pool, lofx_archive *archive) {
    const bool changed = archive_changed(archive, pool, offsetof(snow_pool, mesh));
    if (changed) {
        fill_mesh(pool);
    }
    return changed;
}
