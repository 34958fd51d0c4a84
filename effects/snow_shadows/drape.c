/* A drape is a square beam through the disc, traced onto the level. A shadow is a square of that
   disc too, so its pieces come from the few cells that it covers. */
#include "snow_shadows/drape.h"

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

bool lofx_snow_drape_trace(snow_pool *pool, const lofx_terrain *terrain, lofx_range span,
                           lofx_beam_tracer *tracer) {
    const lofx_spot *spot = &pool->spot;
    lofx_beam beam = {
        .bulb = spot->position, .span = span, .columns = DRAPE_CELLS, .rows = DRAPE_CELLS};
    for (int column = 0; column <= DRAPE_CELLS; column++) {
        for (int row = 0; row <= DRAPE_CELLS; row++) {
            const float x = (float)(2 * column - DRAPE_CELLS) / DRAPE_CELLS;
            const float y = (float)(2 * row - DRAPE_CELLS) / DRAPE_CELLS;
            const lofx_vec3 aside = v3_add_scaled(v3_scale(pool->across, x), pool->along, y);
            beam.rays[column][row] = v3_add_scaled(spot->axis, aside, spot->rim_tangent);
        }
    }
    snow_drape *drape = pool->drape;
    lofx_beam_mesh *surfaces = &drape->surfaces;
    const bool fits = lofx_beam_trace(&beam, terrain, tracer, &drape->cache, surfaces);
    for (int i = 0; i < surfaces->vertex_count; i++) {
        drape->uvs[i] = frame_uv(pool_disc_point(pool, surfaces->positions[i]));
    }
    drape->has_rough = false;
    for (int cell = 0; cell < DRAPE_CELLS * DRAPE_CELLS; cell++) {
        drape->has_rough |= drape->is_rough[cell] = is_cell_rough(drape, cell);
    }
    for (int node = 0; node < POOL_NODES; node++) {
        drape->has_rough |= pool->is_rough[node];
    }
    drape->is_under_roof = is_under_roof(pool, terrain);
    drape->end = span.max;
    drape->version = lofx_beam_version(terrain->level, surfaces->watched, spot->position);
    pool->bounds = box_union(pool->bounds, box_moved(surfaces->bounds, spot->position));
    return fits;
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
            is_rough |= pool->drape->is_rough[column * DRAPE_CELLS + row];
        }
    }
    return is_rough;
}

typedef struct cutter {
    const snow_pool *pool;
    snow_blob blob;
    lofx_blend blend;
    lofx_uv low, high;    /* the corners of its square in a baked frame */
    lofx_plane planes[4]; /* through the bulb and the sides of that square */
    snow_scraps *scraps;
} cutter;

static bool may_touch(const cutter *c, const uint16_t triangle[3]) {
    unsigned outside = ~0U;
    for (int i = 0; i < 3; i++) {
        const lofx_uv uv = c->pool->drape->uvs[triangle[i]];
        outside &= (uv.u < c->low.u ? 1U : 0) | (uv.u > c->high.u ? 2U : 0) |
                   (uv.v < c->low.v ? 4U : 0) | (uv.v > c->high.v ? 8U : 0);
    }
    return !outside;
}

static lofx_vec3 contribution_in(const snow_drape *drape, const uint16_t triangle[3],
                                 lofx_vec3 point) {
    const lofx_vec3 *positions = drape->surfaces.positions;
    lofx_vec3 sum = {0, 0, 0};
    float total = 1e-30f;
    for (int i = 0; i < 3; i++) {
        const float area = v3_length(v3_cross(v3_sub(positions[triangle[(i + 1) % 3]], point),
                                              v3_sub(positions[triangle[(i + 2) % 3]], point)));
        sum = v3_add_scaled(sum, drape->contributions[triangle[i]], area);
        total += area;
    }
    return v3_scale(sum, 1 / total);
}

static void add_scrap(const cutter *c, const uint16_t triangle[3]) {
    const snow_drape *drape = c->pool->drape;
    snow_scraps *out = c->scraps;
    lofx_patch patch = {.count = 3};
    for (int i = 0; i < 3; i++) {
        patch.corners[i] = drape->surfaces.positions[triangle[i]];
    }
    lofx_patch_clip(&patch, c->planes, LOFX_COUNT(c->planes));
    if (out->vertex_count + patch.count > out->max_vertices) {
        out->dropped++;
        return;
    }
    for (int i = 0; i < patch.count; i++) {
        const lofx_vec3 corner = patch.corners[i];
        const disc_point at = pool_disc_point(c->pool, corner);
        out->vertices[out->vertex_count + i] = (lofx_vertex){
            v3_add(c->pool->spot.position, corner),
            shadow_color(c->blend, contribution_in(drape, triangle, corner), c->blob.opacity)};
        out->uvs[out->vertex_count + i] = frame_uv((disc_point){
            (at.x - c->blob.at.x) / c->blob.radius, (at.y - c->blob.at.y) / c->blob.radius});
    }
    for (int i = 0; i < 3 * (patch.count - 2); i++) {
        out->indices[out->index_count++] =
            (uint16_t)(out->vertex_count + (i % 3 ? i / 3 + i % 3 : 0));
    }
    out->vertex_count += patch.count;
}

/* Keeps what is beyond `place` on one of the disc's axes if `side` is 1, and short of it if -1. */
static lofx_plane side_plane(const lofx_spot *spot, lofx_vec3 axis, float place, float side) {
    return (lofx_plane){v3_scale(v3_add_scaled(axis, spot->axis, -place * spot->rim_tangent), side),
                        0};
}

bool lofx_snow_drape_cut(const snow_pool *pool, snow_blob blob, lofx_blend blend,
                         snow_scraps *scraps) {
    const cell_block cells = cells_under(blob, DRAPE_CELLS);
    if (!(blob.radius > 0) || !needs_cutting(pool, blob, cells)) {
        return false;
    }
    const disc_point low = {blob.at.x - blob.radius, blob.at.y - blob.radius};
    const disc_point high = {blob.at.x + blob.radius, blob.at.y + blob.radius};
    const cutter c = {.pool = pool,
                      .blob = blob,
                      .blend = blend,
                      .low = frame_uv(low),
                      .high = frame_uv(high),
                      .planes = {side_plane(&pool->spot, pool->across, low.x, 1),
                                 side_plane(&pool->spot, pool->across, high.x, -1),
                                 side_plane(&pool->spot, pool->along, low.y, 1),
                                 side_plane(&pool->spot, pool->along, high.y, -1)},
                      .scraps = scraps};
    const lofx_beam_mesh *surfaces = &pool->drape->surfaces;
    for (int column = cells.left; column <= cells.right; column++) {
        const int *starts = &surfaces->cell_starts[(size_t)column * DRAPE_CELLS];
        for (int at = starts[cells.top]; at < starts[cells.bottom + 1]; at += 3) {
            if (may_touch(&c, &surfaces->indices[at])) {
                add_scrap(&c, &surfaces->indices[at]);
            }
        }
    }
    return true;
}
