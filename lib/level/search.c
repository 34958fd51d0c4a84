#include "level/search.h"

/* Trees */

typedef struct pending {
    int32_t child;
    lofx_box box;
    float rank;
} pending;

/* Narrows `span` to the part of a path that lies between two planes. */
static void clip_span(float low, float high, float inverse, lofx_range *span) {
    if (inverse != 0) {
        span->min = f_max(span->min, f_min(low * inverse, high * inverse));
        span->max = f_min(span->max, f_max(low * inverse, high * inverse));
    }
}

static float inverse_or_zero(float x) { return fabsf(x) > 1e-18f ? 1 / x : 0; }

/* What is worked out once for a walk down a tree. */
typedef struct walk {
    lofx_search *search;
    lofx_vec3 inverse; /* of the path */
    float rounding;
} walk;

/* Lower for a box that the probe meets sooner, or lies nearer to; below 0 if it misses. */
static float rank_box(const walk *w, lofx_box box) {
    const lofx_probe *probe = &w->search->probe;
    const lofx_box around = box_moved(box_grown(box, w->rounding), v3_scale(probe->from, -1));
    if (v3_is_zero(w->inverse)) {
        const lofx_vec3 gap = v3_max(v3_max(around.min, v3_scale(around.max, -1)), v3(0, 0, 0));
        const bool touches =
            gap.x <= probe->half.x && gap.y <= probe->half.y && gap.z <= probe->half.z;
        return touches ? v3_dot(gap, gap) : -1;
    }
    const lofx_vec3 low = v3_sub(around.min, probe->half);
    const lofx_vec3 high = v3_add(around.max, probe->half);
    lofx_range span = {0, w->search->limit};
    clip_span(low.x, high.x, w->inverse.x, &span);
    clip_span(low.y, high.y, w->inverse.y, &span);
    clip_span(low.z, high.z, w->inverse.z, &span);
    return span.min <= span.max ? span.min : -1;
}

/* Pushes the children that the probe meets, with the first to be searched on top. */
static int push_children(const walk *w, const lofx_node *node, lofx_box bounds, pending *stack) {
    int count = 0;
    for (int i = 0; i < LOFX_BRANCHES && node->children[i]; i++) {
        const lofx_box box = node_box(node, i);
        const float rank = boxes_touch(box, bounds) ? rank_box(w, box) : -1;
        if (rank >= 0) {
            int at = count++;
            for (; at > 0 && stack[at - 1].rank < rank; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = (pending){node->children[i], box, rank};
        }
    }
    return count;
}

static void search_tree(const lofx_tree *tree, lofx_search *search,
                        void (*meet)(lofx_search *, const lofx_triangle *)) {
    const lofx_vec3 path = search->probe.path;
    lofx_box bounds = probe_bounds(&search->probe, 0, search->limit);
    const walk w = {search,
                    {inverse_or_zero(path.x), inverse_or_zero(path.y), inverse_or_zero(path.z)},
                    box_rounding(bounds)};
    pending stack[LOFX_MOST_TREE_DEPTH * LOFX_BRANCHES];
    stack[0] = (pending){0, tree->bounds, 0};
    for (int count = tree->count > 0; count > 0 && search->limit >= 0;) {
        const pending next = stack[--count];
        if (!boxes_touch(next.box, bounds)) {
            continue;
        }
        if (next.child >= 0) {
            count += push_children(&w, &tree->nodes[next.child], bounds, stack + count);
        } else {
            meet(search, &tree->triangles[~next.child]);
            bounds = probe_bounds(&search->probe, 0, search->limit);
        }
    }
}

void lofx_search_tree(const lofx_tree *tree, lofx_search *search) {
    search_tree(tree, search, search->meet);
}

void lofx_search_fixed(const lofx_level *level, lofx_search *search) {
    search->body = NULL;
    search->two_sided = true;
    search_tree(&level->fixed, search, search->meet);
}

static int lowest_bit(uint32_t bits) {
#ifdef __GNUC__
    return __builtin_ctz(bits);
#else
    int bit = 0;
    while (!(bits >> bit & 1)) {
        bit++;
    }
    return bit;
#endif
}

/* A bit for each child that touches the box. With no branch, compilers make vector code of it. */
static uint32_t find_touching(const lofx_node *node, lofx_box box) {
    static const uint32_t bits[LOFX_BRANCHES] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t touching = 0;
    for (int i = 0; i < LOFX_BRANCHES; i++) {
        const int touches = (node->min[0][i] <= box.max.x) & (node->max[0][i] >= box.min.x) &
                            (node->min[1][i] <= box.max.y) & (node->max[1][i] >= box.min.y) &
                            (node->min[2][i] <= box.max.z) & (node->max[2][i] >= box.min.z);
        touching |= bits[i] & (uint32_t)-touches;
    }
    return touching;
}

void lofx_search_fixed_within(const lofx_level *level, lofx_box box, lofx_search *search) {
    const lofx_tree *tree = &level->fixed;
    search->body = NULL;
    search->two_sided = true;
    int32_t stack[LOFX_MOST_TREE_DEPTH * LOFX_BRANCHES];
    stack[0] = 0;
    for (int count = tree->count > 0; count > 0;) {
        const lofx_node *node = &tree->nodes[stack[--count]];
        for (uint32_t left = find_touching(node, box); left; left &= left - 1) {
            const int32_t child = node->children[lowest_bit(left)];
            if (child > 0) {
                stack[count++] = child;
            } else if (child < 0) {
                search->meet(search, &tree->triangles[~child]);
            }
        }
    }
}

/* The corners run anticlockwise round the normal. */
static void meet_quad(lofx_search *search, const lofx_vec3 corners[4], lofx_vec3 normal) {
    for (int i = 1; i < 3 && search->limit >= 0; i++) {
        search->meet(search, &(lofx_triangle){corners[0], corners[i], corners[i + 1], normal});
    }
}

/* Lines and tiles */

/* A wall that is a little deeper in z than the probe. Its normal is on the right, going from a to
 * b.
 */
static void meet_wall(lofx_search *search, lofx_vec3 a, lofx_vec3 b, lofx_vec3 normal) {
    const lofx_box bounds = probe_bounds(&search->probe, 0, 1);
    const float spare = 0.01f * (v3_largest(v3_sub(b, a)) + v3_largest(search->probe.path));
    const float back = bounds.min.z - spare;
    const float front = bounds.max.z + spare;
    const lofx_vec3 corners[4] = {
        {a.x, a.y, back}, {b.x, b.y, back}, {b.x, b.y, front}, {a.x, a.y, front}};
    meet_quad(search, corners, normal);
}

/* Searches the tree of lines at z = 0, for another search. */
typedef struct flattened {
    lofx_search search;
    lofx_search *deep;
} flattened;

static void meet_line(lofx_search *search, const lofx_triangle *line) {
    lofx_search *deep = ((flattened *)search)->deep;
    meet_wall(deep, line->a, line->b, line->normal);
    search->limit = deep->limit;
    search->probe.half = deep->probe.half;
}

static bool is_solid(const lofx_tile_map *map, int column, int row) {
    return column >= 0 && column < map->columns && row >= 0 && row < map->rows &&
           map->tiles[row * map->columns + column];
}

/* Only the sides that no other tile covers. */
static void meet_tile(const lofx_tile_map *map, int column, int row, lofx_search *search) {
    static const int sides[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const lofx_box box = box_between(
        v3(map->x + map->width * (float)column, map->y + map->height * (float)row, 0),
        v3(map->x + map->width * (float)(column + 1), map->y + map->height * (float)(row + 1), 0));
    const lofx_vec3 corners[4] = {
        box.min, {box.max.x, box.min.y, 0}, box.max, {box.min.x, box.max.y, 0}};
    for (int i = 0; i < 4; i++) {
        const int x = sides[i][0];
        const int y = sides[i][1];
        if (!is_solid(map, column + (map->width < 0 ? -x : x), row + (map->height < 0 ? -y : y))) {
            meet_wall(search, corners[i], corners[(i + 1) % 4], v3((float)x, (float)y, 0));
        }
    }
}

/* The tiles along one axis that lie from `low` to `high`; none if `last` is below `first`. */
typedef struct tile_span {
    int first, last;
} tile_span;

static tile_span find_tiles(float low, float high, float start, float size, int count) {
    const float a = (low - start) / size;
    const float b = (high - start) / size;
    const float spare = 1e-3f + 1e-6f * (fabsf(start / size) + (float)count);
    return (tile_span){(int)f_clamp(f_min(a, b) - spare, 0, (float)count),
                       (int)f_clamp(f_max(a, b) + spare + 1, 0, (float)count) - 1};
}

/* In each row, only where the path crosses it. */
static void search_tiles(const lofx_tile_map *map, lofx_search *search) {
    const lofx_probe *probe = &search->probe;
    const lofx_box whole = probe_bounds(probe, 0, search->limit);
    const tile_span rows = find_tiles(whole.min.y, whole.max.y, map->y, map->height, map->rows);
    for (int row = rows.first; row <= rows.last && search->limit >= 0; row++) {
        const float middle = map->y + map->height * ((float)row + 0.5f) - probe->from.y;
        const float reach = 0.51f * fabsf(map->height) + probe->half.y + box_rounding(whole);
        lofx_range span = {0, search->limit};
        clip_span(middle - reach, middle + reach, inverse_or_zero(probe->path.y), &span);
        if (span.min > span.max) {
            continue;
        }
        const lofx_box part = probe_bounds(probe, span.min, span.max);
        const tile_span columns =
            find_tiles(part.min.x, part.max.x, map->x, map->width, map->columns);
        for (int column = columns.first; column <= columns.last; column++) {
            if (is_solid(map, column, row)) {
                meet_tile(map, column, row, search);
            }
        }
    }
}

void lofx_search_flat(const lofx_level *level, lofx_search *search) {
    search->body = NULL;
    if (level->lines.count > 0) {
        search->two_sided = true;
        flattened flat = {*search, search};
        flat.search.probe.from.z = flat.search.probe.path.z = 0;
        search_tree(&level->lines, &flat.search, meet_line);
    }
    if (level->tiles) {
        search->two_sided = false;
        search_tiles(&level->tile_map, search);
    }
}

/* Bodies */

static void search_box(lofx_vec3 half, lofx_search *search) {
    static const lofx_vec3 axes[5] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    const lofx_box bounds = probe_bounds(&search->probe, 0, search->limit);
    for (int face = 0; face < 6; face++) {
        const float sign = face < 3 ? 1 : -1;
        const lofx_vec3 normal = v3_scale(axes[face % 3], sign);
        const lofx_vec3 middle = v3_mul(normal, half);
        const lofx_vec3 u = v3_scale(v3_mul(axes[face % 3 + 1], half), sign);
        const lofx_vec3 v = v3_mul(axes[face % 3 + 2], half);
        const lofx_vec3 corners[4] = {v3_sub(v3_sub(middle, u), v), v3_sub(v3_add(middle, u), v),
                                      v3_add(v3_add(middle, u), v), v3_add(v3_sub(middle, u), v)};
        if (!v3_is_zero(u) && !v3_is_zero(v) &&
            boxes_touch(box_between(corners[0], corners[2]), bounds)) {
            meet_quad(search, corners, normal);
        }
    }
}

enum { SECTORS = 12, RINGS = 8 };

/* Rings 0 to 3 run from the lower pole to the side, and 4 to 7 from the side to the upper pole. */
static lofx_vec3 capsule_corner(const lofx_capsule *capsule, int ring, int sector) {
    static const float sines[SECTORS] = {0, 0.5f,  0.8660254f,  1,  0.8660254f,  0.5f,
                                         0, -0.5f, -0.8660254f, -1, -0.8660254f, -0.5f};
    const int latitude = ring < RINGS / 2 ? ring : ring - 1;
    const float across = sines[latitude];
    const lofx_vec3 outward = v3(across * sines[(sector + 3) % SECTORS], -sines[latitude + 3],
                                 across * sines[sector % SECTORS]);
    return v3_add_scaled(ring < RINGS / 2 ? capsule->a : capsule->b, outward, capsule->radius);
}

static void search_capsule(const lofx_capsule *capsule, lofx_search *search) {
    for (int i = 0; i < 2 * SECTORS * (RINGS - 1) && search->limit >= 0; i++) {
        const int ring = i / 2 / SECTORS;
        const int sector = i / 2 % SECTORS;
        lofx_triangle triangle;
        if (lofx_triangle_make(capsule_corner(capsule, ring, sector),
                               capsule_corner(capsule, ring + 1, sector + i % 2),
                               capsule_corner(capsule, ring + 1 - i % 2, sector + 1), &triangle)) {
            search->meet(search, &triangle);
        }
    }
}

void lofx_search_body(const lofx_level *level, const lofx_body_state *body, lofx_search *search) {
    const lofx_capsule capsule = body_capsule(body);
    search->body = body;
    search->two_sided = body->shape == LOFX_BODY_MESH;
    if (body->shape == LOFX_BODY_MESH) {
        search_tree(&level->meshes[body->mesh - 1], search, search->meet);
    } else if (body->shape == LOFX_BODY_BOX) {
        search_box(body->half, search);
    } else if (search->meet_capsule) {
        search->meet_capsule(search, &capsule);
    } else {
        search_capsule(&capsule, search);
    }
}
