/* Exact shadows, after Heckbert and Hanrahan, "Beam Tracing Polygonal Objects" (1984). The level's
   triangles are cut along the beam's cells. A cell holds few pieces, so the shadow of each can be
   cut out of all the others. Positions here are from the bulb. */
#include "lamps/tracer.h"

#include "lamps/flood.h"
#include "lamps/rays.h"
#include "level/query.h"

enum { MOST_FACES = 6144, MOST_IN_COLUMN = 1280, MOST_IN_CELL = 1024, MOST_WAITING = 96 };
enum { MOST_OVERLAID = 1024 };

/* A triangle, turned to face the bulb. */
typedef struct face {
    lofx_triangle triangle;
    uint32_t columns; /* a bit for each that it may cross */
    bool is_smoothed;
    lofx_vec3 normals[3];
} face;

typedef struct piece {
    lofx_patch patch;
    int face;
    lofx_box seen; /* its bounds as the bulb sees it, in a cell */
} piece;

/* What is left of a piece, and the next one whose shadow it has yet to lose. */
typedef struct remnant {
    lofx_patch patch;
    int next;
} remnant;

struct lofx_faces {
    face faces[MOST_FACES];
    piece column[MOST_IN_COLUMN], cell[MOST_IN_CELL];
    remnant waiting[MOST_WAITING];
};

typedef struct trace {
    const lofx_beam *beam;
    const lofx_terrain *terrain;
    lofx_welder *welder;
    struct lofx_faces *in;
    int face_count, column_count, cell_count, waiting_count;
    lofx_vec3 depth; /* of the cell */
    float covered;   /* of the cell's end, by what has been added */
    bool is_full;
    lofx_level_walk *visit;
} trace;

bool lofx_tracer_expect_level(lofx_context *ctx, lofx_beam_tracer *tracer) {
    if (!tracer->faces &&
        lofx_overlay_create(ctx, &tracer->overlay, tracer->welder.slot_count / 2)) {
        tracer->faces = lofx_alloc(ctx, 1, sizeof *tracer->faces);
    }
    if (!tracer->faces) {
        lofx_overlay_free(ctx, &tracer->overlay);
    }
    return tracer->faces != NULL;
}

void lofx_tracer_free(lofx_context *ctx, lofx_beam_tracer *tracer) {
    lofx_free(ctx, tracer->welder.slots);
    lofx_free(ctx, tracer->faces);
    lofx_overlay_free(ctx, &tracer->overlay);
}

/* ---- Gathering faces ---- */

static bool clip_to_column(const trace *t, const lofx_triangle *triangle, int column,
                           lofx_patch *patch) {
    patch->normal = triangle->normal;
    patch->count = 3;
    patch->corners[0] = triangle->a;
    patch->corners[1] = triangle->b;
    patch->corners[2] = triangle->c;
    return lofx_beam_clip_to_column(t->beam, column, patch);
}

static bool gather(void *user, const lofx_level_triangle *found) {
    trace *t = user;
    face next = {.columns = 0};
    if (!lofx_beam_face(t->beam, found, &next.triangle)) {
        return true;
    }
    const lofx_vec3 corners[3] = {next.triangle.a, next.triangle.b, next.triangle.c};
    const uint32_t crossed = lofx_beam_columns_crossed(t->beam, corners, 3);
    lofx_patch patch;
    for (int i = 0; i < t->beam->columns; i++) {
        if (crossed >> i & 1 && clip_to_column(t, &next.triangle, i, &patch)) {
            next.columns |= 1U << i;
        }
    }
    if (next.columns) {
        t->is_full = t->face_count == MOST_FACES;
        if (!t->is_full) {
            t->in->faces[t->face_count++] = next;
        }
    }
    return !t->is_full;
}

/* One triangle that reaches beyond the beam on every side. */
static void gather_floor(trace *t) {
    const lofx_vec3 up = t->terrain->up;
    const lofx_vec3 bulb = t->beam->bulb;
    const lofx_vec3 foot = v3_add_scaled(bulb, up, t->terrain->ground_height - v3_dot(bulb, up));
    const lofx_vec3 x = v3_scale(v3_perpendicular(up), 2 * t->beam->span.max);
    const lofx_vec3 y = v3_scale(v3_cross(up, x), 2);
    const lofx_vec3 back = v3_sub(foot, x);
    gather(t, &(lofx_level_triangle){
                  .corners = {v3_add_scaled(foot, x, 2), v3_add(back, y), v3_sub(back, y)},
                  .normal = up});
}

static lofx_box beam_bounds(const lofx_beam *beam) {
    lofx_box box = {0};
    for (int column = 0; column <= beam->columns; column++) {
        for (int row = 0; row <= beam->rows; row++) {
            const lofx_vec3 end = v3_scale(beam->rays[column][row], beam->span.max);
            box = box_union(box, (lofx_box){end, end});
        }
    }
    return box_moved(box, beam->bulb);
}

static void gather_faces(trace *t) {
    if (terrain_has_plane(t->terrain)) {
        gather_floor(t);
    }
    t->visit(t->terrain->level, beam_bounds(t->beam), gather, t);
}

/* ---- Smooth normals, which a level does not hold ---- */

typedef struct corner_search {
    lofx_vec3 corner, normal, sum;
    float reach;
} corner_search;

static bool add_neighbour(void *user, const lofx_level_triangle *other) {
    corner_search *search = user;
    const lofx_vec3 *corners = other->corners;
    const float cosine = v3_dot(other->normal, search->normal);
    for (int i = 0; i < 3 && fabsf(cosine) > CREASE; i++) {
        if (v3_largest(v3_sub(corners[i], search->corner)) <= search->reach) {
            const lofx_vec3 area =
                v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
            search->sum = v3_add_scaled(search->sum, area, cosine < 0 ? -1 : 1);
        }
    }
    return true;
}

static void smooth(const trace *t, face *f) {
    const lofx_vec3 corners[3] = {f->triangle.a, f->triangle.b, f->triangle.c};
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 corner = v3_add(corners[i], t->beam->bulb);
        const lofx_box spot = {corner, corner};
        corner_search search = {.corner = corner,
                                .normal = f->triangle.normal,
                                .reach = HAIR * v3_largest(corners[i]) + box_rounding(spot)};
        t->visit(t->terrain->level, box_grown(spot, search.reach), add_neighbour, &search);
        f->normals[i] = v3_unit_or(search.sum, f->triangle.normal);
    }
    f->is_smoothed = true;
}

static lofx_vec3 normal_at(const face *f, lofx_vec3 point) {
    const lofx_vec3 to[3] = {v3_sub(f->triangle.a, point), v3_sub(f->triangle.b, point),
                             v3_sub(f->triangle.c, point)};
    lofx_vec3 sum = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 opposite = v3_cross(to[(i + 1) % 3], to[(i + 2) % 3]);
        sum = v3_add_scaled(sum, f->normals[i], v3_dot(opposite, f->triangle.normal));
    }
    return v3_unit_or(sum, f->triangle.normal);
}

/* ---- Shadows within a cell ---- */

/* Where the ray to a point crosses the plane of the cell's end. */
static lofx_vec3 as_seen(const trace *t, lofx_vec3 point) {
    return v3_scale(point, 1 / f_max(v3_dot(point, t->depth), 1e-12f));
}

/* The area that it covers of the cell's end, or 0 if it is a hair there. */
static float seen_area(const trace *t, const lofx_patch *patch, lofx_box *bounds) {
    const lofx_vec3 first = as_seen(t, patch->corners[0]);
    lofx_vec3 twice = {0, 0, 0};
    lofx_vec3 last = {0, 0, 0};
    *bounds = (lofx_box){first, first};
    for (int i = 1; i < patch->count; i++) {
        const lofx_vec3 corner = as_seen(t, patch->corners[i]);
        twice = v3_add(twice, v3_cross(last, v3_sub(corner, first)));
        last = v3_sub(corner, first);
        *bounds = box_union(*bounds, (lofx_box){corner, corner});
    }
    const float area = v3_length(twice) / 2;
    return area > 0.5f * HAIR * v3_largest(box_half(*bounds)) ? area : 0;
}

static void add_lit(trace *t, lofx_patch *patch, face *f) {
    lofx_box bounds;
    const float area = seen_area(t, patch, &bounds);
    if (area == 0) {
        return;
    }
    t->covered += area;
    if (t->terrain->is_from_top && v3_dot(f->triangle.normal, t->terrain->up) < 0.5f) {
        return;
    }
    if (!f->is_smoothed) {
        smooth(t, f);
    }
    for (lofx_patch part; lofx_beam_peel(t->beam, t->depth, patch, &part);) {
        lofx_vec3 normals[PATCH_CORNERS];
        for (int i = 0; i < part.count; i++) {
            normals[i] = normal_at(f, part.corners[i]);
        }
        lofx_welder_add(t->welder, part.corners, normals, part.count);
    }
}

/* Writes the planes round the shadow that `blocker` could cast on `patch`, and returns how many.
   Of two patches in one plane, only one may be lit, and `wins_ties` says which. */
static int find_shadow(const lofx_patch *blocker, const lofx_patch *patch, bool wins_ties,
                       float hair, lofx_plane *planes) {
    const lofx_plane behind = plane_through(blocker->corners[0], v3_scale(blocker->normal, -1));
    float least = INFINITY;
    float most = -INFINITY;
    for (int i = 0; i < patch->count; i++) {
        least = f_min(least, plane_height(behind, patch->corners[i]));
        most = f_max(most, plane_height(behind, patch->corners[i]));
    }
    const bool is_tie = least >= -hair && most <= hair;
    if (is_tie ? !wins_ties : most <= hair) {
        return 0;
    }
    int count = 0;
    for (int i = 0; i < blocker->count; i++) {
        const lofx_vec3 from = blocker->corners[i];
        const lofx_vec3 edge = v3_sub(blocker->corners[(i + 1) % blocker->count], from);
        if (v3_largest(edge) > hair) {
            planes[count++] = (lofx_plane){v3_unit_or(v3_cross(edge, from), v3(0, 0, 0)), 0};
        }
    }
    planes[count] = behind;
    return count < 3 ? 0 : count + !is_tie;
}

static bool is_shaded(lofx_patch patch, const lofx_plane *planes, int count, float hair) {
    for (int i = 0; i < count && patch.count > 0; i++) {
        lofx_patch_cut(&patch, (lofx_plane){planes[i].normal, planes[i].offset - hair}, NULL);
    }
    return count > 0 && patch.count > 0;
}

/* Finds the first shadow that falls on what is left of a piece, and puts the parts outside it back
   to wait. False if there is none. */
static bool lose_shadow(trace *t, int owner, remnant *rest) {
    lofx_box seen;
    if (seen_area(t, &rest->patch, &seen) == 0) {
        return true;
    }
    const float hair = HAIR * v3_length(rest->patch.corners[0]);
    for (int i = rest->next; i < t->cell_count; i++) {
        const piece *blocker = &t->in->cell[i];
        if (i == owner || !boxes_touch(box_grown(seen, HAIR), blocker->seen)) {
            continue;
        }
        lofx_plane planes[PATCH_CORNERS + 1];
        const int count = find_shadow(&blocker->patch, &rest->patch, i < owner, hair, planes);
        if (!is_shaded(rest->patch, planes, count, hair)) {
            continue;
        }
        t->is_full |= t->waiting_count + count > MOST_WAITING;
        for (int k = 0; k < count && !t->is_full; k++) {
            remnant *outside = &t->in->waiting[t->waiting_count];
            lofx_patch_cut(&rest->patch, planes[k], &outside->patch);
            outside->next = i + 1;
            t->waiting_count += outside->patch.count > 0;
        }
        return true;
    }
    return false;
}

static void light_piece(trace *t, int owner) {
    const piece *whole = &t->in->cell[owner];
    t->in->waiting[0] = (remnant){whole->patch, 0};
    for (t->waiting_count = 1; t->waiting_count > 0 && !t->is_full;) {
        remnant rest = t->in->waiting[--t->waiting_count];
        if (!lose_shadow(t, owner, &rest)) {
            add_lit(t, &rest.patch, &t->in->faces[whole->face]);
        }
    }
}

/* ---- Columns and cells ---- */

static void fill_column(trace *t, int column) {
    t->column_count = 0;
    for (int i = 0; i < t->face_count && !t->is_full; i++) {
        if (t->in->faces[i].columns >> column & 1) {
            piece *next = &t->in->column[t->column_count++];
            clip_to_column(t, &t->in->faces[i].triangle, column, &next->patch);
            next->face = i;
            t->is_full = t->column_count == MOST_IN_COLUMN;
        }
    }
}

/* Cuts the next row off each of the column's pieces. */
static void fill_cell(trace *t, int column, int row) {
    const lofx_beam *beam = t->beam;
    const lofx_plane end = beam_row_end(beam, column, row);
    const lofx_plane span[] = {{t->depth, -beam->span.min},
                               {v3_scale(t->depth, -1), beam->span.max}};
    t->cell_count = 0;
    for (int i = 0; i < t->column_count && !t->is_full; i++) {
        piece *whole = &t->in->column[i];
        if (heights_over(end, whole->patch.corners, whole->patch.count).max < 0) {
            continue;
        }
        piece *next = &t->in->cell[t->cell_count];
        *next = *whole;
        lofx_patch_cut(&next->patch, end, &whole->patch);
        t->cell_count +=
            lofx_patch_clip(&next->patch, span, 2) && seen_area(t, &next->patch, &next->seen) > 0;
        t->is_full = t->cell_count == MOST_IN_CELL;
    }
}

static void trace_cell(trace *t, int column, int row) {
    const lofx_beam *beam = t->beam;
    lofx_beam_mesh *mesh = t->welder->mesh;
    mesh->cell_starts[column * beam->rows + row] = mesh->index_count;
    t->depth = lofx_beam_cell_depth(beam, column, row);
    t->covered = 0;
    fill_cell(t, column, row);
    for (int i = 0; i < t->cell_count && !t->is_full; i++) {
        light_piece(t, i);
    }
    t->is_full |= mesh->is_full;
    const lofx_vec3 *left = &beam->rays[column][row];
    const lofx_vec3 *right = &beam->rays[column + 1][row];
    const float area =
        v3_length(v3_cross(v3_sub(right[1], left[0]), v3_sub(left[1], right[0]))) / 2;
    if (t->covered < 0.99f * area) {
        lofx_beam_leave_open(beam, column, row, mesh);
    }
}

static bool trace_faces(const lofx_beam *beam, const lofx_terrain *terrain, lofx_level_walk *visit,
                        lofx_beam_tracer *tracer) {
    trace t = {.beam = beam,
               .visit = visit,
               .terrain = terrain,
               .welder = &tracer->welder,
               .in = tracer->faces};
    gather_faces(&t);
    for (int column = 0; column < beam->columns && !t.is_full; column++) {
        fill_column(&t, column);
        for (int row = 0; row < beam->rows; row++) {
            trace_cell(&t, column, row);
        }
    }
    lofx_beam_mesh *mesh = tracer->welder.mesh;
    mesh->cell_starts[(size_t)beam->columns * (size_t)beam->rows] = mesh->index_count;
    return !t.is_full;
}

/* ---- Caches ---- */

static uint64_t version_with_bodies(const lofx_beam_cache *cache, const lofx_level *level) {
    return lofx_beam_version(level, cache->mesh.watched, cache->beam.bulb);
}

static uint64_t version_of_mesh(const lofx_beam_cache *cache, const lofx_level *level) {
    return cache->holds_bodies ? version_with_bodies(cache, level)
                               : lofx_level_get_version(level, NULL);
}

bool lofx_beam_is_stale(const lofx_beam_cache *cache, const lofx_level *level) {
    return cache->version != version_of_mesh(cache, level);
}

bool lofx_beam_bodies_moved(const lofx_beam_cache *cache, const lofx_level *level) {
    return !cache->holds_bodies && cache->body_version != version_with_bodies(cache, level);
}

static bool count_down(void *left, const lofx_level_triangle *triangle) {
    (void)triangle;
    return --*(int *)left > 0;
}

/* An overlay tries each face against the others, which suits only a few. */
static bool has_many_body_faces(const lofx_beam *beam, const lofx_level *level) {
    int left = MOST_OVERLAID;
    lofx_level_visit_bodies(level, beam_bounds(beam), count_down, &left);
    return left <= 0;
}

bool lofx_beam_trace(lofx_beam_cache *cache, const lofx_terrain *terrain, bool has_shadows,
                     lofx_beam_tracer *tracer) {
    const lofx_beam *beam = &cache->beam;
    const bool has_only_faces = terrain_has_only_faces(terrain);
    bool fits = has_only_faces && tracer->faces;
    lofx_beam_find_sides(&cache->beam);
    lofx_welder_begin(&tracer->welder, &cache->mesh, beam);
    cache->method = has_shadows || terrain->is_from_top ? BY_CELLS : BY_FLOOD;
    cache->holds_bodies = !fits || cache->is_crowded || has_many_body_faces(beam, terrain->level);
    cache->is_crowded = false;
    lofx_level_walk *visit = cache->holds_bodies ? lofx_level_visit : lofx_level_visit_fixed;
    if (fits && cache->method == BY_FLOOD) {
        lofx_beam_flood(beam, terrain->level, visit, &tracer->welder);
        fits = !cache->mesh.is_full;
    } else if (fits) {
        fits = trace_faces(beam, terrain, visit, tracer);
    }
    if (!fits) {
        cache->method = BY_RAYS;
        cache->holds_bodies = true;
        lofx_welder_begin(&tracer->welder, &cache->mesh, beam);
        lofx_beam_cast(beam, terrain, &tracer->welder);
        fits = !has_only_faces && !cache->mesh.is_full;
    }
    cache->version = version_of_mesh(cache, terrain->level);
    cache->body_version = 0; /* like no level's */
    return fits;
}

bool lofx_beam_trace_bodies(lofx_beam_cache *cache, const lofx_terrain *terrain,
                            lofx_beam_tracer *tracer) {
    const lofx_beam_mesh *fixed = &cache->mesh;
    lofx_overlay *overlay = &tracer->overlay;
    cache->body_version = version_with_bodies(cache, terrain->level);
    lofx_overlay_begin(overlay, &cache->beam, fixed, &tracer->welder);
    if (cache->method == BY_FLOOD) {
        lofx_beam_flood(&cache->beam, terrain->level, lofx_level_visit_bodies, &tracer->welder);
    } else {
        lofx_overlay_trace(overlay, &cache->beam, terrain, fixed, &tracer->welder);
    }
    const bool fits =
        !overlay->mesh.is_full &&
        fixed->vertex_count + overlay->mesh.vertex_count <= fixed->max_vertices &&
        fixed->index_count + overlay->mesh.index_count <= INDICES_A_VERTEX * fixed->max_vertices;
    cache->is_crowded = !fits;
    return fits;
}
