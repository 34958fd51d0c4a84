#include "level/fade.h"

#include "level/search.h"

#include <string.h>

/* A difference of fades that is too small to cut for. */
static const float slight = 1.0f / 1024;

/* A turn or an area that is no more than rounding. */
static const float straight = 1e-6f;

enum { MOST_SIDES = 8 };

typedef struct cutter {
    lofx_search search;
    const lofx_fader *fader;
    lofx_fade_cells *cells;
    lofx_fade_cell whole;
    float radius; /* of that, about its frame's origin */
    bool is_changed;

    /* Of the part of the level that is being searched, and in its frame. */
    lofx_fade_frame frame;
    lofx_sight sight;
    bool cuts_hidden;
    const lofx_tree *mesh;
    const lofx_faces *faces;
    lofx_vec3 rough_normal, rough_offset; /* weighted sums */
    float rough_weight;
} cutter;

/* Cells */

static lofx_slope slope_between(lofx_slope a, lofx_slope b) {
    return (lofx_slope){a.x - b.x, a.y - b.y, a.offset - b.offset};
}

static lofx_slope reversed(lofx_slope f) { return (lofx_slope){-f.x, -f.y, -f.offset}; }

static lofx_range range_over(const lofx_fade_cell *cell, lofx_slope f) {
    lofx_range range = {INFINITY, -INFINITY};
    for (int i = 0; i < cell->count; i++) {
        const float value = slope_at(f, cell->corners[i]);
        range = (lofx_range){f_min(range.min, value), f_max(range.max, value)};
    }
    return range;
}

/* A corner that does not fit is left out, which shaves a sliver off. */
static void add_corner(lofx_fade_cell *cell, lofx_point corner) {
    if (cell->count < LOFX_CELL_CORNERS) {
        cell->corners[cell->count++] = corner;
    }
}

/* Keeps the part where `f` is above 0, and gives `rest` the other. Either may be left empty. */
static void split(lofx_fade_cell *cell, lofx_slope f, lofx_fade_cell *rest) {
    const lofx_range range = range_over(cell, f);
    rest->count = 0;
    if (range.max > slight && range.min >= -slight) {
        return;
    }
    const lofx_fade_cell whole = *cell;
    cell->count = 0;
    if (range.max <= slight) {
        *rest = whole;
        return;
    }
    rest->fade = whole.fade;
    for (int i = 0; i < whole.count; i++) {
        const lofx_point from = whole.corners[i];
        const lofx_point to = whole.corners[i + 1 < whole.count ? i + 1 : 0];
        const float start = slope_at(f, from);
        const float end = slope_at(f, to);
        add_corner(start > 0 ? cell : rest, from);
        if ((start > 0) != (end > 0)) {
            const float t = start / (start - end);
            const lofx_point crossing = {f_mix(from.x, to.x, t), f_mix(from.y, to.y, t)};
            add_corner(cell, crossing);
            add_corner(rest, crossing);
        }
    }
}

static bool add_cell(lofx_fade_cells *cells, const lofx_fade_cell *cell) {
    if (cell->count == 0 || cells->count == LOFX_MOST_CELLS) {
        return cell->count == 0;
    }
    cells->all[cells->count++] = *cell;
    return true;
}

/* Lists the sides that bound the part of a cell where a solid is nearer than what it has. Cutting
   by the others would only make more cells. Returns how many, or -1 if there is no such part. */
static int find_bounds(const lofx_fade_cell *cell, const lofx_slope *sides, int count,
                       lofx_slope *bounds) {
    for (int i = 0; i < count; i++) {
        if (range_over(cell, slope_between(cell->fade, sides[i])).max <= slight) {
            return -1;
        }
    }
    lofx_fade_cell near = *cell;
    lofx_fade_cell rest;
    for (int i = 0; i < count && near.count > 0; i++) {
        split(&near, slope_between(cell->fade, sides[i]), &rest);
    }
    int found = 0;
    for (int i = 0; i < count && near.count > 0; i++) {
        bounds[found] = slope_between(cell->fade, sides[i]);
        found += range_over(&near, bounds[found]).min <= slight;
    }
    return near.count > 0 ? found : -1;
}

/* Adds the cells that replace one: those where a solid is no nearer than what it has, and one for
   each side where that side is the nearest. False if it is nowhere nearer, or there is no room. */
static bool add_parts(lofx_fade_cells *cells, const lofx_fade_cell *cell, const lofx_slope *sides,
                      int count) {
    lofx_slope bounds[MOST_SIDES];
    const int bound_count = find_bounds(cell, sides, count, bounds);
    if (bound_count < 0) {
        return false;
    }
    lofx_fade_cell near = *cell;
    lofx_fade_cell rest;
    for (int i = 0; i < bound_count; i++) {
        split(&near, bounds[i], &rest);
        if (near.count == 0 || !add_cell(cells, &rest)) {
            return false;
        }
    }
    for (int i = 0; i < count && near.count > 0; i++) {
        lofx_fade_cell part = near;
        part.fade = sides[i];
        split(&part, sides[i], &rest);
        for (int k = 0; k < count && part.count > 0; k++) {
            const lofx_slope lead = slope_between(sides[i], sides[k]);
            const lofx_range range = range_over(&part, lead);
            const bool wins_tie = k > i && range.min >= -slight;
            if (k != i && !wins_tie) {
                split(&part, lead, &rest);
            }
        }
        if (!add_cell(cells, &part)) {
            return false;
        }
    }
    return true;
}

static bool is_at(lofx_point a, lofx_point b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) < 1e-5f;
}

/* Above 0 if a path turns left at `b`, as a cell's outline does. */
static float turn_at(lofx_point a, lofx_point b, lofx_point c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

static lofx_point corner_at(const lofx_fade_cell *cell, int i) {
    return cell->corners[i < cell->count ? i : i - cell->count];
}

static float area_of(const lofx_fade_cell *cell) {
    float twice = 0;
    for (int i = 2; i < cell->count; i++) {
        twice += turn_at(cell->corners[0], cell->corners[i - 1], cell->corners[i]);
    }
    return twice / 2;
}

/* Tries each edge against every corner, because a very short edge hides the turn beside it. */
static bool is_convex(const lofx_fade_cell *cell) {
    for (int i = 0; i < cell->count; i++) {
        for (int k = 0; k < cell->count; k++) {
            if (turn_at(cell->corners[i], corner_at(cell, i + 1), cell->corners[k]) < -straight) {
                return false;
            }
        }
    }
    return true;
}

/* Joins `b` to `a` along the edges that start at their corners `i` and `k`, if that is convex. */
static bool join_at(lofx_fade_cell *a, int i, const lofx_fade_cell *b, int k) {
    const float first = turn_at(corner_at(a, i + a->count - 1), a->corners[i], corner_at(b, k + 2));
    const float second =
        turn_at(corner_at(b, k + b->count - 1), b->corners[k], corner_at(a, i + 2));
    if (first < -straight || second < -straight || a->count + b->count - 2 > LOFX_CELL_CORNERS) {
        return false;
    }
    lofx_fade_cell both = {.fade = a->fade};
    for (int n = second > straight ? 1 : 2; n < a->count; n++) {
        add_corner(&both, corner_at(a, i + n));
    }
    for (int n = first > straight ? 1 : 2; n < b->count; n++) {
        add_corner(&both, corner_at(b, k + n));
    }
    if (!is_convex(&both) || fabsf(area_of(&both) - area_of(a) - area_of(b)) > 4 * straight) {
        return false;
    }
    *a = both.count >= 3 ? both : *a;
    return true;
}

static bool join(lofx_fade_cell *a, const lofx_fade_cell *b) {
    const lofx_slope gap = slope_between(a->fade, b->fade);
    if (fabsf(gap.x) + fabsf(gap.y) + fabsf(gap.offset) > slight) {
        return false;
    }
    for (int i = 0; i < a->count; i++) {
        for (int k = 0; k < b->count; k++) {
            if (is_at(a->corners[i], corner_at(b, k + 1)) &&
                is_at(corner_at(a, i + 1), b->corners[k])) {
                return join_at(a, i, b, k);
            }
        }
    }
    return false;
}

/* Each cell is cut by itself, so neighbours often end up with the same fade. */
static void join_neighbours(lofx_fade_cells *cells) {
    for (int i = cells->count - 1; i > 0; i--) {
        for (int k = i - 1; k >= 0; k--) {
            if (join(&cells->all[k], &cells->all[i])) {
                cells->all[i] = cells->all[--cells->count];
                break;
            }
        }
    }
}

/* The nearest corner of any cell that lies within the edge, or else its end. */
static lofx_point next_on_edge(const lofx_fade_cells *cells, lofx_point from, lofx_point to) {
    const lofx_point along = {to.x - from.x, to.y - from.y};
    const float length = sqrtf(along.x * along.x + along.y * along.y);
    const float margin = 1e-4f * length;
    float nearest = length * length - margin;
    lofx_point next = to;
    for (const lofx_fade_cell *cell = cells->all; cell < cells->all + cells->count; cell++) {
        for (const lofx_point *p = cell->corners; p < cell->corners + cell->count; p++) {
            const float way = (p->x - from.x) * along.x + (p->y - from.y) * along.y;
            if (way > margin && way < nearest && fabsf(turn_at(from, to, *p)) < margin / 8) {
                nearest = way;
                next = *p;
            }
        }
    }
    return next;
}

/* A GPU rounds vertices, so pixels would sparkle where a corner meets another cell's edge. That
   cell gets the corner too, and becomes a fan about its middle, which has no flat triangles. */
static void close_t_junctions(lofx_fade_cells *cells, lofx_fade_cell *cell) {
    lofx_fade_cell fan = {.fade = cell->fade, .count = 1};
    for (int i = 0; i < cell->count; i++) {
        const lofx_point end = corner_at(cell, i + 1);
        lofx_point p = cell->corners[i];
        fan.corners[0].x += p.x / (float)cell->count;
        fan.corners[0].y += p.y / (float)cell->count;
        do {
            add_corner(&fan, p);
            p = next_on_edge(cells, p, end);
        } while (!is_at(p, end));
    }
    if (fan.count > cell->count + 1 && fan.count < LOFX_CELL_CORNERS) {
        add_corner(&fan, fan.corners[1]);
        *cell = fan;
    }
}

/* Fades toward the convex solid in which all the sides are below 0, and leaves out what is in it.
 */
static void fade_toward(cutter *c, const lofx_slope *all_sides, int side_count) {
    lofx_slope sides[MOST_SIDES];
    int count = 0;
    for (int i = 0; i < side_count; i++) {
        const lofx_range range = range_over(&c->whole, all_sides[i]);
        if (!(range.min < 1)) {
            return;
        }
        if (range.max > 0) {
            sides[count++] = all_sides[i];
        }
    }
    lofx_fade_cells *cells = c->cells;
    bool is_cut = false;
    for (int i = cells->count - 1; i >= 0; i--) {
        const int before = cells->count;
        if (add_parts(cells, &cells->all[i], sides, count)) {
            cells->all[i] = cells->all[--cells->count];
            is_cut = true;
        } else {
            cells->count = before;
        }
    }
    if (is_cut) {
        join_neighbours(cells);
        c->is_changed = true;
    }
}

/* The height over a plane, in fade distances. */
static lofx_slope slope_of(const cutter *c, lofx_plane plane) {
    const float unit = 1 / c->fader->distance;
    return (lofx_slope){v3_dot(plane.normal, c->frame.right) * unit,
                        v3_dot(plane.normal, c->frame.up) * unit,
                        plane_height(plane, c->frame.origin) * unit};
}

static lofx_vec3 place_of(const cutter *c, lofx_point p) {
    return v3_add_scaled(v3_add_scaled(c->frame.origin, c->frame.right, p.x), c->frame.up, p.y);
}

/* Faces */

static void cut_hidden(cutter *c, const lofx_face *face, lofx_slope height) {
    const lofx_slope before = eye_height(&c->sight, face->plane) > 0 ? height : reversed(height);
    lofx_fade_cells *cells = c->cells;
    for (int i = cells->count - 1; i >= 0; i--) {
        lofx_fade_cell shown = cells->all[i];
        lofx_fade_cell behind;
        lofx_vec3 points[LOFX_CELL_CORNERS];
        split(&shown, before, &behind);
        for (int k = 0; k < behind.count; k++) {
            points[k] = place_of(c, behind.corners[k]);
        }
        if (behind.count > 0 && lofx_face_hides(face, &c->sight, points, behind.count)) {
            cells->all[i] = shown.count > 0 ? shown : cells->all[--cells->count];
            c->is_changed = true;
        }
    }
}

/* How far the polygon is along a direction in a face's outline, beyond a point there. */
static lofx_slope slope_beyond(const cutter *c, const lofx_face *face, lofx_point start, float x,
                               float y) {
    const lofx_point origin = face_flatten(face, c->frame.origin);
    const lofx_point right = face_flatten(face, c->frame.right);
    const lofx_point up = face_flatten(face, c->frame.up);
    const float unit = 1 / (f_max(sqrtf(x * x + y * y), 1e-18f) * c->fader->distance);
    return (lofx_slope){(right.x * x + right.y * y) * unit, (up.x * x + up.y * y) * unit,
                        ((origin.x - start.x) * x + (origin.y - start.y) * y) * unit};
}

/* Its bounds count as sides too, or the fade would reach far beyond a sharp corner. */
static void fade_toward_piece(cutter *c, const lofx_face *face, const lofx_trapezoid *piece,
                              lofx_slope height) {
    const lofx_edge *b = &face->edges[piece->bottom];
    const lofx_edge *t = &face->edges[piece->top];
    const lofx_range x = piece->x;
    const lofx_point low = {x.min, f_min(edge_y_at(b, x.min), edge_y_at(b, x.max))};
    const lofx_point high = {x.max, f_max(edge_y_at(t, x.min), edge_y_at(t, x.max))};
    const lofx_slope sides[MOST_SIDES] = {
        height,
        reversed(height),
        slope_beyond(c, face, low, -1, 0),
        slope_beyond(c, face, high, 1, 0),
        slope_beyond(c, face, low, 0, -1),
        slope_beyond(c, face, high, 0, 1),
        slope_beyond(c, face, b->from, b->to.y - b->from.y, b->from.x - b->to.x),
        slope_beyond(c, face, t->from, t->to.y - t->from.y, t->from.x - t->to.x)};
    fade_toward(c, sides, MOST_SIDES);
}

static float least_face(const cutter *c) { return c->fader->width * c->fader->width / 16; }

static void meet_face(lofx_search *search, const lofx_triangle *bounds) {
    cutter *c = (cutter *)search;
    const lofx_face *face = face_of(c->faces, bounds);
    const lofx_slope height = slope_of(c, face->plane);
    const lofx_range range = range_over(&c->whole, height);
    if (face->area < least_face(c) || range.min >= 1 || range.max <= -1) {
        return;
    }
    if (c->cuts_hidden) {
        cut_hidden(c, face, height);
    }
    lofx_point flat[LOFX_CELL_CORNERS];
    for (int i = 0; i < c->whole.count; i++) {
        flat[i] = face_flatten(face, place_of(c, c->whole.corners[i]));
    }
    if (lofx_face_covers(face, flat, c->whole.count, 0)) {
        fade_toward(c, (const lofx_slope[]){height, reversed(height)}, 2);
        return;
    }
    for (int i = 0; i < face->piece_count; i++) {
        fade_toward_piece(c, face, &face->pieces[i], height);
    }
}

/* Rough ground. Its triangles are too many to cut along, so one plane is fitted to those nearby.
   Their weights fall smoothly to nothing, so that the plane moves smoothly too. */

static float rough_reach(const cutter *c) {
    return f_max(1.25f * (c->radius + c->fader->distance), c->fader->width);
}

static void meet_rough(lofx_search *search, const lofx_triangle *t) {
    cutter *c = (cutter *)search;
    if (c->faces->areas[t - c->mesh->triangles] >= least_face(c)) {
        return;
    }
    const float unit = 1 / search->probe.half.x;
    const lofx_vec3 middle = v3_scale(v3_add(v3_add(t->a, t->b), t->c), 1.0f / 3);
    const lofx_vec3 offset = v3_scale(v3_sub(middle, c->frame.origin), unit);
    const float nearness = f_max(1 - v3_dot(offset, offset), 0);
    const float area = v3_dot(v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)), t->normal) / 2;
    const float weight = nearness * nearness * area * unit * unit;
    c->rough_normal = v3_add_scaled(c->rough_normal, t->normal, weight);
    c->rough_offset = v3_add_scaled(c->rough_offset, offset, weight);
    c->rough_weight += weight;
}

/* The plane counts by how nearly the weights match those of flat ground, so a stone leaves none. */
static void fade_toward_rough(cutter *c) {
    const float reach = rough_reach(c);
    c->rough_normal = c->rough_offset = v3(0, 0, 0);
    c->rough_weight = 0;
    c->search.meet = meet_rough;
    c->search.probe.half = v3(reach, reach, reach);
    lofx_search_tree(c->mesh, &c->search);
    const float strength = v3_length(c->rough_normal);
    if (!(strength > 1e-6f)) {
        return;
    }
    const lofx_vec3 normal = v3_scale(c->rough_normal, 1 / strength);
    const lofx_vec3 offset = v3_scale(c->rough_offset, 1 / c->rough_weight);
    const float nearness = f_max(1 - v3_dot(offset, normal) * v3_dot(offset, normal), 0.2f);
    const float flat = LOFX_PI / 3 * nearness * nearness * nearness;
    const float trust = f_clamp((strength / flat - 0.4f) / 0.3f, 0, 1);
    const lofx_slope height =
        slope_of(c, plane_through(v3_add_scaled(c->frame.origin, offset, reach), normal));
    fade_toward(c, (const lofx_slope[]){height, reversed(height), {0, 0, 1 - trust}}, 3);
}

/* The level */

/* A face's or a box's sides meet at corners, so its fade reaches farther than the distance. */
static float search_reach(const cutter *c) { return c->radius + 4 * c->fader->distance; }

static void fade_toward_mesh(cutter *c, const lofx_tree *mesh, const lofx_faces *faces) {
    const float reach = search_reach(c);
    c->mesh = mesh;
    c->faces = faces;
    c->search = (lofx_search){
        .meet = meet_face, .limit = 1, .probe = {c->frame.origin, {0}, {reach, reach, reach}}};
    lofx_search_tree(&faces->tree, &c->search);
    if (faces->least_area < least_face(c)) {
        fade_toward_rough(c);
    }
}

static void fade_toward_box(cutter *c, lofx_vec3 half) {
    lofx_slope sides[6];
    for (int i = 0; i < 6; i++) {
        const lofx_vec3 normal = v3_scale(v3_unit(i % 3), i < 3 ? 1 : -1);
        sides[i] = slope_of(c, (lofx_plane){normal, -v3_dot(v3_unit(i % 3), half)});
    }
    fade_toward(c, sides, 6);
}

static void fade_toward_level(cutter *c, const lofx_level *level) {
    const lofx_fader *fader = c->fader;
    c->frame.origin = v3_sub(c->frame.origin, level->origin);
    const lofx_fade_frame frame = c->frame;
    const lofx_box near =
        box_grown((lofx_box){frame.origin, frame.origin}, f_max(search_reach(c), rough_reach(c)));
    c->sight = fader->sight;
    c->cuts_hidden = fader->cuts_hidden;
    fade_toward_mesh(c, &level->fixed, &level->faces);
    for (const lofx_body_state *b = level->bodies; b < level->bodies + level->body_count; b++) {
        if (!boxes_touch(b->bounds, near) || b->shape == LOFX_BODY_CAPSULE) {
            continue;
        }
        const lofx_quat back = quat_inverse(b->pose.orientation);
        c->frame = (lofx_fade_frame){pose_undo(b->pose, frame.origin),
                                     quat_rotate(back, frame.right), quat_rotate(back, frame.up)};
        if (b->shape == LOFX_BODY_BOX) {
            fade_toward_box(c, b->half);
        } else {
            c->sight = lofx_sight_in(&fader->sight, b->pose);
            c->cuts_hidden = fader->cuts_hidden && !b->see_through;
            fade_toward_mesh(c, &level->meshes[b->mesh - 1], &level->mesh_faces[b->mesh - 1]);
        }
    }
}

bool lofx_fade_polygon(const lofx_fader *fader, const lofx_fade_frame *frame,
                       const lofx_point *corners, int count, lofx_fade_cells *cells) {
    cutter c = {.fader = fader, .cells = cells, .frame = *frame};
    c.whole.fade.offset = 1;
    c.whole.count = count;
    memcpy(c.whole.corners, corners, (size_t)count * sizeof *corners);
    /* Of the whole quad, which unlike a trimmed one changes smoothly. */
    c.radius = f_max(v3_length(v3_add(frame->right, frame->up)),
                     v3_length(v3_sub(frame->right, frame->up)));
    cells->all[0] = c.whole;
    cells->count = 1;
    for (int i = 0; i < fader->plane_count; i++) {
        const lofx_slope height = slope_of(&c, fader->planes[i]);
        fade_toward(&c, &height, 1);
    }
    if (level_exists(fader->level)) {
        fade_toward_level(&c, fader->level);
    }
    for (int i = 0; i < cells->count && cells->count > 2; i++) {
        close_t_junctions(cells, &cells->all[i]);
    }
    return c.is_changed;
}
