/* A drape is a square beam through the disc, traced onto the level. A shadow is a square of that
   disc too, so its pieces come from the few cells that it covers. */
#include "snow_shadows/drape.h"

#include <string.h>

bool lofx_snow_drape_create(lofx_context *ctx, snow_drape *drape, int max_vertices) {
    const size_t count = (size_t)max_vertices;
    drape->contributions = lofx_alloc(ctx, count, sizeof(lofx_vec3));
    drape->mesh = lofx_mesh_create(ctx, count * (sizeof(lofx_vertex) + sizeof(lofx_uv)),
                                   INDICES_A_VERTEX * max_vertices);
    if (!drape->contributions || !drape->mesh) {
        return false;
    }
    drape->vertices = lofx_mesh_get_info(drape->mesh)->data;
    drape->uvs = (void *)(drape->vertices + count);
    return lofx_beam_mesh_create(ctx, &drape->surfaces, max_vertices) &&
           lofx_beam_mesh_create(ctx, &drape->cache.mesh, max_vertices);
}

void lofx_snow_drape_free(lofx_context *ctx, snow_drape *drape) {
    lofx_beam_mesh_free(ctx, &drape->surfaces);
    lofx_beam_mesh_free(ctx, &drape->cache.mesh);
    lofx_mesh_destroy(drape->mesh);
    lofx_free(ctx, drape->contributions);
}

/* ---- Tracing ---- */

static lofx_landing landing_at(const lofx_beam_mesh *surfaces, int index) {
    const int vertex = surfaces->indices[index];
    return (lofx_landing){true, surfaces->positions[vertex], surfaces->normals[vertex]};
}

static bool is_cell_rough(const snow_drape *drape, int cell) {
    const lofx_beam_mesh *surfaces = &drape->surfaces;
    const int first = surfaces->cell_starts[cell];
    float twice_area = 0;
    for (int at = first; at < surfaces->cell_starts[cell + 1]; at += 3) {
        const lofx_landing start = landing_at(surfaces, first);
        lofx_uv uvs[3];
        for (int i = 0; i < 3; i++) {
            const lofx_landing corner = landing_at(surfaces, at + i);
            if (!landings_join(&start, &corner)) {
                return true;
            }
            uvs[i] = drape->uvs[surfaces->indices[at + i]];
        }
        twice_area += fabsf((uvs[1].u - uvs[0].u) * (uvs[2].v - uvs[0].v) -
                            (uvs[2].u - uvs[0].u) * (uvs[1].v - uvs[0].v));
    }
    return twice_area < 1.9f / (DRAPE_CELLS * DRAPE_CELLS);
}

/* Whether a roof covers the air that the light passes through. That is tried on four sides, halfway
   to the ground, which keeps clear of the lamp's own shade and bracket. */
static bool is_under_roof(const snow_pool *pool, const lofx_terrain *terrain) {
    enum { OUT = POOL_CELLS * 3 / 8 };
    static const int nodes[4] = {-OUT, OUT, -OUT * POOL_SIDE, OUT * POOL_SIDE};
    lofx_ray rays[4];
    lofx_ray_hit hits[4];
    for (int i = 0; i < 4; i++) {
        const lofx_vec3 landing = pool->samples[POOL_NODES / 2 + nodes[i]].point;
        const lofx_vec3 air = v3_mix(pool->spot.position, landing, 0.5f);
        rays[i] = (lofx_ray){air, v3_add_scaled(air, terrain->up, 100 * pool->spot.reach)};
    }
    lofx_level_cast(terrain->level, rays, hits, 4);
    return hits[0].hit && hits[1].hit && hits[2].hit && hits[3].hit;
}

static void aim_beam(const snow_pool *pool, lofx_range span, lofx_beam *beam) {
    const lofx_spot *spot = &pool->spot;
    *beam = (lofx_beam){
        .bulb = spot->position, .span = span, .columns = DRAPE_CELLS, .rows = DRAPE_CELLS};
    for (int column = 0; column <= DRAPE_CELLS; column++) {
        for (int row = 0; row <= DRAPE_CELLS; row++) {
            const float x = (float)(2 * column - DRAPE_CELLS) / DRAPE_CELLS;
            const float y = (float)(2 * row - DRAPE_CELLS) / DRAPE_CELLS;
            const lofx_vec3 aside = v3_add_scaled(v3_scale(pool->across, x), pool->along, y);
            beam->rays[column][row] = v3_add_scaled(spot->axis, aside, spot->rim_tangent);
        }
    }
}

/* The surfaces' vertices from `first` on become those of `mesh`. */
static void take_vertices(snow_pool *pool, int first, const lofx_beam_mesh *mesh) {
    snow_drape *drape = pool->drape;
    for (int i = 0; i < mesh->vertex_count; i++) {
        drape->surfaces.positions[first + i] = mesh->positions[i];
        drape->surfaces.normals[first + i] = mesh->normals[i];
        drape->uvs[first + i] = frame_uv(pool_disc_point(pool, mesh->positions[i]));
    }
    drape->surfaces.vertex_count = first + mesh->vertex_count;
    drape->surfaces.bounds = box_union(drape->cache.mesh.bounds, mesh->bounds);
}

bool lofx_snow_drape_trace(snow_pool *pool, const lofx_terrain *terrain, lofx_range span,
                           lofx_beam_tracer *tracer) {
    snow_drape *drape = pool->drape;
    const lofx_beam_mesh *fixed = &drape->cache.mesh;
    lofx_beam_mesh *surfaces = &drape->surfaces;
    lofx_snow_pool_turn(pool, terrain->up);
    aim_beam(pool, span, &drape->cache.beam);
    const bool fits = lofx_beam_trace(&drape->cache, terrain, true, tracer);
    lofx_terrain traced = *terrain;
    traced.skips_bodies = !drape->cache.holds_bodies;
    lofx_snow_pool_raycast(pool, &traced, span);
    take_vertices(pool, 0, fixed);
    memcpy(surfaces->indices, fixed->indices, (size_t)fixed->index_count * sizeof(uint16_t));
    memcpy(surfaces->cell_starts, fixed->cell_starts, sizeof fixed->cell_starts);
    surfaces->index_count = fixed->index_count;
    memset(drape->body_rows, 0, sizeof drape->body_rows);
    drape->has_rough = drape->has_bodies = false;
    for (int cell = 0; cell < DRAPE_CELLS * DRAPE_CELLS; cell++) {
        drape->has_rough |= drape->is_rough[cell] = is_cell_rough(drape, cell);
    }
    for (int node = 0; node < POOL_NODES; node++) {
        drape->has_rough |= pool->is_rough[node];
    }
    drape->is_under_roof = is_under_roof(pool, terrain);
    drape->end = span.max;
    pool->bounds = box_union(pool->bounds, box_moved(fixed->bounds, pool->spot.position));
    return fits;
}

static void merge_cell(snow_drape *drape, const lofx_overlay *overlay, int cell) {
    const lofx_beam_mesh *fixed = &drape->cache.mesh;
    const lofx_beam_mesh *added = &overlay->mesh;
    uint16_t *indices = drape->surfaces.indices;
    int count = drape->surfaces.cell_starts[cell];
    for (int at = fixed->cell_starts[cell]; at < fixed->cell_starts[cell + 1]; at += 3) {
        memcpy(indices + count, fixed->indices + at, sizeof(uint16_t[3]));
        count += overlay->is_cut[at / 3] ? 0 : 3;
    }
    for (int at = added->cell_starts[cell]; at < added->cell_starts[cell + 1]; at++) {
        indices[count++] = (uint16_t)(fixed->vertex_count + added->indices[at]);
    }
    drape->surfaces.cell_starts[cell + 1] = drape->surfaces.index_count = count;
}

bool lofx_snow_drape_add_bodies(snow_pool *pool, const lofx_terrain *terrain,
                                lofx_beam_tracer *tracer) {
    snow_drape *drape = pool->drape;
    const bool had_bodies = drape->has_bodies;
    if (!lofx_beam_trace_bodies(&drape->cache, terrain, tracer)) {
        return false;
    }
    drape->has_bodies = false;
    for (int column = 0; column < DRAPE_CELLS; column++) {
        drape->body_rows[column] = tracer->overlay.rows[column];
        drape->has_bodies |= drape->body_rows[column] != 0;
    }
    take_vertices(pool, drape->cache.mesh.vertex_count, &tracer->overlay.mesh);
    for (int cell = 0; (had_bodies || drape->has_bodies) && cell < DRAPE_CELLS * DRAPE_CELLS;
         cell++) {
        merge_cell(drape, &tracer->overlay, cell);
    }
    drape->is_under_roof = is_under_roof(pool, terrain);
    return true;
}

/* ---- Cutting shadows ---- */

snow_scraps lofx_snow_scraps_reserve(lofx_draw_list *list, int shadows) {
    snow_scraps scraps = {.vertices = lofx_draw_list_reserve(list, scraps_bytes(shadows))};
    if (scraps.vertices) {
        scraps.max_vertices = scraps_room(shadows);
        scraps.uvs = (void *)(scraps.vertices + scraps.max_vertices);
        scraps.indices = (void *)(scraps.uvs + scraps.max_vertices);
    }
    return scraps;
}

/* From the first of a grid's cells to the last, both ways. */
typedef struct cell_block {
    int left, right, top, bottom;
} cell_block;

static int cell_at(float place, int cells) {
    return (int)f_clamp((place + 1) / 2 * (float)cells, 0, (float)cells - 1);
}

static cell_block cells_under(snow_blob blob, int cells) {
    return (cell_block){
        cell_at(blob.at.x - blob.radius, cells), cell_at(blob.at.x + blob.radius, cells),
        cell_at(blob.at.y - blob.radius, cells), cell_at(blob.at.y + blob.radius, cells)};
}

/* A quad is placed by the four nodes round its middle, and must have only its own surface under it.
 */
static bool needs_cutting(const snow_pool *pool, snow_blob blob, cell_block cells) {
    const bool *nodes = &pool->is_rough[cell_at(blob.at.y, POOL_CELLS) * POOL_SIDE +
                                        cell_at(blob.at.x, POOL_CELLS)];
    bool is_rough = nodes[0] || nodes[1] || nodes[POOL_SIDE] || nodes[POOL_SIDE + 1];
    for (int column = cells.left; column <= cells.right; column++) {
        for (int row = cells.top; row <= cells.bottom; row++) {
            is_rough |= pool->drape->is_rough[column * DRAPE_CELLS + row] ||
                        pool->drape->body_rows[column] >> row & 1;
        }
    }
    return is_rough;
}

typedef struct cutter {
    const snow_pool *pool;
    snow_blob blob;
    lofx_blend blend;
    float sides[4]; /* of its square in a baked frame: the least u and v, and then the greatest */
    snow_scraps *scraps;
} cutter;

/* A corner of a scrap. Its u and v in a baked frame are times its depth, so that all are linear. */
typedef struct corner {
    lofx_vec3 position;
    float uv[2], depth;
} corner;

/* A bit for each side that a vertex is beyond. */
static inline unsigned sides_beyond(const cutter *c, int vertex) {
    const lofx_uv uv = c->pool->drape->uvs[vertex];
    return (unsigned)((uv.u < c->sides[0]) | (uv.v < c->sides[1]) << 1 | (uv.u > c->sides[2]) << 2 |
                      (uv.v > c->sides[3]) << 3);
}

/* Writes what lies within one side, and returns how many corners that has. */
static int keep_within(const cutter *c, int side, const corner *from, int count, corner *to) {
    const float sign = side < 2 ? 1 : -1;
    const corner *last = &from[count - 1];
    float last_height = sign * (last->uv[side % 2] - c->sides[side] * last->depth);
    int kept = 0;
    for (const corner *next = from; next < from + count; last = next++) {
        const float height = sign * (next->uv[side % 2] - c->sides[side] * next->depth);
        if ((height < 0) != (last_height < 0)) {
            const float share = last_height / (last_height - height);
            to[kept++] = (corner){
                v3_mix(last->position, next->position, share),
                {f_mix(last->uv[0], next->uv[0], share), f_mix(last->uv[1], next->uv[1], share)},
                f_mix(last->depth, next->depth, share)};
        }
        if (height >= 0) {
            to[kept++] = *next;
        }
        last_height = height;
    }
    return kept < 3 ? 0 : kept;
}

static void add_scrap(const cutter *c, const corner *corners, int count, lofx_rgba8 color) {
    snow_scraps *out = c->scraps;
    const int first = out->vertex_count;
    if (first + count > out->max_vertices) {
        out->dropped++;
        return;
    }
    const float per_side = 1 / c->blob.radius;
    for (int i = 0; i < count; i++) {
        const corner *at = &corners[i];
        out->vertices[first + i] =
            (lofx_vertex){v3_add(c->pool->spot.position, at->position), color};
        out->uvs[first + i] =
            (lofx_uv){f_clamp((at->uv[0] / at->depth - c->sides[0]) * per_side, 0, 1),
                      f_clamp((at->uv[1] / at->depth - c->sides[1]) * per_side, 0, 1)};
    }
    for (int i = 2; i < count; i++) {
        const uint16_t fan[3] = {(uint16_t)first, (uint16_t)(first + i - 1), (uint16_t)(first + i)};
        memcpy(out->indices + out->index_count, fan, sizeof fan);
        out->index_count += 3;
    }
    out->vertex_count += count;
}

/* `crossed` has a bit for each side that cuts it. A scrap has one colour, as a sprite has. */
static void cut_triangle(const cutter *c, const uint16_t triangle[3], unsigned crossed) {
    enum { MOST_CORNERS = 16 }; /* even if rounding makes it concave */
    const snow_drape *drape = c->pool->drape;
    const lofx_vec3 *shares = drape->contributions;
    const lofx_vec3 share = v3_scale(
        v3_add(v3_add(shares[triangle[0]], shares[triangle[1]]), shares[triangle[2]]), 1.0f / 3);
    if (v3_largest(share) * c->blob.opacity * 255 < 1) {
        return;
    }
    corner corners[2][MOST_CORNERS];
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 position = drape->surfaces.positions[triangle[i]];
        const lofx_uv uv = drape->uvs[triangle[i]];
        const float depth = f_max(v3_dot(position, c->pool->spot.axis), 1e-12f);
        corners[0][i] = (corner){position, {uv.u * depth, uv.v * depth}, depth};
    }
    int count = 3;
    int now = 0;
    for (int side = 0; side < 4 && count > 0; side++) {
        if (crossed >> side & 1) {
            count = keep_within(c, side, corners[now], count, corners[1 - now]);
            now = 1 - now;
        }
    }
    if (count > 0) {
        add_scrap(c, corners[now], count, shadow_color(c->blend, share, c->blob.opacity));
    }
}

bool lofx_snow_drape_cut(const snow_pool *pool, snow_blob blob, lofx_blend blend,
                         snow_scraps *scraps) {
    const cell_block cells = cells_under(blob, DRAPE_CELLS);
    if (!(blob.radius > 1e-12f) || !needs_cutting(pool, blob, cells)) {
        return false;
    }
    const cutter c = {pool,
                      blob,
                      blend,
                      {(blob.at.x - blob.radius + 1) / 2, (blob.at.y - blob.radius + 1) / 2,
                       (blob.at.x + blob.radius + 1) / 2, (blob.at.y + blob.radius + 1) / 2},
                      scraps};
    const lofx_beam_mesh *surfaces = &pool->drape->surfaces;
    for (int column = cells.left; column <= cells.right; column++) {
        const int *starts = &surfaces->cell_starts[(size_t)column * DRAPE_CELLS];
        for (int at = starts[cells.top]; at < starts[cells.bottom + 1]; at += 3) {
            const uint16_t *triangle = &surfaces->indices[at];
            const unsigned beyond[3] = {sides_beyond(&c, triangle[0]),
                                        sides_beyond(&c, triangle[1]),
                                        sides_beyond(&c, triangle[2])};
            if (!(beyond[0] & beyond[1] & beyond[2])) {
                cut_triangle(&c, triangle, beyond[0] | beyond[1] | beyond[2]);
            }
        }
    }
    return true;
}
