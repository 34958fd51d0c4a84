/* Sorts triangles by their planes, and adds up the edges in each. Those between two triangles run
   both ways and cancel, which leaves the outline. */
#include "level/faces.h"

#include <string.h>

enum { MOST_FACES = 2048, MOST_EDGES = 12 * MOST_FACES, MOST_FACE_EDGES = 512, MOST_PROBES = 12 };

/* The triangles in one plane. */
typedef struct group {
    lofx_plane plane; /* of the first */
    float area;
    float steadiness; /* about the first's width, which says how exact that plane is */
    int first, last, count;
} group;

typedef struct builder {
    const lofx_tree *mesh;
    lofx_faces *faces;
    group *groups;
    int group_count;
    int *next;        /* triangle of the same group, or -1 */
    int *table;       /* a hash table of indices plus 1: first of groups, and then of `edges` */
    lofx_edge *edges; /* of one group's triangles; those that have cancelled have no length */
    int room;         /* for the edges of all faces, and for as many trapezoids */
    int edges_used, pieces_used;
} builder;

static uint32_t table_mask(int entries) {
    uint32_t mask = 15;
    while (mask < 2 * (uint32_t)entries) {
        mask = 2 * mask + 1;
    }
    return mask;
}

static uint32_t hash_floats(float a, float b, float c, float d) {
    uint32_t words[4];
    memcpy(words, (const float[]){a + 0, b + 0, c + 0, d + 0}, sizeof words); /* -0 becomes 0 */
    uint32_t hash = 0;
    for (int i = 0; i < 4; i++) {
        hash = (hash ^ words[i] ^ words[i] >> 16) * 0x9e3779b1u;
        hash ^= hash >> 15;
    }
    return hash;
}

/* How far apart two points there may be, and still be meant as one. */
static float rounding_at(lofx_vec3 point) { return 4e-7f * v3_largest(point); }

/* Planes */

/* Whichever of a plane's two normals a triangle has, this gives the same. */
static lofx_plane plane_of(const lofx_triangle *t) {
    const bool is_reversed = v3_dot(t->normal, v3(0.5377f, 0.8123f, 0.2261f)) < 0;
    return plane_through(t->a, v3_scale(t->normal, is_reversed ? -1 : 1));
}

static float stray_from(lofx_plane plane, const lofx_triangle *t) {
    return f_max(f_max(fabsf(plane_height(plane, t->a)), fabsf(plane_height(plane, t->b))),
                 fabsf(plane_height(plane, t->c)));
}

static bool belongs(const builder *b, const group *g, const lofx_triangle *t) {
    if (fabsf(v3_dot(g->plane.normal, t->normal)) < 0.9999f) {
        return false;
    }
    const lofx_vec3 start = b->mesh->triangles[g->first].a;
    const lofx_vec3 farthest = v3_max(v3_max(v3_abs(t->a), v3_abs(t->b)), v3_abs(t->c));
    const float way = v3_largest(v3_sub(t->a, start));
    const float doubt = v3_largest(g->plane.normal) == 1 ? 1 : 2 + f_min(way / g->steadiness, 200);
    return stray_from(g->plane, t) <= doubt * rounding_at(v3_max(farthest, v3_abs(start)));
}

static float nearest_whole(float x) { return (float)(int)f_clamp(x + 8192.37f, 0, 16384); }

/* A triangle that misses its group starts another, and the seam between them hides nothing. */
static group *find_group(builder *b, int index, float area, uint32_t mask) {
    const lofx_triangle *t = &b->mesh->triangles[index];
    const lofx_plane plane = plane_of(t);
    const lofx_vec3 n = v3_scale(plane.normal, 16);
    const float height =
        plane_height(plane, box_middle(b->mesh->bounds)) / v3_largest(box_half(b->mesh->bounds));
    const uint32_t hash = hash_floats(nearest_whole(n.x), nearest_whole(n.y), nearest_whole(n.z),
                                      nearest_whole(1024 * height));
    int *slot = NULL;
    for (uint32_t probe = 0; probe < MOST_PROBES && (!slot || *slot); probe++) {
        slot = &b->table[(hash + probe) & mask];
        if (*slot && belongs(b, &b->groups[*slot - 1], t)) {
            return &b->groups[*slot - 1];
        }
    }
    b->groups[b->group_count] =
        (group){.plane = plane, .steadiness = sqrtf(area) + 1e-18f, .first = index, .last = index};
    *slot = ++b->group_count;
    return &b->groups[b->group_count - 1];
}

static void sort_into_groups(builder *b) {
    const uint32_t mask = table_mask(b->mesh->count);
    group *g = NULL;
    for (int i = 0; i < b->mesh->count; i++) {
        const lofx_triangle *t = &b->mesh->triangles[i];
        const float area = v3_dot(v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)), t->normal) / 2;
        g = g && belongs(b, g, t) ? g : find_group(b, i, f_max(area, 0), mask);
        b->next[g->last] = i;
        b->next[i] = -1;
        g->last = i;
        g->count++;
        g->area += f_max(area, 0);
    }
}

enum { SIZE_CLASSES = 1024 };

/* Four to each doubling. */
static int size_class(float area) {
    uint32_t bits;
    memcpy(&bits, &area, sizeof bits);
    return (int)(bits >> 21) % SIZE_CLASSES;
}

static int least_class_kept(const builder *b) {
    int counts[SIZE_CLASSES] = {0};
    for (int i = 0; i < b->group_count; i++) {
        counts[size_class(b->groups[i].area)]++;
    }
    int least = SIZE_CLASSES;
    for (int kept = 0; least > 0 && kept + counts[least - 1] <= MOST_FACES; least--) {
        kept += counts[least - 1];
    }
    return least;
}

/* Outlines */

static bool points_equal(lofx_point a, lofx_point b) { return a.x == b.x && a.y == b.y; }

/* Above 0 on its left, in lengths of the edge. */
static float side_of(lofx_edge e, lofx_point p) {
    return (e.to.x - e.from.x) * (p.y - e.from.y) - (e.to.y - e.from.y) * (p.x - e.from.x);
}

static float rough_length(lofx_edge e) {
    return f_max(fabsf(e.to.x - e.from.x), fabsf(e.to.y - e.from.y));
}

/* Adds an edge at `count`, unless it cancels one that runs the other way. Returns the new count. */
static int toggle_edge(builder *b, lofx_edge e, int count, uint32_t mask) {
    const uint32_t hash = hash_floats(f_min(e.from.x, e.to.x), f_max(e.from.x, e.to.x),
                                      f_min(e.from.y, e.to.y), f_max(e.from.y, e.to.y));
    int *slot = NULL;
    for (uint32_t probe = 0; probe < MOST_PROBES && (!slot || *slot); probe++) {
        slot = &b->table[(hash + probe) & mask];
        lofx_edge *other = *slot ? &b->edges[*slot - 1] : NULL;
        if (other && points_equal(other->from, e.to) && points_equal(other->to, e.from)) {
            other->to = other->from;
            return count;
        }
    }
    b->edges[count] = e;
    *slot = count + 1;
    return count + 1;
}

static int list_edges(builder *b, const group *g, lofx_face *face, lofx_box *bounds) {
    const uint32_t mask = table_mask(3 * g->count);
    int count = 0;
    memset(b->table, 0, ((size_t)mask + 1) * sizeof *b->table);
    for (int i = g->first; i >= 0; i = b->next[i]) {
        const lofx_triangle *t = &b->mesh->triangles[i];
        const lofx_point p[3] = {face_flatten(face, t->a), face_flatten(face, t->b),
                                 face_flatten(face, t->c)};
        const int turn = side_of((lofx_edge){p[0], p[1]}, p[2]) > 0 ? 1 : 2;
        for (int k = 0; k < 3; k++) {
            count = toggle_edge(b, (lofx_edge){p[k], p[(k + turn) % 3]}, count, mask);
        }
        face->thickness = f_max(face->thickness, stray_from(g->plane, t));
        face->facings |=
            v3_dot(t->normal, g->plane.normal) > 0 ? LOFX_FACES_FRONT : LOFX_FACES_BACK;
        *bounds = box_union(*bounds, triangle_bounds(t));
    }
    return count;
}

/* Two edges on one line can swap their ends. That joins them if one follows the other, and cancels
   what they share if they run opposite ways, as where a lintel meets a wall. */
static bool gains_by_swapping(lofx_edge a, lofx_edge b, float rounding) {
    const lofx_edge longer = rough_length(a) > rough_length(b) ? a : b;
    const lofx_edge shorter = rough_length(a) > rough_length(b) ? b : a;
    const float limit = rounding * rough_length(longer);
    return fabsf(side_of(longer, shorter.from)) <= limit &&
           fabsf(side_of(longer, shorter.to)) <= limit &&
           (points_equal(a.to, b.from) || points_equal(b.to, a.from) ||
            rough_length((lofx_edge){a.from, b.to}) + rough_length((lofx_edge){b.from, a.to}) <
                rough_length(a) + rough_length(b) - 4 * rounding);
}

/* Moves the listed edges into an outline. Returns its length, or -1 if it has no room for them. */
static int merge_edges(lofx_edge *listed, int count, float rounding, lofx_edge *outline, int room) {
    int kept = 0;
    for (int work = 8 * MOST_FACE_EDGES + 4 * count; count > 0;) {
        const lofx_edge e = listed[--count];
        if (points_equal(e.from, e.to)) {
            continue;
        }
        int i = kept - 1;
        while (i >= 0 && !gains_by_swapping(outline[i], e, rounding)) {
            i--;
        }
        if (--work < 0 || (i < 0 && kept == room)) {
            return -1;
        }
        if (i < 0) {
            outline[kept++] = e;
        } else {
            listed[count++] = (lofx_edge){outline[i].from, e.to};
            listed[count++] = (lofx_edge){e.from, outline[i].to};
            outline[i] = outline[--kept];
        }
    }
    return kept;
}

/* Trapezoids */

static int direction_of(const lofx_edge *e) { return e->from.x < e->to.x ? 1 : -1; }

static float next_corner(const lofx_face *face, float x) {
    float next = INFINITY;
    for (int i = 0; i < face->edge_count; i++) {
        next = face->edges[i].from.x > x ? f_min(next, face->edges[i].from.x) : next;
    }
    return next;
}

/* Lists the edges that span a range of x, from the lowest up. */
static int find_crossings(const lofx_face *face, lofx_range x, uint16_t *order) {
    float heights[MOST_FACE_EDGES];
    int count = 0;
    for (int i = 0; i < face->edge_count; i++) {
        const lofx_edge *e = &face->edges[i];
        if (f_min(e->from.x, e->to.x) <= x.min && f_max(e->from.x, e->to.x) >= x.max) {
            const float y = edge_y_at(e, x.min) + edge_y_at(e, x.max);
            int at = count++;
            for (; at > 0 && heights[at - 1] > y; at--) {
                heights[at] = heights[at - 1];
                order[at] = order[at - 1];
            }
            heights[at] = y;
            order[at] = (uint16_t)i;
        }
    }
    return count;
}

static int add_piece(lofx_trapezoid piece, lofx_trapezoid *pieces, int count, int room) {
    for (lofx_trapezoid *p = pieces; p < pieces + count; p++) {
        if (p->x.max == piece.x.min && p->bottom == piece.bottom && p->top == piece.top) {
            p->x.max = piece.x.max;
            return count;
        }
    }
    if (count == room) {
        return -1;
    }
    pieces[count] = piece;
    return count + 1;
}

/* Returns how many, or -1 if there is no room. */
static int cut_into_pieces(const lofx_face *face, lofx_trapezoid *pieces, int room) {
    uint16_t order[MOST_FACE_EDGES];
    int count = 0;
    lofx_range x = {next_corner(face, -INFINITY), 0};
    for (; (x.max = next_corner(face, x.min)) < INFINITY; x.min = x.max) {
        const int crossings = find_crossings(face, x, order);
        for (int i = 0, bottom = 0, winding = 0; i < crossings && count >= 0; i++) {
            bottom = winding == 0 ? i : bottom;
            winding += direction_of(&face->edges[order[i]]);
            if (winding == 0) {
                count =
                    add_piece((lofx_trapezoid){x, order[bottom], order[i]}, pieces, count, room);
            }
        }
    }
    return count;
}

/* Faces */

static void add_face(builder *b, const group *g) {
    lofx_faces *faces = b->faces;
    const lofx_vec3 n = v3_abs(g->plane.normal);
    lofx_edge *outline = faces->edges + b->edges_used;
    lofx_trapezoid *pieces = faces->pieces + b->pieces_used;
    lofx_face face = {.plane = g->plane, .area = g->area, .edges = outline, .pieces = pieces};
    face.axis = n.y == v3_largest(n) ? 1 : n.x > n.z ? 0 : 2;
    lofx_box bounds = box_empty();
    const int listed = list_edges(b, g, &face, &bounds);
    face.edge_count =
        merge_edges(b->edges, listed, f_max(rounding_at(bounds.min), rounding_at(bounds.max)),
                    outline, i_min(b->room - b->edges_used, MOST_FACE_EDGES));
    face.piece_count =
        cut_into_pieces(&face, pieces, i_min(b->room - b->pieces_used, MOST_FACE_EDGES));
    if (face.piece_count <= 0) {
        return;
    }
    b->edges_used += face.edge_count;
    b->pieces_used += face.piece_count;
    faces->all[faces->tree.count] = face;
    faces->tree.triangles[faces->tree.count++] =
        (lofx_triangle){bounds.min, bounds.max, bounds.max, face.plane.normal};
    for (int i = g->first; i >= 0; i = b->next[i]) {
        faces->areas[i] = g->area;
    }
}

static bool add_faces(lofx_context *ctx, builder *b) {
    lofx_faces *faces = b->faces;
    const size_t most = (size_t)i_min(b->group_count, MOST_FACES);
    const int least = least_class_kept(b);
    int largest = 0;
    for (int i = 0; i < b->group_count; i++) {
        largest = i_max(largest, b->groups[i].count);
    }
    lofx_free(ctx, b->table);
    b->table = lofx_alloc(ctx, (size_t)table_mask(3 * largest) + 1, sizeof *b->table);
    b->edges = lofx_alloc(ctx, 3 * (size_t)largest + 2, sizeof *b->edges);
    faces->all = lofx_alloc(ctx, most, sizeof *faces->all);
    faces->tree.triangles = lofx_alloc(ctx, most, sizeof *faces->tree.triangles);
    faces->edges = lofx_alloc(ctx, (size_t)b->room, sizeof *faces->edges);
    faces->pieces = lofx_alloc(ctx, (size_t)b->room, sizeof *faces->pieces);
    faces->areas = lofx_alloc(ctx, (size_t)b->mesh->count, sizeof *faces->areas);
    if (!b->table || !b->edges || !faces->all || !faces->tree.triangles || !faces->edges ||
        !faces->pieces || !faces->areas) {
        return false;
    }
    for (const group *g = b->groups; g < b->groups + b->group_count; g++) {
        if (size_class(g->area) >= least) {
            add_face(b, g);
        }
        faces->least_area = f_min(faces->least_area, faces->areas[g->first]);
    }
    return lofx_tree_build(ctx, &faces->tree) == LOFX_OK;
}

lofx_result lofx_faces_build(lofx_context *ctx, const lofx_tree *mesh, lofx_faces *faces) {
    *faces = (lofx_faces){.least_area = INFINITY};
    if (mesh->count == 0) {
        return LOFX_OK;
    }
    builder b = {.mesh = mesh, .faces = faces, .room = i_min(3 * mesh->count, MOST_EDGES)};
    b.groups = lofx_alloc(ctx, (size_t)mesh->count, sizeof *b.groups);
    b.next = lofx_alloc(ctx, (size_t)mesh->count, sizeof *b.next);
    b.table = lofx_alloc(ctx, (size_t)table_mask(mesh->count) + 1, sizeof *b.table);
    bool has_room = b.groups && b.next && b.table;
    if (has_room) {
        sort_into_groups(&b);
        has_room = add_faces(ctx, &b);
    }
    lofx_free(ctx, b.edges);
    lofx_free(ctx, b.table);
    lofx_free(ctx, b.next);
    lofx_free(ctx, b.groups);
    return has_room ? LOFX_OK : lofx_last_result(ctx);
}

void lofx_faces_free(lofx_context *ctx, lofx_faces *faces) {
    lofx_tree_free(ctx, &faces->tree);
    lofx_free(ctx, faces->all);
    lofx_free(ctx, faces->edges);
    lofx_free(ctx, faces->pieces);
    lofx_free(ctx, faces->areas);
}

static bool all_on_one_side(lofx_edge e, const lofx_point *points, int count, float margin) {
    const float least = 1.5f * margin * rough_length(e);
    int balance = 0;
    for (int i = 0; i < count; i++) {
        const float side = side_of(e, points[i]);
        balance += (side > least) - (side < -least);
    }
    return balance == count || balance == -count;
}

/* If no edge comes near the points, they are all inside or all outside, as the first is. */
bool lofx_face_covers(const lofx_face *face, const lofx_point *points, int count, float margin) {
    lofx_point low = points[0];
    lofx_point high = points[0];
    for (int i = 0; i < count; i++) {
        low = (lofx_point){f_min(low.x, points[i].x - margin), f_min(low.y, points[i].y - margin)};
        high =
            (lofx_point){f_max(high.x, points[i].x + margin), f_max(high.y, points[i].y + margin)};
    }
    int winding = 0;
    for (const lofx_edge *e = face->edges; e < face->edges + face->edge_count; e++) {
        if (f_max(e->from.x, e->to.x) < low.x || f_min(e->from.x, e->to.x) > high.x ||
            f_min(e->from.y, e->to.y) > high.y) {
            continue;
        }
        if (f_max(e->from.y, e->to.y) >= low.y && !all_on_one_side(*e, points, count, margin)) {
            return false;
        }
        if ((e->from.x <= points[0].x) != (e->to.x <= points[0].x) &&
            edge_y_at(e, points[0].x) < points[0].y) {
            winding += direction_of(e);
        }
    }
    return winding > 0;
}
