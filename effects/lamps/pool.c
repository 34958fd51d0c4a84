/* Builds a pool's mesh, and works out the light on it. */
#include "lamps/pool.h"

#include "core/wide/light.h"

#include <string.h>

bool lofx_lamp_pool_create(lofx_context *ctx, lamp_pool *pool, int max_vertices) {
    const size_t bytes = (size_t)max_vertices * (sizeof(lofx_vertex) + sizeof(pool_light));
    pool->mesh = lofx_mesh_create(ctx, bytes, INDICES_A_VERTEX * max_vertices);
    if (pool->mesh) {
        pool->vertices = lofx_mesh_get_info(pool->mesh)->data;
        pool->lights = (void *)(pool->vertices + max_vertices);
    }
    pool->traced = lofx_alloc(ctx, (size_t)max_vertices, sizeof(uint16_t[INDICES_A_VERTEX]));
    return pool->mesh && pool->traced &&
           lofx_beam_mesh_create(ctx, &pool->cache.mesh, max_vertices);
}

/* ---- Tracing ---- */

/* Writes each row's angle from the axis, in turns, and returns how many rows lie between them. A
   spot's rows crowd into its soft edge. */
static int plan_rows(const lofx_lamp *lamp, int columns, float *turns) {
    const float rim = lamp->point ? 0.5f : lamp->angle / 360;
    const float softness = lamp->point ? 1 : f_max(lamp->softness, 0.01f);
    const int inner = (int)ceilf((1 - softness) * (float)columns / 6);
    const int outer = lamp->point ? columns / 2 : columns / 4 + (int)(3 * softness);
    const float full = rim * (1 - softness);
    for (int row = 0; row <= inner + outer; row++) {
        turns[row] = row < inner ? full * (float)row / (float)inner
                                 : f_mix(full, rim, (float)(row - inner) / (float)outer);
    }
    return inner + outer;
}

/* Its columns are spokes round the axis, and its rows are rings. */
static void aim_beam(const lamp_pool *pool, const pool_setting *setting, lofx_beam *beam) {
    const lofx_spot *spot = &pool->spot;
    const lofx_vec3 up = setting->terrain.up;
    const lofx_vec3 across =
        quat_rotate(quat_between(v3_scale(up, -1), spot->axis), v3_perpendicular(up));
    const lofx_vec3 along = v3_cross(spot->axis, across);
    float turns[BEAM_ROWS + 1];
    beam->bulb = spot->position;
    beam->span = (lofx_range){setting->clearance, setting->range * spot->reach};
    beam->columns = pool->source.seconds > 0 ? setting->columns * 3 / 4 : setting->columns;
    beam->rows = plan_rows(&pool->source.lamp, beam->columns, turns);
    for (int column = 0; column <= beam->columns; column++) {
        const float round = (float)(column % beam->columns) / (float)beam->columns;
        const lofx_vec3 spoke =
            v3_add_scaled(v3_scale(across, wf_cos_turns(round)), along, wf_sin_turns(round));
        for (int row = 0; row <= beam->rows; row++) {
            const bool is_pole = turns[row] == 0 || turns[row] == 0.5f;
            beam->rays[column][row] = v3_add_scaled(v3_scale(spot->axis, wf_cos_turns(turns[row])),
                                                    spoke, is_pole ? 0 : wf_sin_turns(turns[row]));
        }
    }
}

/* The cone stands on the farthest surface that faces its bulb. */
static void find_rim(lamp_pool *pool, const lofx_beam *beam, const lofx_terrain *terrain) {
    lofx_vec3 rays[BEAM_COLUMNS] = {0};
    lofx_landing landings[BEAM_COLUMNS];
    for (int i = 0; i < beam->columns; i++) {
        rays[i] = beam->rays[i][beam->rows];
    }
    lofx_terrain_cast(terrain, beam->bulb, beam->span, rays, landings, beam->columns);
    float deepest = 0;
    pool->spokes = beam->columns;
    pool->floor = (lofx_plane){0};
    for (int i = 0; i < beam->columns; i++) {
        const lofx_landing *end = &landings[i];
        pool->rim[i] =
            end->hit ? v3_sub(end->point, beam->bulb) : v3_scale(rays[i], beam->span.max);
        const float depth =
            v3_dot(pool->rim[i], end->normal) * v3_dot(end->normal, pool->spot.axis);
        if (end->hit && depth > deepest) {
            deepest = depth;
            pool->floor = plane_through(pool->rim[i], end->normal);
        }
    }
}

/* The share of a bulb's colour that reaches a surface `ray` away, if nothing is between. */
static float share_at(const lofx_spot *spot, float range, lofx_vec3 ray, lofx_vec3 normal) {
    lofx_spot white = *spot;
    white.position = v3(0, 0, 0);
    white.color = v3(1, 1, 1);
    const float distance = f_max(v3_length(ray), 1e-9f);
    return spot_light(&white, w3_set(ray)).x * f_max(-v3_dot(ray, normal) / distance, 0) *
           range_fade(distance, range * spot->reach);
}

static lofx_rgba8 pack_normal(lofx_vec3 n) {
    return (lofx_rgba8){unit_to_byte(0.5f + n.x / 2), unit_to_byte(0.5f + n.y / 2),
                        unit_to_byte(0.5f + n.z / 2), 0};
}

static lofx_vec3 unpack_normal(lofx_rgba8 n) {
    return v3_sub(v3_scale(v3(n.r, n.g, n.b), 2.0f / 255), v3(1, 1, 1));
}

static bool holds_mesh(const lamp_pool *pool, const lofx_beam_mesh *mesh) {
    bool same =
        pool->vertex_count == mesh->vertex_count && pool->index_count == mesh->index_count &&
        memcmp(pool->traced, mesh->indices, (size_t)mesh->index_count * sizeof(uint16_t)) == 0;
    for (int i = 0; same && i < mesh->vertex_count; i++) {
        const lofx_rgba8 normal = pack_normal(mesh->normals[i]);
        same = v3_equal(pool->vertices[i].position, mesh->positions[i]) &&
               memcmp(&pool->vertices[i].color, &normal, sizeof normal) == 0;
    }
    return same;
}

bool lofx_lamp_pool_trace(lamp_pool *pool, const pool_setting *setting, lofx_beam_tracer *tracer,
                          lofx_beam_mesh *scratch) {
    lofx_beam beam = {0};
    aim_beam(pool, setting, &beam);
    const bool fits = lofx_beam_trace(&beam, &setting->terrain, tracer, &pool->cache, scratch);
    pool->spokes = 0;
    if (!pool->source.lamp.point) {
        find_rim(pool, &beam, &setting->terrain);
    }
    pool->needs_lighting |= !holds_mesh(pool, scratch);
    for (int i = 0; i < scratch->vertex_count; i++) {
        const lofx_vec3 position = scratch->positions[i];
        pool->vertices[i] = (lofx_vertex){position, pack_normal(scratch->normals[i])};
        pool->lights[i].own = share_at(&pool->spot, setting->range, position, scratch->normals[i]);
    }
    memcpy(pool->traced, scratch->indices, (size_t)scratch->index_count * sizeof(uint16_t));
    pool->vertex_count = scratch->vertex_count;
    pool->index_count = scratch->index_count;
    pool->bounds = scratch->bounds;
    pool->watched = scratch->watched;
    pool->version = lofx_beam_version(setting->terrain.level, pool->watched, beam.bulb);
    return fits;
}

/* ---- Lighting. Pools multiply one another, so each must allow for those drawn before it. ---- */

static bool is_blocked(const pool_setting *setting, lofx_vec3 bulb, lofx_vec3 ray) {
    const float start = f_min(setting->clearance / f_max(v3_length(ray), 1e-9f), 0.98f);
    const lofx_ray path = {v3_add_scaled(bulb, ray, start), v3_add_scaled(bulb, ray, 0.98f)};
    lofx_ray_hit hit;
    lofx_level_cast(setting->terrain.level, &path, &hit, 1);
    return hit.hit;
}

static void add_earlier(lamp_pool *pool, const lamp_pool *earlier, bool is_rival,
                        const pool_setting *setting) {
    const lofx_spot *spot = &earlier->spot;
    const lofx_vec3 apart = v3_sub(pool->spot.position, spot->position);
    for (int i = 0; i < pool->vertex_count; i++) {
        const lofx_vec3 ray = v3_add(pool->vertices[i].position, apart);
        const float share =
            share_at(spot, setting->range, ray, unpack_normal(pool->vertices[i].color));
        if (share == 0 || is_blocked(setting, spot->position, ray)) {
            continue;
        }
        pool_light *light = &pool->lights[i];
        if (is_rival) {
            light->rival = share;
        } else {
            light->before = v3_add_scaled(light->before, spot->color, share * setting->strength);
        }
    }
}

/* The nearest of the earlier lights that flicker or fade. */
static int find_rival(const lamp_pool *pools, int index) {
    int rival = NO_RIVAL;
    float nearest = INFINITY;
    for (int i = 0; i < index; i++) {
        const float distance =
            v3_length(v3_sub(pools[i].spot.position, pools[index].spot.position));
        if ((pools[i].spot.flicker > 0 || pools[i].source.seconds > 0) && distance < nearest &&
            pools_meet(&pools[i], &pools[index])) {
            nearest = distance;
            rival = i;
        }
    }
    return rival;
}

/* The most that the pool ever adds to a channel at a vertex, over what is there already. */
static float rise_at(const lamp_pool *pool, int vertex, float strength) {
    const pool_light *light = &pool->lights[vertex];
    const lofx_vec3 before = v3_max(light->before, v3(DARKEST, DARKEST, DARKEST));
    const lofx_vec3 color = pool->spot.color;
    return v3_largest(v3(color.x / before.x, color.y / before.y, color.z / before.z)) * light->own *
           strength;
}

/* Brings to the front those of the first `count` triangles' indices that rise by more than `least`,
   and returns how many. */
static int partition(lamp_pool *pool, int count, float least, float strength) {
    uint16_t *indices = lofx_mesh_get_info(pool->mesh)->indices;
    int kept = 0;
    for (int at = 0; at < count; at += 3) {
        if (rise_at(pool, indices[at], strength) > least ||
            rise_at(pool, indices[at + 1], strength) > least ||
            rise_at(pool, indices[at + 2], strength) > least) {
            for (int i = 0; i < 3; i++, kept++) {
                const uint16_t index = indices[at + i];
                indices[at + i] = indices[kept];
                indices[kept] = index;
            }
        }
    }
    return kept;
}

void lofx_lamp_pool_light(lamp_pool *pools, int index, const pool_setting *setting) {
    lamp_pool *pool = &pools[index];
    for (int i = 0; i < pool->vertex_count; i++) {
        const w3 sky =
            ambient_light(&setting->ambient, w3_set(unpack_normal(pool->vertices[i].color)));
        pool->lights[i].before = v3(sky.x, sky.y, sky.z);
        pool->lights[i].rival = 0;
    }
    pool->rival = find_rival(pools, index);
    pool->meets_earlier = false;
    for (int i = 0; i < index; i++) {
        if (pools_meet(&pools[i], pool) && (i == pool->rival || pools[i].source.seconds == 0)) {
            pool->meets_earlier = true;
            add_earlier(pool, &pools[i], i == pool->rival, setting);
        }
    }
    int count = pool->index_count;
    memcpy(lofx_mesh_get_info(pool->mesh)->indices, pool->traced, (size_t)count * sizeof(uint16_t));
    for (int pass = 0; pass <= MOST_PASSES; pass++) {
        count = partition(pool, count, (float)(1 << pass) - 1 + 0.5f / 255, setting->strength);
        pool->pass_counts[pass] = count;
    }
    lofx_mesh_changed(pool->mesh);
}
