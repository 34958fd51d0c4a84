/* The bodies first hide one another, as whole faces. What is left of them is cut along the cells,
   where it meets only a few fixed triangles, and each loses the shadows of the other sort. Nothing
   asks the level about its fixed parts. Positions here are from the bulb. */
#include "lamps/bodies.h"

#include "level/query.h"

#include <string.h>

enum { MOST_FACES = 1024, MOST_PIECES = 1024, MOST_IN_CELL = 2048, MOST_WAITING = 96 };
enum { PAIRING_REACH = 6 };

/* The space behind a convex polygon: its own plane, and then one through each edge. */
typedef struct shadow {
    lofx_plane planes[5];
    int count;
} shadow;

/* A triangle or a flat pair of them, turned to face the bulb. */
typedef struct face {
    lofx_vec3 corners[4], normals[4], normal;
    int count;
    uint32_t columns; /* a bit for each that it may cross */
    uint32_t body;
    bool is_convex, is_back; /* its body is; it is the inside of a mesh */
    bool is_near;            /* it may reach into the clearance, so it hides no other body */
    bool is_smoothed, is_curved;
    shadow shadow;
} face;

typedef struct piece {
    lofx_patch patch;
    int tag; /* its face, or the next shadow that it has yet to lose */
} piece;

/* The least and the greatest of two measures across a cell, as the bulb sees it. */
typedef struct outline {
    lofx_range x, y;
} outline;

/* Something in a cell that may cast a shadow there. */
typedef struct blocker {
    outline outline;
    shadow shadow; /* of a fixed triangle, it has no planes until it is needed */
} blocker;

struct lofx_body_faces {
    face faces[MOST_FACES];
    piece seen[MOST_PIECES], column[MOST_PIECES], waiting[MOST_WAITING];
    blocker fixed[MOST_IN_CELL], lit[MOST_FACES];
    const shadow *shadows[MOST_IN_CELL];
};

typedef struct laying {
    const lofx_beam *beam;
    const lofx_terrain *terrain;
    const lofx_beam_mesh *fixed;
    lofx_welder *welder;
    lofx_overlay *out;
    struct lofx_body_faces *in;
    float hair; /* what is thinner is put down to rounding */
    int face_count, seen_count, column_count, waiting_count;

    /* Of the cell. */
    lofx_vec3 depth, x, y;
    int first; /* of its fixed indices */
    int fixed_count, lit_count;
} laying;

bool lofx_overlay_create(lofx_context *ctx, lofx_overlay *overlay, int max_vertices) {
    overlay->parents = lofx_alloc(ctx, (size_t)max_vertices, sizeof(int));
    overlay->is_cut = lofx_alloc(ctx, (size_t)max_vertices, sizeof(bool[INDICES_A_VERTEX / 3]));
    overlay->faces = lofx_alloc(ctx, 1, sizeof *overlay->faces);
    return overlay->parents && overlay->is_cut && overlay->faces &&
           lofx_beam_mesh_create(ctx, &overlay->mesh, max_vertices);
}

void lofx_overlay_free(lofx_context *ctx, lofx_overlay *overlay) {
    lofx_free(ctx, overlay->parents);
    lofx_free(ctx, overlay->is_cut);
    lofx_free(ctx, overlay->faces);
    lofx_beam_mesh_free(ctx, &overlay->mesh);
    *overlay = (lofx_overlay){0};
}

void lofx_overlay_begin(lofx_overlay *overlay, const lofx_beam *beam, const lofx_beam_mesh *fixed,
                        lofx_welder *welder) {
    for (int i = 0; i < overlay->mesh.vertex_count; i++) {
        overlay->parents[i] = NO_PARENT;
    }
    lofx_welder_begin(welder, &overlay->mesh, beam);
    memset(overlay->is_cut, 0, (size_t)(fixed->index_count / 3));
    memset(overlay->rows, 0, sizeof overlay->rows);
    memset(overlay->mesh.cell_starts, 0, sizeof overlay->mesh.cell_starts);
}

/* ---- Shadows ---- */

static shadow shadow_of(const lofx_vec3 *corners, int count, lofx_vec3 normal) {
    shadow cast = {{plane_through(corners[0], v3_scale(normal, -1))}, count + 1};
    for (int i = 0; i < count; i++) {
        const lofx_vec3 edge = v3_sub(corners[i + 1 < count ? i + 1 : 0], corners[i]);
        cast.planes[i + 1] = (lofx_plane){v3_unit_or(v3_cross(edge, corners[i]), v3(0, 0, 0)), 0};
    }
    return cast;
}

/* False if the shadow misses the patch. If not, what lies outside it waits, with the tag `next`.
   Of two things in one plane, only one may be lit, and `wins_ties` says which. */
static bool lose_shadow(laying *l, const lofx_patch *patch, const shadow *cast, bool wins_ties,
                        int next) {
    unsigned crossing = 0;
    for (int k = cast->count - 1; k >= 0; k--) {
        const lofx_range heights = heights_over(cast->planes[k], patch->corners, patch->count);
        if (heights.max <= l->hair && !(k == 0 && wins_ties && heights.min >= -l->hair)) {
            return false;
        }
        crossing |= heights.min < -l->hair ? 1U << k : 0;
    }
    if (!crossing) {
        return true;
    }
    if (l->waiting_count + cast->count > MOST_WAITING) {
        return l->out->mesh.is_full = true;
    }
    lofx_patch inside = *patch;
    int count = l->waiting_count;
    for (int k = cast->count - 1; k >= 0; k--) {
        piece *outside = &l->in->waiting[count];
        if (crossing >> k & 1) {
            if (!lofx_patch_cut(&inside, cast->planes[k], &outside->patch)) {
                return false;
            }
            outside->tag = next;
            count += outside->patch.count > 0;
        }
    }
    l->waiting_count = count;
    return true;
}

/* The shadows that may fall on something. The first `winners` of them win ties. */
typedef struct shading {
    const shadow *const *shadows;
    int count, winners;
    bool has_fallen;
} shading;

static void begin_shading(laying *l, const lofx_vec3 *corners, int count) {
    piece *whole = &l->in->waiting[0];
    l->waiting_count = 1;
    whole->tag = 0;
    whole->patch.count = count;
    memcpy(whole->patch.corners, corners, (size_t)count * sizeof *corners);
}

/* Writes the next part that no shadow falls on, until there is none. */
static bool next_lit(laying *l, shading *by, lofx_patch *lit) {
    while (l->waiting_count > 0) {
        const piece *rest = &l->in->waiting[--l->waiting_count];
        int i = rest->tag;
        *lit = rest->patch;
        while (i < by->count && !lose_shadow(l, lit, by->shadows[i], i < by->winners, i + 1)) {
            i++;
        }
        if (i == by->count) {
            return true;
        }
        by->has_fallen = true;
    }
    return false;
}

/* ---- The bodies' faces ---- */

static bool turns_left(lofx_vec3 a, lofx_vec3 b, lofx_vec3 c, lofx_vec3 normal) {
    return v3_dot(v3_cross(v3_sub(b, a), v3_sub(c, b)), normal) > 0;
}

/* Makes a quad of two triangles that share an edge, if it is flat and convex. */
static bool pair_up(face *old, const face *next) {
    if (old->count == 4 || old->body != next->body ||
        v3_dot(old->normal, next->normal) < 0.999999f) {
        return false;
    }
    for (int i = 0; i < 9; i++) {
        const lofx_vec3 from = old->corners[i / 3];
        const lofx_vec3 to = old->corners[(i / 3 + 1) % 3];
        if (v3_equal(to, next->corners[i % 3]) && v3_equal(from, next->corners[(i + 1) % 3])) {
            const lofx_vec3 quad[4] = {to, old->corners[(i / 3 + 2) % 3], from,
                                       next->corners[(i + 2) % 3]};
            if (turns_left(quad[1], from, quad[3], old->normal) &&
                turns_left(quad[3], to, quad[1], old->normal)) {
                memcpy(old->corners, quad, sizeof quad);
                old->count = 4;
                old->is_near |= next->is_near;
                return true;
            }
        }
    }
    return false;
}

static bool gather(void *user, const lofx_level_triangle *found) {
    laying *l = user;
    lofx_triangle t;
    if (!lofx_beam_face(l->beam, found, &t) || !comes_within(t.a, t.b, t.c, l->beam->span.max)) {
        return true;
    }
    face *next = &l->in->faces[l->face_count];
    *next = (face){.corners = {t.a, t.b, t.c},
                   .normal = t.normal,
                   .count = 3,
                   .body = found->body.index,
                   .is_convex = !found->two_sided,
                   .is_near = comes_within(t.a, t.b, t.c, l->beam->span.min),
                   .is_back = v3_dot(t.normal, found->normal) < 0};
    for (int i = i_max(l->face_count - PAIRING_REACH, 0); i < l->face_count; i++) {
        if (pair_up(&l->in->faces[i], next)) {
            return true;
        }
    }
    l->out->mesh.is_full = ++l->face_count == MOST_FACES;
    return !l->out->mesh.is_full;
}

/* Keeps the parts of a face that no other hides. */
static void hide_face(laying *l, int index) {
    const face *f = &l->in->faces[index];
    shading by = {.shadows = l->in->shadows};
    for (int i = 0; i < l->face_count; i++) {
        const face *other = &l->in->faces[i];
        by.winners = i == index ? by.count : by.winners;
        if (other->columns & f->columns && i != index && !other->is_near &&
            !(other->body == f->body && f->is_convex) &&
            heights_over(f->shadow.planes[0], other->corners, other->count).min <= l->hair) {
            l->in->shadows[by.count++] = &other->shadow;
        }
    }
    begin_shading(l, f->corners, f->count);
    while (!l->out->mesh.is_full && next_lit(l, &by, &l->in->seen[l->seen_count].patch)) {
        l->in->seen[l->seen_count++].tag = index;
        l->out->mesh.is_full = l->seen_count == MOST_PIECES;
    }
}

/* A mesh's outside comes first, since that usually leaves nothing of its inside. */
static void find_seen(laying *l) {
    face *faces = l->in->faces;
    lofx_level_visit_bodies(l->terrain->level, box_moved(l->fixed->watched, l->beam->bulb), gather,
                            l);
    for (int i = 0, outsides = 0; i < l->face_count; i++) {
        face f = faces[i];
        f.shadow = shadow_of(f.corners, f.count, f.normal);
        f.columns = lofx_beam_columns_crossed(l->beam, f.corners, f.count);
        faces[i] = f.is_back ? f : faces[outsides];
        if (!f.is_back) {
            faces[outsides++] = f;
        }
    }
    for (int i = 0; i < l->face_count; i++) {
        hide_face(l, i);
    }
}

static void smooth(const laying *l, face *f) {
    for (const face *other = l->in->faces; other < l->in->faces + l->face_count; other++) {
        const float cosine = v3_dot(other->normal, f->normal);
        for (int i = 0; cosine > CREASE && other->body == f->body && i < 4 * other->count; i++) {
            if (v3_largest(v3_sub(other->corners[i / 4], f->corners[i % 4])) <= l->hair) {
                f->normals[i % 4] = v3_add(f->normals[i % 4], other->normal);
                f->is_curved |= cosine < 0.9999f;
            }
        }
    }
    for (int i = 0; i < f->count; i++) {
        f->normals[i] = v3_unit_or(f->normals[i], f->normal);
    }
    f->is_smoothed = true;
}

static lofx_vec3 normal_at(const face *f, lofx_vec3 point) {
    const bool is_second =
        f->count == 4 && turns_left(f->corners[0], f->corners[2], point, f->normal);
    const int b = is_second ? 2 : 1;
    const lofx_vec3 weights = weights_in(f->corners[0], f->corners[b], f->corners[b + 1], point);
    return v3_unit_or(v3_weighted(f->normals[0], f->normals[b], f->normals[b + 1], weights),
                      f->normal);
}

/* From the top, only what faces up is lit, and the fixed mesh lacks the walls that could hide it.
 */
static bool is_lit_from_top(const laying *l, const face *f, lofx_vec3 point) {
    const lofx_ray ray = {l->beam->bulb, v3_add(l->beam->bulb, point)};
    lofx_ray_hit hit;
    lofx_level_cast_fixed(l->terrain->level, &ray, &hit, 1);
    return v3_dot(f->normal, l->terrain->up) >= 0.5f && !hit.hit;
}

/* ---- Cells ---- */

static void corners_of(const lofx_beam_mesh *mesh, int first, lofx_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        corners[i] = mesh->positions[mesh->indices[first + i]];
    }
}

static outline outline_of(const laying *l, const lofx_vec3 *corners, int count) {
    outline seen = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        const float per_depth = 1 / f_max(v3_dot(corners[i], l->depth), 1e-12f);
        const float x = v3_dot(corners[i], l->x) * per_depth;
        const float y = v3_dot(corners[i], l->y) * per_depth;
        seen = (outline){{f_min(seen.x.min, x), f_max(seen.x.max, x)},
                         {f_min(seen.y.min, y), f_max(seen.y.max, y)}};
    }
    return seen;
}

static inline bool outlines_meet(const outline *a, const outline *b) {
    return a->x.min < b->x.max && b->x.min < a->x.max && a->y.min < b->y.max && b->y.min < a->y.max;
}

static void enter_cell(laying *l, int column, int row) {
    const int *starts = &l->fixed->cell_starts[column * l->beam->rows + row];
    l->depth = lofx_beam_cell_depth(l->beam, column, row);
    l->x = v3_add(l->beam->sides[column], l->beam->sides[column + 1]);
    l->y = v3_cross(l->depth, l->x);
    l->first = starts[0];
    l->fixed_count = i_min((starts[1] - starts[0]) / 3, MOST_IN_CELL);
    for (int i = 0; i < l->fixed_count; i++) {
        lofx_vec3 corners[3];
        corners_of(l->fixed, l->first + 3 * i, corners);
        l->in->fixed[i].outline = outline_of(l, corners, 3);
        l->in->fixed[i].shadow.count = 0;
    }
}

/* The cell's fixed triangles that may hide a part of a face. */
static shading find_hiders(const laying *l, const face *f, const outline *seen) {
    shading by = {.shadows = l->in->shadows};
    for (int i = 0; i < l->fixed_count; i++) {
        blocker *other = &l->in->fixed[i];
        if (!outlines_meet(seen, &other->outline)) {
            continue;
        }
        lofx_vec3 c[3];
        corners_of(l->fixed, l->first + 3 * i, c);
        if (heights_over(f->shadow.planes[0], c, 3).min >= -l->hair) {
            continue;
        }
        if (other->shadow.count == 0) {
            const lofx_vec3 normal = v3_cross(v3_sub(c[1], c[0]), v3_sub(c[2], c[0]));
            other->shadow = shadow_of(c, 3, v3_unit_or(normal, v3(0, 0, 0)));
        }
        l->in->shadows[by.count++] = &other->shadow;
    }
    return by;
}

/* Adds what the fixed triangles leave lit of a face's patch. False if they hide all of it. */
static bool light_patch(laying *l, const lofx_patch *patch, face *f, const outline *seen) {
    if (l->terrain->is_from_top && !is_lit_from_top(l, f, patch->corners[0])) {
        return true;
    }
    shading by = find_hiders(l, f, seen);
    bool is_lit = false;
    begin_shading(l, patch->corners, patch->count);
    for (lofx_patch lit; next_lit(l, &by, &lit); is_lit = true) {
        if (!f->is_smoothed) {
            smooth(l, f);
        }
        for (lofx_patch part; lofx_beam_peel(l->beam, l->depth, &lit, &part);) {
            lofx_vec3 normals[PATCH_CORNERS];
            for (int i = 0; i < part.count; i++) {
                normals[i] = f->is_curved ? normal_at(f, part.corners[i]) : f->normal;
            }
            lofx_welder_add(l->welder, part.corners, normals, part.count);
        }
    }
    return is_lit;
}

/* If a shadow falls on a fixed triangle, what it leaves takes that triangle's place. */
static void shade_triangle(laying *l, int index) {
    shading by = {.shadows = l->in->shadows};
    for (int i = 0; i < l->lit_count; i++) {
        if (outlines_meet(&l->in->lit[i].outline, &l->in->fixed[index].outline)) {
            l->in->shadows[by.count++] = &l->in->lit[i].shadow;
        }
    }
    if (by.count == 0) {
        return;
    }
    by.winners = by.count;
    const int first = l->first + 3 * index;
    const lofx_vec3 *normals = l->fixed->normals;
    const uint16_t *at = &l->fixed->indices[first];
    lofx_vec3 c[3];
    corners_of(l->fixed, first, c);
    begin_shading(l, c, 3);
    for (lofx_patch lit; next_lit(l, &by, &lit) && by.has_fallen;) {
        const bool is_flat =
            v3_equal(normals[at[0]], normals[at[1]]) && v3_equal(normals[at[0]], normals[at[2]]);
        lofx_vec3 mixed[PATCH_CORNERS];
        for (int i = 0; i < lit.count; i++) {
            mixed[i] = is_flat ? normals[at[0]]
                               : v3_weighted(normals[at[0]], normals[at[1]], normals[at[2]],
                                             weights_in(c[0], c[1], c[2], lit.corners[i]));
        }
        int vertex = l->out->mesh.vertex_count;
        lofx_welder_add(l->welder, lit.corners, mixed, lit.count);
        for (; vertex < l->out->mesh.vertex_count; vertex++) {
            l->out->parents[vertex] = first + 1;
        }
    }
    l->out->is_cut[first / 3] = by.has_fallen;
}

/* Cuts the next row off each of the column's pieces. Only those that are lit cast shadows. */
static void lay_cell(laying *l, int column, int row) {
    const lofx_plane end = beam_row_end(l->beam, column, row);
    const face *last = NULL;
    bool has_entered = false;
    l->lit_count = 0;
    for (piece *rest = l->in->column; rest < l->in->column + l->column_count; rest++) {
        if (heights_over(end, rest->patch.corners, rest->patch.count).max < 0) {
            continue;
        }
        if (!has_entered) {
            enter_cell(l, column, row);
            has_entered = true;
        }
        face *f = &l->in->faces[rest->tag];
        lofx_patch patch = rest->patch;
        if (!lofx_patch_cut(&patch, end, &rest->patch) ||
            (f->is_near && heights_over((lofx_plane){l->depth, 0}, patch.corners, patch.count).min <
                               l->beam->span.min)) {
            continue;
        }
        const outline seen = outline_of(l, patch.corners, patch.count);
        if (!light_patch(l, &patch, f, &seen)) {
            continue;
        }
        if (f != last) {
            l->in->lit[l->lit_count++] = (blocker){seen, f->shadow};
            last = f;
        }
        outline *all = &l->in->lit[l->lit_count - 1].outline;
        *all = (outline){{f_min(all->x.min, seen.x.min), f_max(all->x.max, seen.x.max)},
                         {f_min(all->y.min, seen.y.min), f_max(all->y.max, seen.y.max)}};
    }
    for (int i = 0; l->lit_count > 0 && i < l->fixed_count; i++) {
        shade_triangle(l, i);
    }
    l->out->rows[column] |= l->lit_count > 0 ? 1U << row : 0;
    l->out->mesh.cell_starts[column * l->beam->rows + row + 1] = l->out->mesh.index_count;
}

void lofx_overlay_trace(lofx_overlay *overlay, const lofx_beam *beam, const lofx_terrain *terrain,
                        const lofx_beam_mesh *fixed, lofx_welder *welder) {
    laying l = {
        beam, terrain, fixed, welder, overlay, overlay->faces, .hair = 5e-5f * beam->span.max};
    find_seen(&l);
    for (int column = 0; column < beam->columns && l.seen_count > 0; column++) {
        l.column_count = 0;
        for (const piece *seen = l.in->seen; seen < l.in->seen + l.seen_count; seen++) {
            if (l.in->faces[seen->tag].columns >> column & 1) {
                piece *next = &l.in->column[l.column_count];
                *next = *seen;
                l.column_count += lofx_beam_clip_to_column(beam, column, &next->patch);
            }
        }
        for (int row = 0; row < beam->rows; row++) {
            lay_cell(&l, column, row);
        }
    }
}
