/* The depth sort by itself. `sorted_quads_100k` has it in a whole frame. */
#include "bench/bench.h"

#include "bench/baselines/ranked.h"
#include "core/random.h"
#include "draw/sort.h"

#include <stdlib.h>

enum { COUNT = 100000 };

typedef struct cloud {
    float depths[COUNT];
    union {
        uint32_t keys[LOFX_SORT_WORDS * COUNT];
        ranked order[COUNT];
    } work;
} cloud;

static void *create(const void *setting) {
    cloud *c = calloc(1, sizeof *c);
    (void)setting;
    for (uint32_t i = 0; c && i < COUNT; i++) {
        c->depths[i] = random_in((lofx_range){1, 100}, 1, i);
    }
    return c;
}

static double rank(void *state) {
    cloud *c = state;
    for (int i = 0; i < COUNT; i++) {
        c->work.keys[i] = sort_key(c->depths[i]);
    }
    lofx_rank(c->work.keys, COUNT);
    return COUNT;
}

static double quick_sort(void *state) {
    cloud *c = state;
    for (uint32_t i = 0; i < COUNT; i++) {
        c->work.order[i] = (ranked){c->depths[i], i};
    }
    qsort(c->work.order, COUNT, sizeof(ranked), far_to_near);
    return COUNT;
}

static const contender with_lofx = {create, rank, free};
static const contender with_qsort = {create, quick_sort, free};

const bench_case sort_cases[] = {
    {"depth_sort_100k", "particle", NULL, &with_lofx, "qsort", {&with_qsort}},
    {0},
};
