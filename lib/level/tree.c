/* Builds a tree from the top, by the surface area heuristic over a few bins. After Wald, "On fast
   construction of SAH-based bounding volume hierarchies" (2007). */
#include "level/tree.h"

#include <string.h>

/* Below this depth, runs are simply halved, so that no shape of level makes the tree too deep. */
enum { BINS = 8, MOST_SAMPLES = 48, CAREFUL_DEPTH = LOFX_MOST_TREE_DEPTH - 12 };

typedef struct item {
    lofx_box box;
    int32_t triangle;
} item;

/* Items that will share a child. */
typedef struct run {
    item *items;
    int count;
    lofx_box box;
} run;

typedef struct builder {
    lofx_context *ctx;
    lofx_node *nodes;
    int count, capacity;
} builder;

/* Sorts items into bins along one axis, by their middles. */
typedef struct binning {
    int axis;
    float start, scale;
} binning;

static float component(lofx_vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

static float area_of(lofx_box box) {
    const lofx_vec3 sides = v3_sub(box.max, box.min);
    return sides.x * sides.y + sides.y * sides.z + sides.z * sides.x;
}

static run make_run(item *items, int count) {
    lofx_box box = box_empty();
    for (int i = 0; i < count; i++) {
        box = box_union(box, items[i].box);
    }
    return (run){items, count, box};
}

static inline int bin_of(const binning *by, const item *it) {
    const float twice = component(it->box.min, by->axis) + component(it->box.max, by->axis);
    return (int)f_clamp((twice - by->start) * by->scale, 0, BINS - 1);
}

/* Returns the cost of the best cut, and writes the first bin after it. */
static float find_cut(const run *whole, int stride, const binning *by, int *cut) {
    lofx_box boxes[BINS];
    int counts[BINS] = {0};
    for (int i = 0; i < BINS; i++) {
        boxes[i] = box_empty();
    }
    for (int i = 0; i < whole->count; i += stride) {
        const int bin = bin_of(by, &whole->items[i]);
        boxes[bin] = box_union(boxes[bin], whole->items[i].box);
        counts[bin]++;
    }
    float after[BINS];
    lofx_box box = box_empty();
    for (int i = BINS - 1, count = 0; i > 0; i--) {
        box = box_union(box, boxes[i]);
        count += counts[i];
        after[i] = count ? area_of(box) * (float)count : INFINITY;
    }
    float least = INFINITY;
    box = box_empty();
    for (int i = 1, count = 0; i < BINS; i++) {
        box = box_union(box, boxes[i - 1]);
        count += counts[i - 1];
        if (count && area_of(box) * (float)count + after[i] < least) {
            least = area_of(box) * (float)count + after[i];
            *cut = i;
        }
    }
    return least;
}

/* Reorders the items, and returns how many come before the cut. A sample decides where that is. */
static int partition(const run *whole) {
    const int stride = (1 + whole->count / MOST_SAMPLES) | 1;
    lofx_box middles = box_empty();
    for (int i = 0; i < whole->count; i += stride) {
        const lofx_vec3 twice = v3_add(whole->items[i].box.min, whole->items[i].box.max);
        middles = box_union(middles, (lofx_box){twice, twice});
    }
    binning best = {0};
    int best_cut = 0;
    float least = INFINITY;
    for (int axis = 0, cut = 0; axis < 3; axis++) {
        const float start = component(middles.min, axis);
        const float spread = component(middles.max, axis) - start;
        const binning by = {axis, start, spread > 1e-18f ? BINS / spread : 0};
        const float cost = by.scale > 0 ? find_cut(whole, stride, &by, &cut) : INFINITY;
        if (cost < least) {
            least = cost;
            best = by;
            best_cut = cut;
        }
    }
    int before = 0;
    for (int i = 0; i < whole->count; i++) {
        const item it = whole->items[i];
        whole->items[i] = whole->items[before];
        whole->items[before] = it;
        before += bin_of(&best, &it) < best_cut;
    }
    return before > 0 ? before : whole->count / 2;
}

/* The largest run that is too long for a node of its own, or -1. */
static int choose_run(const run *runs, int count, bool is_careful) {
    int chosen = -1;
    float most = -1;
    for (int i = 0; i < count; i++) {
        const float size = is_careful ? area_of(runs[i].box) : (float)runs[i].count;
        if (runs[i].count > LOFX_BRANCHES && size > most) {
            most = size;
            chosen = i;
        }
    }
    return chosen;
}

static int divide(run whole, bool is_careful, run runs[LOFX_BRANCHES]) {
    if (whole.count <= LOFX_BRANCHES) {
        for (int i = 0; i < whole.count; i++) {
            runs[i] = make_run(whole.items + i, 1);
        }
        return whole.count;
    }
    runs[0] = whole;
    int count = 1;
    for (int i; count < LOFX_BRANCHES && (i = choose_run(runs, count, is_careful)) >= 0;) {
        const run both = runs[i];
        const int before = is_careful ? partition(&both) : both.count / 2;
        runs[i] = make_run(both.items, before);
        runs[count++] = make_run(both.items + before, both.count - before);
    }
    return count;
}

static bool resize(builder *b, int capacity) {
    lofx_node *nodes = lofx_alloc(b->ctx, (size_t)capacity, sizeof *nodes);
    if (nodes && b->nodes) {
        memcpy(nodes, b->nodes, (size_t)b->count * sizeof *nodes);
    }
    lofx_free(b->ctx, b->nodes);
    b->nodes = nodes;
    b->capacity = capacity;
    return nodes != NULL;
}

static bool add_node(builder *b, run whole, int depth) {
    if (b->count == b->capacity && !resize(b, b->capacity + b->capacity / 2 + 1)) {
        return false;
    }
    const int index = b->count++;
    run runs[LOFX_BRANCHES];
    const int count = divide(whole, depth < CAREFUL_DEPTH, runs);
    for (int i = 0; i < LOFX_BRANCHES; i++) {
        lofx_node *node = &b->nodes[index];
        const lofx_box box = i < count ? runs[i].box : box_empty();
        for (int axis = 0; axis < 3; axis++) {
            node->min[axis][i] = component(box.min, axis);
            node->max[axis][i] = component(box.max, axis);
        }
        node->children[i] = i >= count           ? 0
                            : runs[i].count == 1 ? ~runs[i].items->triangle
                                                 : b->count;
        if (node->children[i] > 0 && !add_node(b, runs[i], depth + 1)) {
            return false;
        }
    }
    return true;
}

lofx_result lofx_tree_build(lofx_context *ctx, lofx_tree *tree) {
    tree->bounds = box_empty();
    if (tree->count == 0) {
        return LOFX_OK;
    }
    item *items = lofx_alloc(ctx, (size_t)tree->count, sizeof *items);
    builder b = {.ctx = ctx};
    if (items && resize(&b, tree->count / 4 + 1)) {
        for (int i = 0; i < tree->count; i++) {
            items[i] = (item){triangle_bounds(&tree->triangles[i]), i};
        }
        const run whole = make_run(items, tree->count);
        tree->bounds = whole.box;
        tree->nodes = add_node(&b, whole, 1) ? b.nodes : NULL;
    }
    lofx_free(ctx, items);
    return tree->nodes ? LOFX_OK : lofx_last_result(ctx);
}

void lofx_tree_free(lofx_context *ctx, lofx_tree *tree) {
    lofx_free(ctx, tree->nodes);
    lofx_free(ctx, tree->triangles);
}
