#include "level/grid.h"

#include <string.h>

enum { CELLS_A_TRIANGLE = 40, FEWEST_CELLS = 1 << 18, MOST_CELLS = 1 << 21, MOST_PROBES = 8 };

/* A face is a set of triangles that lie in one plane, and are joined edge to edge. */
typedef struct member {
    uint16_t plane;       /* of its face; 0 if that is too small to have one */
    uint8_t joined_edges; /* a bit for each that has more of the face beyond it */
    bool is_seen;
    bool is_replaced; /* its face is a rectangle along the axes, which is marked in one piece */
} member;

/* A triangle to mark, which may be half of such a rectangle. */
typedef struct piece {
    const lofx_triangle *triangle;
    member member;
} piece;

typedef struct builder {
    const lofx_tree *tree;
    lofx_level_grid *grid;
    member *members;
    uint32_t *edges; /* a hash table of 1 + 3 * triangle + corner */
    uint32_t edge_mask;
    int *queue;
    lofx_box *rectangles; /* for each plane; empty if its face is not one */
    int plane_count;
    float flatness; /* how far from a plane still counts as in it */
} builder;

static lofx_vec3 corner_of(const lofx_triangle *t, uint32_t i) {
    return i % 3 == 0 ? t->a : i % 3 == 1 ? t->b : t->c;
}

static float height_over(lofx_facet plane, lofx_vec3 point) {
    return v3_dot(point, plane.normal) - plane.level;
}

/* The sides of a plane that a triangle reaches into. */
static unsigned sides_reached(const builder *b, lofx_facet plane, const lofx_triangle *t) {
    const float u = height_over(plane, t->a);
    const float v = height_over(plane, t->b);
    const float w = height_over(plane, t->c);
    const float flatness = b->flatness * v3_dot(v3_abs(t->a), v3_abs(plane.normal));
    return (f_max(f_max(u, v), w) > flatness ? LOFX_CELL_FRONT : 0U) |
           (f_min(f_min(u, v), w) < -flatness ? LOFX_CELL_BACK : 0U);
}

/* Faces */

static inline uint32_t hash_edge(lofx_vec3 from, lofx_vec3 to) {
    uint32_t words[6];
    memcpy(words, (const lofx_vec3[]){from, to}, sizeof words);
    uint64_t hash = 0;
    for (int i = 0; i < 6; i += 2) {
        hash =
            (hash ^ hash >> 32 ^ ((uint64_t)words[i] << 32 | words[i + 1])) * 0x9e3779b97f4a7c15u;
    }
    return (uint32_t)((hash ^ hash >> 32) * 0x9e3779b97f4a7c15u >> 32);
}

/* An edge that finds no room stays open, which costs only speed. */
static void list_edges(builder *b) {
    for (uint32_t edge = 0; edge < 3 * (uint32_t)b->tree->count; edge++) {
        const lofx_triangle *t = &b->tree->triangles[edge / 3];
        const uint32_t hash = hash_edge(corner_of(t, edge), corner_of(t, edge + 1));
        for (uint32_t probe = 0; probe < MOST_PROBES; probe++) {
            if (!b->edges[(hash + probe) & b->edge_mask]) {
                b->edges[(hash + probe) & b->edge_mask] = edge + 1;
                break;
            }
        }
    }
}

/* The triangle in that plane which has the same edge the other way round, or -1. */
static int find_neighbour(const builder *b, lofx_facet plane, lofx_vec3 from, lofx_vec3 to) {
    const uint32_t hash = hash_edge(to, from);
    for (uint32_t probe = 0, entry;
         probe < MOST_PROBES && (entry = b->edges[(hash + probe) & b->edge_mask]); probe++) {
        const lofx_triangle *t = &b->tree->triangles[(entry - 1) / 3];
        if (v3_dot(t->normal, plane.normal) > 0.99f && v3_equal(corner_of(t, entry - 1), to) &&
            v3_equal(corner_of(t, entry), from) && !sides_reached(b, plane, t)) {
            return (int)((entry - 1) / 3);
        }
    }
    return -1;
}

/* The bounds of the face in the queue, if all its open edges lie along their sides. */
static lofx_box find_rectangle(const builder *b, int count) {
    lofx_box box = box_empty();
    for (int i = 0; i < count; i++) {
        box = box_union(box, triangle_bounds(&b->tree->triangles[b->queue[i]]));
    }
    bool fits = box.min.x == box.max.x || box.min.y == box.max.y || box.min.z == box.max.z;
    for (uint32_t edge = 0; fits && edge < 3 * (uint32_t)count; edge++) {
        const lofx_triangle *t = &b->tree->triangles[b->queue[edge / 3]];
        if (!(b->members[b->queue[edge / 3]].joined_edges >> edge % 3 & 1)) {
            const lofx_box line = box_between(corner_of(t, edge), corner_of(t, edge + 1));
            const int sides = (line.max.x == box.min.x || line.min.x == box.max.x) +
                              (line.max.y == box.min.y || line.min.y == box.max.y) +
                              (line.max.z == box.min.z || line.min.z == box.max.z);
            fits = sides > 1; /* one is the face's own plane */
        }
    }
    return fits ? box : box_empty();
}

static void grow_face(builder *b, int seed) {
    const lofx_triangle *triangles = b->tree->triangles;
    const lofx_vec3 normal = triangles[seed].normal;
    const lofx_facet plane = {normal, v3_dot(normal, triangles[seed].a)};
    float area = 0;
    int count = 1;
    b->queue[0] = seed;
    b->members[seed].is_seen = true;
    for (int i = 0; i < count; i++) {
        const lofx_triangle *t = &triangles[b->queue[i]];
        area += v3_dot(v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)), normal) / 2;
        for (uint32_t k = 0; k < 3; k++) {
            const int next = find_neighbour(b, plane, corner_of(t, k), corner_of(t, k + 1));
            b->members[b->queue[i]].joined_edges |= (uint8_t)((next >= 0) << k);
            if (next >= 0 && !b->members[next].is_seen) {
                b->members[next].is_seen = true;
                b->queue[count++] = next;
            }
        }
    }
    if (area > 3 * b->grid->side * b->grid->side && b->plane_count <= LOFX_CELL_PLANE) {
        const lofx_box rectangle = b->rectangles[b->plane_count] = find_rectangle(b, count);
        for (int i = 0; i < count; i++) {
            b->members[b->queue[i]].plane = (uint16_t)b->plane_count;
            b->members[b->queue[i]].is_replaced = boxes_touch(rectangle, rectangle);
        }
        b->grid->planes[b->plane_count++] = plane;
    }
}

/* Cells. A triangle touches one unless some axis separates them: Akenine-Moller, "Fast 3D
   triangle-box overlap testing" (2001). */

typedef enum marking { MARK_PLANE, MARK_SIDES, MARK_EDGE } marking;

/* Where a shape lies along a direction, widened by a cell's reach. */
typedef struct axis {
    lofx_vec3 direction;
    float low, high;
} axis;

/* Its corners are in cells, from the first one's middle. */
typedef struct shape {
    lofx_vec3 corners[3];
    float reach;
    int axis_count;
    axis axes[10];
} shape;

/* The shape's bounds stand for the world's own axes. */
static inline void add_axis(shape *s, lofx_vec3 direction) {
    if ((direction.x != 0) + (direction.y != 0) + (direction.z != 0) > 1) {
        const float reach = s->reach * v3_dot(v3_abs(direction), v3(1, 1, 1));
        const float u = v3_dot(s->corners[0], direction);
        const float v = v3_dot(s->corners[1], direction);
        const float w = v3_dot(s->corners[2], direction);
        s->axes[s->axis_count++] =
            (axis){direction, f_min(f_min(u, v), w) - reach, f_max(f_max(u, v), w) + reach};
    }
}

static void add_edge_axes(shape *s, int edge) {
    const lofx_vec3 e = v3_sub(s->corners[(edge + 1) % 3], s->corners[edge]);
    add_axis(s, v3(0, -e.z, e.y));
    add_axis(s, v3(e.z, 0, -e.x));
    add_axis(s, v3(-e.y, e.x, 0));
}

/* Narrows `span` to the cells of a row that the shape touches. The row starts at `start`. */
static lofx_range clip_row(const shape *s, lofx_vec3 start, lofx_vec3 along, lofx_range span) {
    for (const axis *a = s->axes; a < s->axes + s->axis_count && span.min <= span.max; a++) {
        const float first = v3_dot(a->direction, start);
        const float step = v3_dot(a->direction, along);
        if (step != 0) {
            const float u = (a->low - first) / step;
            const float v = (a->high - first) / step;
            span = (lofx_range){f_max(span.min, f_min(u, v)), f_min(span.max, f_max(u, v))};
        } else if (first < a->low || first > a->high) {
            span.max = -1;
        }
    }
    return span;
}

static int first_cell(float low, int count) {
    const float from = f_clamp(low, 0, (float)count);
    return (int)from + ((float)(int)from < from);
}

static int cell_after(float high, int count) { return (int)f_clamp(high + 1, 0, (float)count); }

/* Some of a row of cells. */
typedef struct row {
    uint16_t *cells;
    ptrdiff_t stride;
    int first, end;
    lofx_vec3 start, along; /* in cells */
} row;

/* Of the planes that cut a cell, as a wall's two sides may, it takes the one that it is most in
   front of, since that is the one that particles there will meet. */
static void mark_plane(const lofx_level_grid *grid, uint16_t plane, const row *r) {
    for (int i = r->first; i < r->end; i++) {
        uint16_t *cell = &r->cells[i * r->stride];
        if (*cell == 0) {
            *cell = plane;
        } else if (*cell != plane) {
            const lofx_vec3 middle =
                v3_add_scaled(grid->first, v3_add_scaled(r->start, r->along, (float)i), grid->side);
            const bool is_better =
                height_over(grid->planes[plane], middle) > height_over(grid->planes[*cell], middle);
            *cell = is_better ? plane : *cell;
        }
    }
}

/* What a shape adds to cells of the plane that it met last. */
typedef struct verdict {
    unsigned plane, sides;
} verdict;

static void mark_sides(const builder *b, marking how, const piece *p, const row *r,
                       verdict *latest) {
    for (int i = r->first; i < r->end; i++) {
        uint16_t *cell = &r->cells[i * r->stride];
        const unsigned plane = *cell & LOFX_CELL_PLANE;
        if (plane != latest->plane && *cell < LOFX_CELL_CLUTTERED) {
            const bool is_own = plane == p->member.plane;
            latest->plane = plane;
            latest->sides = plane == 0 || (is_own && how == MARK_EDGE) ? LOFX_CELL_CLUTTERED
                            : is_own || how == MARK_EDGE
                                ? 0
                                : sides_reached(b, b->grid->planes[plane], p->triangle);
        }
        *cell |= (uint16_t)latest->sides;
    }
}

/* A cell takes a plane only where a triangle of that face surely touches it, and loses it wherever
   an open edge may. For the rest, a small shape's bounds are near enough. Returns those. */
static lofx_box make_shape(const builder *b, marking how, const piece *p, uint32_t edge, shape *s) {
    const lofx_triangle *t = p->triangle;
    for (uint32_t i = 0; i < 3; i++) {
        const lofx_vec3 corner = corner_of(t, how == MARK_EDGE ? edge + (i > 0) : i);
        s->corners[i] = v3_scale(v3_sub(corner, b->grid->first), 1 / b->grid->side);
    }
    const lofx_box box = box_union(box_between(s->corners[0], s->corners[1]),
                                   (lofx_box){s->corners[2], s->corners[2]});
    const float rounding = 0.005f + box_rounding(box);
    const bool is_square = v3_largest(t->normal) == 1;
    s->reach = LOFX_CELL_REACH + (how == MARK_EDGE ? 2 * rounding : rounding);
    s->axis_count = 0;
    if (how == MARK_PLANE || v3_largest(box_half(box)) > (is_square ? 3 : 0.5f)) {
        add_axis(s, t->normal);
        for (int i = 0; i < (how == MARK_EDGE ? 1 : 3); i++) {
            add_edge_axes(s, i);
        }
    }
    return box_grown(box, s->reach);
}

/* Marks the cells of a triangle, or of its `edge`, in rows along x or z, whichever is longer. */
static void mark(const builder *b, marking how, const piece *p, uint32_t edge) {
    shape s;
    const lofx_box box = make_shape(b, how, p, edge, &s);
    const int *counts = b->grid->counts;
    const ptrdiff_t strides[3] = {1, counts[0], (ptrdiff_t)counts[0] * counts[1]};
    const lofx_range spans[3] = {
        {box.min.x, box.max.x}, {box.min.y, box.max.y}, {box.min.z, box.max.z}};
    const int along = box.max.x - box.min.x >= box.max.z - box.min.z ? 0 : 2;
    const int across = 2 - along;
    const int first_y = first_cell(box.min.y, counts[1]);
    const int end_y = cell_after(box.max.y, counts[1]);
    const int end = cell_after(spans[across].max, counts[across]);
    verdict latest = {0, LOFX_CELL_CLUTTERED};
    row r = {.stride = strides[along],
             .first = first_cell(spans[along].min, counts[along]),
             .end = cell_after(spans[along].max, counts[along]),
             .along = along ? v3(0, 0, 1) : v3(1, 0, 0)};
    for (int i = first_cell(spans[across].min, counts[across]); i < end; i++) {
        for (int y = first_y; y < end_y; y++) {
            r.cells = b->grid->cells + i * strides[across] + y * strides[1];
            r.start = along ? v3((float)i, (float)y, 0) : v3(0, (float)y, (float)i);
            if (s.axis_count > 0) {
                const lofx_range span = clip_row(&s, r.start, r.along, spans[along]);
                r.first = first_cell(span.min, counts[along]);
                r.end = cell_after(span.max, counts[along]);
            }
            if (how == MARK_PLANE) {
                mark_plane(b->grid, p->member.plane, &r);
            } else {
                mark_sides(b, how, p, &r, &latest);
            }
        }
    }
}

static void mark_piece(const builder *b, marking how, piece p) {
    if (how == MARK_SIDES || p.member.plane) {
        mark(b, how, &p, 0);
    }
    for (uint32_t edge = 0; edge < 3 && how == MARK_SIDES && p.member.plane; edge++) {
        if (!(p.member.joined_edges >> edge & 1)) {
            mark(b, MARK_EDGE, &p, edge);
        }
    }
}

static void mark_all(const builder *b, marking how) {
    for (int i = 0; i < b->tree->count; i++) {
        if (!b->members[i].is_replaced) {
            mark_piece(b, how, (piece){&b->tree->triangles[i], b->members[i]});
        }
    }
    for (int plane = 1; plane < b->plane_count; plane++) {
        const lofx_vec3 low = b->rectangles[plane].min;
        const lofx_vec3 high = b->rectangles[plane].max;
        const lofx_vec3 corners[2] = {
            low.x < high.x ? v3(high.x, low.y, low.z) : v3(low.x, high.y, low.z),
            low.x < high.x ? v3(low.x, high.y, high.z) : v3(low.x, low.y, high.z)};
        for (int i = 0; i < 2 && low.x <= high.x; i++) {
            const lofx_triangle half = {low, high, corners[i], b->grid->planes[plane].normal};
            mark_piece(b, how, (piece){&half, {.plane = (uint16_t)plane, .joined_edges = 1}});
        }
    }
}

static void fill(builder *b) {
    list_edges(b);
    b->grid->planes[b->plane_count++] = (lofx_facet){.level = -1e18f};
    for (int i = 0; i < b->tree->count; i++) {
        if (!b->members[i].is_seen) {
            grow_face(b, i);
        }
    }
    mark_all(b, MARK_PLANE);
    mark_all(b, MARK_SIDES);
}

/* The grid's place */

/* Leaves out what a few far triangles, such as a backdrop's, would add. */
static lofx_box find_focus(const lofx_tree *tree) {
    enum { MOST_SAMPLES = 1024, FEW = 256 };
    if (tree->count < FEW) {
        return tree->bounds;
    }
    const int stride = (tree->count / MOST_SAMPLES + 1) | 1;
    const int samples = (tree->count + stride - 1) / stride;
    lofx_vec3 middle = {0};
    lofx_vec3 spread = {0};
    for (int i = 0; i < tree->count; i += stride) {
        middle = v3_add_scaled(middle, tree->triangles[i].a, 1 / (float)samples);
    }
    for (int i = 0; i < tree->count; i += stride) {
        const lofx_vec3 off = v3_abs(v3_sub(tree->triangles[i].a, middle));
        spread = v3_add_scaled(spread, off, 1 / (float)samples);
    }
    const lofx_box most = box_grown((lofx_box){middle, middle}, 5 * v3_largest(spread));
    const lofx_box focus = {v3_max(most.min, tree->bounds.min), v3_min(most.max, tree->bounds.max)};
    return v3_largest(spread) > 0 && boxes_touch(focus, focus) ? focus : tree->bounds;
}

/* The smallest cells that cover the focus, with a layer to spare all round. */
static size_t lay_out(const lofx_tree *tree, lofx_level_grid *grid) {
    const int most = i_min(i_max(CELLS_A_TRIANGLE * tree->count, FEWEST_CELLS), MOST_CELLS);
    grid->focus = find_focus(tree);
    const lofx_vec3 size = v3_sub(grid->focus.max, grid->focus.min);
    grid->side = f_max(v3_largest(size) / 1024, 20 * box_rounding(grid->focus)) + 1e-9f;
    for (;; grid->side *= 1.03f) {
        grid->counts[0] = (int)(size.x / grid->side) + 4;
        grid->counts[1] = (int)(size.y / grid->side) + 4;
        grid->counts[2] = (int)(size.z / grid->side) + 4;
        const int count = grid->counts[0] * grid->counts[1] * grid->counts[2];
        if (count <= most) {
            grid->first = box_grown(grid->focus, grid->side).min;
            return (size_t)count;
        }
    }
}

lofx_result lofx_level_grid_build(lofx_context *ctx, const lofx_tree *tree, lofx_level_grid *grid) {
    if (tree->count == 0) {
        return LOFX_OK;
    }
    const size_t count = (size_t)tree->count;
    builder b = {.tree = tree, .grid = grid, .edge_mask = 63, .flatness = 4e-7f};
    while (b.edge_mask < 6 * count) {
        b.edge_mask = 2 * b.edge_mask + 1;
    }
    const size_t planes = (size_t)i_min(tree->count, LOFX_CELL_PLANE) + 1;
    grid->cells = lofx_alloc(ctx, lay_out(tree, grid), sizeof *grid->cells);
    grid->planes = grid->cells ? lofx_alloc(ctx, planes, sizeof *grid->planes) : NULL;
    b.rectangles = grid->planes ? lofx_alloc(ctx, planes, sizeof *b.rectangles) : NULL;
    b.members = b.rectangles ? lofx_alloc(ctx, count, sizeof *b.members) : NULL;
    b.queue = b.members ? lofx_alloc(ctx, count, sizeof *b.queue) : NULL;
    b.edges = b.queue ? lofx_alloc(ctx, (size_t)b.edge_mask + 1, sizeof *b.edges) : NULL;
    const bool has_room = b.edges != NULL;
    if (has_room) {
        fill(&b);
    }
    lofx_free(ctx, b.edges);
    lofx_free(ctx, b.queue);
    lofx_free(ctx, b.members);
    lofx_free(ctx, b.rectangles);
    return has_room ? LOFX_OK : lofx_last_result(ctx);
}

void lofx_level_grid_free(lofx_context *ctx, lofx_level_grid *grid) {
    lofx_free(ctx, grid->cells);
    lofx_free(ctx, grid->planes);
}
