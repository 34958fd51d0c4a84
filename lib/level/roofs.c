#include "level/roofs.h"

#include "level/search.h"

enum { FEWEST_CELLS = 1 << 14, MOST_CELLS = 1 << 16, CELLS_A_TRIANGLE = 16 };

/* How far the game's caster is asked to look, up and down. */
static const float caster_reach = 1000;

/* The map */

/* In cells along x and z, with y as its height. */
static inline lofx_vec3 on_map(const lofx_roofs *roofs, lofx_vec3 point) {
    return v3((v3_dot(point, roofs->across[0]) - roofs->start[0]) / roofs->side,
              v3_dot(point, roofs->up),
              (v3_dot(point, roofs->across[1]) - roofs->start[1]) / roofs->side);
}

/* Twice the area that an edge makes with (x, z), which is above 0 on its left. */
static float edge_area(lofx_vec3 a, lofx_vec3 b, float x, float z) {
    return (a.x - x) * (b.z - z) - (a.z - z) * (b.x - x);
}

/* Raises the `max` of each cell that a triangle may reach into, and the `min` of each whose first
   corner it covers. One that stands on edge covers nothing, and holds no weather. */
static void draw_triangle(lofx_roofs *roofs, const lofx_triangle *t) {
    const lofx_vec3 p[3] = {on_map(roofs, t->a), on_map(roofs, t->b), on_map(roofs, t->c)};
    const float area = edge_area(p[0], p[1], p[2].x, p[2].z);
    if (fabsf(v3_dot(t->normal, roofs->up)) < 1e-4f || area == 0) {
        return;
    }
    const lofx_box box = box_union(box_between(p[0], p[1]), (lofx_box){p[2], p[2]});
    float reach[3]; /* how far each corner's weight can rise across a cell */
    lofx_vec3 slope = {0};
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 edge = v3_scale(v3_sub(p[(i + 2) % 3], p[(i + 1) % 3]), 1 / area);
        reach[i] = f_max(-edge.z, 0) + f_max(edge.x, 0) + 1e-4f;
        slope = v3_add_scaled(slope, v3(-edge.z, 0, edge.x), p[i].y - p[0].y);
    }
    const float climb = f_max(slope.x, 0) + f_max(slope.z, 0);
    const int end_x = (int)f_clamp(box.max.x + 1, 0, (float)roofs->counts[0]);
    const int end_z = (int)f_clamp(box.max.z + 1, 0, (float)roofs->counts[1]);
    for (int z = (int)f_clamp(box.min.z, 0, (float)end_z); z < end_z; z++) {
        for (int x = (int)f_clamp(box.min.x, 0, (float)end_x); x < end_x; x++) {
            lofx_range *cell = &roofs->heights[z * roofs->counts[0] + x];
            if (cell->min >= box.max.y) {
                continue;
            }
            const float u = edge_area(p[1], p[2], (float)x, (float)z) / area;
            const float v = edge_area(p[2], p[0], (float)x, (float)z) / area;
            const float w = edge_area(p[0], p[1], (float)x, (float)z) / area;
            if (u + reach[0] >= 0 && v + reach[1] >= 0 && w + reach[2] >= 0) {
                const float height = p[0].y + v * (p[1].y - p[0].y) + w * (p[2].y - p[0].y);
                cell->max = f_max(cell->max, f_min(height + climb, box.max.y));
                cell->min = u >= 0 && v >= 0 && w >= 0 ? f_max(cell->min, height) : cell->min;
            }
        }
    }
}

/* A cell counts as covered up to its lowest corner. */
static void take_lowest_corners(lofx_roofs *roofs) {
    const int columns = roofs->counts[0];
    for (int z = 0; z + 1 < roofs->counts[1]; z++) {
        lofx_range *row = roofs->heights + (ptrdiff_t)z * columns;
        for (int x = 0; x + 1 < columns; x++) {
            row[x].min = f_min(f_min(row[x].min, row[x + 1].min),
                               f_min(row[columns + x].min, row[columns + x + 1].min));
        }
    }
}

static lofx_range extent_along(lofx_box box, lofx_vec3 direction) {
    const float middle = v3_dot(box_middle(box), direction);
    const float half = v3_dot(box_half(box), v3_abs(direction));
    return (lofx_range){middle - half, middle + half};
}

/* A turn of a quarter leaves rounding where there should be zeros. */
static lofx_vec3 turned_axis(lofx_quat upright, lofx_vec3 axis) {
    const lofx_vec3 a = quat_rotate(upright, axis);
    return v3_unit_or(v3(fabsf(a.x) > 1e-6f ? a.x : 0, fabsf(a.y) > 1e-6f ? a.y : 0,
                         fabsf(a.z) > 1e-6f ? a.z : 0),
                      axis);
}

lofx_result lofx_roofs_build(lofx_context *ctx, const lofx_level *level, lofx_quat upright,
                             lofx_roofs *roofs) {
    *roofs = (lofx_roofs){
        .level = level,
        .up = turned_axis(upright, v3(0, 1, 0)),
        .across = {turned_axis(upright, v3(1, 0, 0)), turned_axis(upright, v3(0, 0, 1))},
        .side = 1};
    if (!level || level->fixed.count == 0) {
        return LOFX_OK;
    }
    const lofx_range x = extent_along(level->grid.focus, roofs->across[0]);
    const lofx_range z = extent_along(level->grid.focus, roofs->across[1]);
    const int cells = i_min(i_max(CELLS_A_TRIANGLE * level->fixed.count, FEWEST_CELLS), MOST_CELLS);
    roofs->side = f_max(sqrtf((x.max - x.min) * (z.max - z.min) / (float)cells),
                        f_max(x.max - x.min, z.max - z.min) / 2048 + 1e-9f);
    roofs->start[0] = x.min - roofs->side / 3;
    roofs->start[1] = z.min - roofs->side / 3;
    roofs->counts[0] = (int)((x.max - x.min) / roofs->side) + 3;
    roofs->counts[1] = (int)((z.max - z.min) / roofs->side) + 3;
    roofs->whole = extent_along(level->fixed.bounds, roofs->up);
    const int count = roofs->counts[0] * roofs->counts[1];
    roofs->heights = lofx_alloc(ctx, (size_t)count, sizeof *roofs->heights);
    if (!roofs->heights) {
        return lofx_last_result(ctx);
    }
    for (int i = 0; i < count; i++) {
        roofs->heights[i] = (lofx_range){-INFINITY, -INFINITY};
    }
    for (int i = 0; i < level->fixed.count; i++) {
        draw_triangle(roofs, &level->fixed.triangles[i]);
    }
    take_lowest_corners(roofs);
    return LOFX_OK;
}

void lofx_roofs_free(lofx_context *ctx, lofx_roofs *roofs) { lofx_free(ctx, roofs->heights); }

/* Finding roofs */

typedef struct drop_search {
    lofx_search search;
    bool has_hit;
    lofx_vec3 normal;
} drop_search;

static void drop_on_triangle(lofx_search *search, const lofx_triangle *triangle) {
    const float fraction = lofx_triangle_cast(triangle, search->probe.from, search->probe.path);
    if (fraction <= search->limit) {
        drop_search *drop = (drop_search *)search;
        search->limit = fraction;
        drop->has_hit = true;
        drop->normal = triangle->normal;
    }
}

/* Looks for a higher roof than `best` among the `heights` of the fixed triangles, of a body, or of
   the lines and tiles if `is_flat`. */
static void drop_on(const lofx_roofs *roofs, const lofx_body_state *body, bool is_flat,
                    lofx_vec3 point, lofx_range heights, float lowest, lofx_roof *best) {
    const float height = v3_dot(point, roofs->up);
    const float spare = 1e-5f * (fabsf(heights.max) + fabsf(height)) + 1e-3f * roofs->side;
    const float top = heights.max + spare - height;
    const float bottom = f_max(heights.min - spare - height, f_max(best->rise, lowest));
    if (!(top > bottom)) {
        return;
    }
    lofx_probe probe = {.from = v3_add_scaled(point, roofs->up, top),
                        .path = v3_scale(roofs->up, bottom - top)};
    if (body) {
        probe.from = pose_undo(body->pose, probe.from);
        probe.path = quat_rotate(quat_inverse(body->pose.orientation), probe.path);
    }
    drop_search drop = {.search = {.meet = drop_on_triangle, .limit = 1, .probe = probe}};
    if (body) {
        lofx_search_body(roofs->level, body, &drop.search);
    } else if (is_flat) {
        lofx_search_flat(roofs->level, &drop.search);
    } else {
        lofx_search_fixed_within(roofs->level, probe_bounds(&probe, 0, 1), &drop.search);
    }
    if (drop.has_hit) {
        const lofx_vec3 normal =
            body ? quat_rotate(body->pose.orientation, drop.normal) : drop.normal;
        *best = (lofx_roof){f_mix(top, bottom, drop.search.limit),
                            v3_scale(normal, v3_dot(normal, roofs->up) < 0 ? -1 : 1)};
    }
}

static lofx_roof find_fixed(const lofx_roofs *roofs, lofx_vec3 point, bool only_above) {
    const lofx_vec3 at = on_map(roofs, point);
    lofx_range heights = roofs->whole;
    if (at.x >= 0 && at.x < (float)(roofs->counts[0] - 1) && at.z >= 0 &&
        at.z < (float)(roofs->counts[1] - 1)) {
        heights = roofs->heights[(int)at.z * roofs->counts[0] + (int)at.x];
        if (heights.min == heights.max ||
            (only_above && (at.y < heights.min || at.y > heights.max))) {
            return (lofx_roof){heights.max - at.y, roofs->up};
        }
        heights.min = f_max(heights.min, roofs->whole.min);
    }
    lofx_roof best = {-INFINITY, roofs->up};
    drop_on(roofs, NULL, false, point, heights, only_above ? 0 : -INFINITY, &best);
    return best;
}

static lofx_box flat_bounds(const lofx_level *level) {
    const lofx_tile_map *map = &level->tile_map;
    const lofx_box tiles =
        box_between(v3(map->x, map->y, 0), v3(map->x + map->width * (float)map->columns,
                                              map->y + map->height * (float)map->rows, 0));
    return level->tiles ? box_union(tiles, level->lines.bounds) : level->lines.bounds;
}

static void find_on_body(const lofx_roofs *roofs, const lofx_body_state *body,
                         const lofx_vec3 *points, int count, float lowest, lofx_roof *found) {
    const lofx_range x = extent_along(body->bounds, roofs->across[0]);
    const lofx_range z = extent_along(body->bounds, roofs->across[1]);
    const lofx_range heights = extent_along(body->bounds, roofs->up);
    for (int i = 0; i < count; i++) {
        const float u = v3_dot(points[i], roofs->across[0]);
        const float v = v3_dot(points[i], roofs->across[1]);
        if (u >= x.min && u <= x.max && v >= z.min && v <= z.max &&
            !(lowest == 0 && found[i].rise > 0)) {
            drop_on(roofs, body, false, points[i], heights, lowest, &found[i]);
        }
    }
}

static void ask_caster(const lofx_roofs *roofs, const lofx_vec3 *points, int count, float lowest,
                       lofx_roof *found) {
    lofx_ray rays[LOFX_MOST_ROOF_POINTS];
    lofx_ray_hit hits[LOFX_MOST_ROOF_POINTS];
    const float bottom = f_max(lowest, -caster_reach);
    for (int i = 0; i < count; i++) {
        rays[i] = (lofx_ray){v3_add_scaled(points[i], roofs->up, caster_reach),
                             v3_add_scaled(points[i], roofs->up, bottom)};
    }
    lofx_level_ask_caster(roofs->level, rays, hits, count);
    for (int i = 0; i < count; i++) {
        const float rise = f_mix(caster_reach, bottom, hits[i].fraction);
        if (hits[i].hit && rise > found[i].rise) {
            found[i] = (lofx_roof){rise, hits[i].normal};
        }
    }
}

void lofx_roofs_find(const lofx_roofs *roofs, const lofx_vec3 *points, int count, bool only_above,
                     lofx_roof *found) {
    const lofx_level *level = roofs->level;
    const float lowest = only_above ? 0 : -INFINITY;
    lofx_vec3 own[LOFX_MOST_ROOF_POINTS];
    lofx_box bounds = box_empty();
    for (int i = 0; i < count; i++) {
        own[i] = v3_sub(points[i], level->origin);
        bounds = box_union(bounds, (lofx_box){own[i], own[i]});
        found[i] = roofs->heights ? find_fixed(roofs, own[i], only_above)
                                  : (lofx_roof){-INFINITY, roofs->up};
    }
    for (int i = 0; i < count && (level->tiles || level->lines.count); i++) {
        drop_on(roofs, NULL, true, own[i], extent_along(flat_bounds(level), roofs->up), lowest,
                &found[i]);
    }
    const lofx_vec3 tall = v3_scale(v3_abs(roofs->up), LOFX_FAR);
    bounds = (lofx_box){v3_sub(bounds.min, tall), v3_add(bounds.max, tall)};
    for (const lofx_body_state *body = level->bodies; body < level->bodies + level->body_count;
         body++) {
        if (body->generation && boxes_touch(body->bounds, bounds)) {
            find_on_body(roofs, body, own, count, lowest, found);
        }
    }
    if (count > 0 && level->caster.cast) {
        ask_caster(roofs, points, count, lowest, found);
    }
}
