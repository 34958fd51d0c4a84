/* Builds a pool's mesh, and works out the light on it. */
#include "lamps/pool.h"

#include "core/wide/light.h"

#include <string.h>

bool lofx_lamp_pool_create(lofx_context *ctx, lamp_pool *pool, int max_vertices) {
    const size_t count = (size_t)max_vertices;
    pool_part *fixed = &pool->fixed;
    fixed->mesh = lofx_mesh_create(ctx, count * (sizeof(lofx_vertex) + sizeof(pool_light)),
                                   INDICES_A_VERTEX * max_vertices);
    if (!fixed->mesh) {
        return false;
    }
    fixed->vertices = lofx_mesh_get_info(fixed->mesh)->data;
    fixed->lights = (void *)(fixed->vertices + count);
    fixed->indices = lofx_mesh_get_info(fixed->mesh)->indices;
    pool->unshaded = *fixed;
    pool->unshaded.indices = lofx_alloc(ctx, count, sizeof(uint16_t[INDICES_A_VERTEX]));
    pool->overlay.vertices = lofx_alloc(ctx, count, sizeof(lofx_vertex));
    pool->overlay.lights = lofx_alloc(ctx, count, sizeof(pool_light));
    pool->lights = lofx_alloc(ctx, count, sizeof(pool_light));
    pool->sources = lofx_alloc(ctx, count, sizeof(int[INDICES_A_VERTEX / 3]));
    return pool->unshaded.indices && pool->overlay.vertices && pool->overlay.lights &&
           pool->lights && pool->sources &&
           lofx_beam_mesh_create(ctx, &pool->cache.mesh, max_vertices);
}

void lofx_lamp_pool_free(lofx_context *ctx, lamp_pool *pool) {
    lofx_mesh_destroy(pool->fixed.mesh);
    lofx_free(ctx, pool->unshaded.indices);
    lofx_free(ctx, pool->overlay.vertices);
    lofx_free(ctx, pool->overlay.lights);
    lofx_free(ctx, pool->lights);
    lofx_free(ctx, pool->sources);
    lofx_beam_mesh_free(ctx, &pool->cache.mesh);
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

/* Spokes of very different lengths would be joined by streaks. So something thin, which stops only
   one, is passed over, and none is much longer than the next. */
static void even_out(float *lengths, int count) {
    float found[BEAM_COLUMNS] = {0};
    memcpy(found, lengths, (size_t)count * sizeof *found);
    for (int i = 0; i < count; i++) {
        lengths[i] = f_max(found[i], f_min(found[(i + count - 1) % count], found[(i + 1) % count]));
    }
    const float growth = 1 + 4 / (float)count;
    for (int i = 0; i < 2 * count; i++) {
        lengths[(i + 1) % count] = f_min(lengths[(i + 1) % count], growth * lengths[i % count]);
    }
    for (int i = 2 * count; i > 0; i--) {
        lengths[(i - 1) % count] = f_min(lengths[(i - 1) % count], growth * lengths[i % count]);
    }
}

/* The cone stands on the farthest surface that faces its bulb, even beyond that surface's edge. */
static void find_rim(lamp_pool *pool, const lofx_terrain *terrain) {
    const lofx_beam *beam = &pool->cache.beam;
    pool->spokes = pool->source.lamp.point ? 0 : beam->columns;
    if (pool->spokes == 0) {
        return;
    }
    lofx_vec3 rays[BEAM_COLUMNS] = {0};
    lofx_landing landings[BEAM_COLUMNS];
    for (int i = 0; i < pool->spokes; i++) {
        rays[i] = beam->rays[i][beam->rows];
    }
    lofx_terrain_cast(terrain, beam->bulb, beam->span, rays, landings, pool->spokes);
    float lengths[BEAM_COLUMNS] = {0};
    float deepest = 0;
    pool->floor = (lofx_plane){0};
    for (int i = 0; i < pool->spokes; i++) {
        const lofx_landing *end = &landings[i];
        const lofx_vec3 ray = v3_sub(end->point, beam->bulb);
        const float depth = v3_dot(ray, end->normal) * v3_dot(end->normal, pool->spot.axis);
        lengths[i] = end->hit ? v3_length(ray) : beam->span.max;
        if (end->hit && depth > deepest) {
            deepest = depth;
            pool->floor = plane_through(ray, end->normal);
        }
    }
    for (int i = 0; i < pool->spokes; i++) {
        const float fall = -v3_dot(pool->floor.normal, rays[i]);
        if (!landings[i].hit && fall > 0) {
            lengths[i] = f_min(lengths[i], pool->floor.offset / fall);
        }
    }
    even_out(lengths, pool->spokes);
    for (int i = 0; i < pool->spokes; i++) {
        pool->rim[i] = v3_scale(rays[i], lengths[i]);
    }
}

bool lofx_lamp_pool_trace(lamp_pool *pool, const pool_setting *setting, pool_scratch *scratch) {
    aim_beam(pool, setting, &pool->cache.beam);
    find_rim(pool, &setting->terrain);
    return lofx_beam_trace(&pool->cache, &setting->terrain,
                           pool->source.seconds == 0 || setting->flashes_cast_shadows,
                           &scratch->tracer);
}

/* ---- Lighting. Pools multiply one another, so each must allow for those drawn before it. ---- */

/* The share of a bulb's colour that reaches a surface `ray` away, if nothing is between. */
static float share_at(const lofx_spot *spot, float range, lofx_vec3 ray, lofx_vec3 normal) {
    const float end = range * spot->reach;
    const float facing = -v3_dot(ray, normal);
    if (facing <= 0 || v3_dot(ray, ray) >= end * end) {
        return 0;
    }
    lofx_spot white = *spot;
    white.position = v3(0, 0, 0);
    white.color = v3(1, 1, 1);
    const float distance = f_max(v3_length(ray), 1e-9f);
    return spot_light(&white, w3_set(ray)).x * facing / distance * range_fade(distance, end);
}

/* Vertices to light. Those with parents are left alone. */
typedef struct lighting {
    const lofx_beam_mesh *mesh;
    const int *parents; /* or NULL */
    pool_light *lights;
} lighting;

static bool is_own(const lighting *job, int vertex) {
    return !job->parents || job->parents[vertex] == NO_PARENT;
}

enum { BLOCKS = 10, UNTESTED = 0, OPEN, BLOCKED };

/* A flood is brief, so all its vertices in one block of its space share a test for shadow. */
static int block_at(const lofx_beam *beam, lofx_vec3 point) {
    const float places[3] = {point.x, point.y, point.z};
    int block = 0;
    for (int i = 0; i < 3; i++) {
        block = block * BLOCKS +
                (int)f_clamp((places[i] / beam->span.max + 1) * BLOCKS / 2, 0, BLOCKS - 1);
    }
    return block;
}

static void add_earlier(const lamp_pool *pool, const lamp_pool *earlier, bool is_rival,
                        const pool_setting *setting, const lighting *job) {
    const lofx_beam_cache *seen = &earlier->cache;
    const lofx_vec3 apart = v3_sub(pool->spot.position, earlier->spot.position);
    const bool is_flood = pool->cache.method == BY_FLOOD;
    uint8_t blocks[BLOCKS * BLOCKS * BLOCKS] = {UNTESTED};
    for (int i = 0; i < job->mesh->vertex_count; i++) {
        const lofx_vec3 ray = v3_add(job->mesh->positions[i], apart);
        const float share =
            is_own(job, i) ? share_at(&earlier->spot, setting->range, ray, job->mesh->normals[i])
                           : 0;
        if (share == 0) {
            continue;
        }
        uint8_t *answer =
            &blocks[is_flood ? block_at(&pool->cache.beam, job->mesh->positions[i]) : 0];
        if (seen->method != BY_FLOOD && (!is_flood || *answer == UNTESTED)) {
            *answer = lofx_beam_is_blocked(&seen->beam, &seen->mesh, ray) ? BLOCKED : OPEN;
        }
        const bool is_blocked = *answer == BLOCKED;
        pool_light *light = &job->lights[i];
        if (!is_blocked && is_rival) {
            light->rival = share;
        } else if (!is_blocked) {
            light->before =
                v3_add_scaled(light->before, earlier->spot.color, share * setting->strength);
        }
    }
}

static void light_vertices(const lamp_pool *pools, int index, const pool_setting *setting,
                           lighting job) {
    const lamp_pool *pool = &pools[index];
    const lofx_beam_mesh *mesh = job.mesh;
    for (int i = 0; i < mesh->vertex_count; i++) {
        if (is_own(&job, i)) {
            const w3 sky = ambient_light(&setting->ambient, w3_set(mesh->normals[i]));
            job.lights[i] = (pool_light){
                v3(sky.x, sky.y, sky.z),
                share_at(&pool->spot, setting->range, mesh->positions[i], mesh->normals[i]), 0};
        }
    }
    for (int i = 0; i < index; i++) {
        if ((i == pool->rival || pools[i].source.seconds == 0) && pools_meet(&pools[i], pool)) {
            add_earlier(pool, &pools[i], i == pool->rival, setting, &job);
        }
    }
}

/* What is left of a fixed triangle keeps its light, so nothing changes as a shadow reaches it. */
static pool_light inherit_light(const lamp_pool *pool, int first, lofx_vec3 point) {
    const uint16_t *at = &pool->cache.mesh.indices[first];
    const pool_light *a = &pool->lights[at[0]];
    const pool_light *b = &pool->lights[at[1]];
    const pool_light *c = &pool->lights[at[2]];
    const lofx_vec3 weights = mesh_weights(&pool->cache.mesh, first, point);
    return (pool_light){v3_weighted(a->before, b->before, c->before, weights),
                        v3_dot(v3(a->own, b->own, c->own), weights),
                        v3_dot(v3(a->rival, b->rival, c->rival), weights)};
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

/* ---- Sorting by pass ---- */

/* Each pass can double the light that is there already. */
static uint8_t count_passes(const pool_light *light, lofx_vec3 color) {
    const lofx_vec3 before = v3_max(light->before, v3(DARKEST, DARKEST, DARKEST));
    const float rise =
        v3_largest(v3(color.x / before.x, color.y / before.y, color.z / before.z)) * light->own;
    uint8_t passes = 0;
    while (passes <= MOST_PASSES && rise > (float)(1 << passes) - 1 + 0.5f / 255) {
        passes++;
    }
    return passes;
}

static int triangle_passes(const uint8_t *passes, const uint16_t *at) {
    return i_max(i_max(passes[at[0]], passes[at[1]]), passes[at[2]]);
}

/* Fills a part from a lit mesh, and writes which of the mesh's triangles each of the part's is. */
static void sort_part(pool_part *part, int *sources, const lofx_beam_mesh *mesh,
                      const pool_light *lights, lofx_vec3 color, const pool_scratch *scratch) {
    for (int i = 0; i < mesh->vertex_count; i++) {
        scratch->passes[i] = count_passes(&lights[i], color);
        scratch->places[i] = 0;
    }
    int ends[MOST_PASSES + 2] = {0};
    for (int at = 0; at < mesh->index_count; at += 3) {
        ends[triangle_passes(scratch->passes, &mesh->indices[at])]++;
    }
    for (int passes = MOST_PASSES + 1, start = 0; passes >= 0; passes--) {
        start += ends[passes];
        ends[passes] = start - ends[passes];
    }
    for (int at = 0; at < mesh->index_count; at += 3) {
        sources[ends[triangle_passes(scratch->passes, &mesh->indices[at])]++] = at / 3;
    }
    for (int pass = MOST_PASSES, next = 0, count = 0; pass >= 0; pass--) {
        for (; next < ends[pass + 1]; next++) {
            for (int i = 0; i < 3; i++) {
                const int old = mesh->indices[3 * sources[next] + i];
                if (!scratch->places[old]) {
                    part->vertices[count] = (lofx_vertex){.position = mesh->positions[old]};
                    part->lights[count++] = lights[old];
                    scratch->places[old] = (uint16_t)count;
                }
                part->indices[3 * next + i] = scratch->places[old] - 1;
            }
        }
        part->index_counts[pass] = 3 * next;
        part->vertex_counts[pass] = count;
    }
}

void lofx_lamp_pool_light(lamp_pool *pools, int index, const pool_setting *setting,
                          pool_scratch *scratch) {
    lamp_pool *pool = &pools[index];
    pool->rival = find_rival(pools, index);
    pool->meets_earlier = false;
    for (int i = 0; i < index; i++) {
        pool->meets_earlier |= pools_meet(&pools[i], pool);
    }
    light_vertices(pools, index, setting, (lighting){&pool->cache.mesh, NULL, pool->lights});
    sort_part(&pool->fixed, pool->sources, &pool->cache.mesh, pool->lights,
              v3_scale(pool->spot.color, setting->strength), scratch);
    lofx_mesh_changed(pool->fixed.mesh);
    pool->bounds = pool->cache.mesh.bounds;
    pool->has_bodies = false;
    pool->cache.body_version = 0;
}

static void leave_out_cut(lamp_pool *pool, const bool *is_cut) {
    pool_part *kept = &pool->unshaded;
    for (int pass = MOST_PASSES, next = 0, count = 0; pass >= 0; pass--) {
        for (const int end = pool->fixed.index_counts[pass] / 3; next < end; next++) {
            memcpy(kept->indices + count, pool->fixed.indices + (ptrdiff_t)3 * next,
                   sizeof(uint16_t[3]));
            count += is_cut[pool->sources[next]] ? 0 : 3;
        }
        kept->index_counts[pass] = count;
        kept->vertex_counts[pass] = pool->fixed.vertex_counts[pass];
    }
}

bool lofx_lamp_pool_add_bodies(lamp_pool *pools, int index, const pool_setting *setting,
                               pool_scratch *scratch) {
    lamp_pool *pool = &pools[index];
    if (!lofx_beam_trace_bodies(&pool->cache, &setting->terrain, &scratch->tracer)) {
        return false;
    }
    const lofx_overlay *overlay = &scratch->tracer.overlay;
    const lofx_beam_mesh *mesh = &overlay->mesh;
    find_rim(pool, &setting->terrain);
    pool->bounds = box_union(pool->cache.mesh.bounds, mesh->bounds);
    pool->has_bodies = mesh->index_count > 0 ||
                       memchr(overlay->is_cut, true, (size_t)(pool->cache.mesh.index_count / 3));
    if (!pool->has_bodies) {
        return true;
    }
    light_vertices(pools, index, setting, (lighting){mesh, overlay->parents, scratch->lights});
    for (int i = 0; i < mesh->vertex_count; i++) {
        if (overlay->parents[i] != NO_PARENT) {
            scratch->lights[i] = inherit_light(pool, overlay->parents[i] - 1, mesh->positions[i]);
        }
    }
    leave_out_cut(pool, overlay->is_cut);
    pool->overlay.indices = pool->unshaded.indices + pool->unshaded.index_counts[0];
    sort_part(&pool->overlay, scratch->sources, mesh, scratch->lights,
              v3_scale(pool->spot.color, setting->strength), scratch);
    return true;
}
