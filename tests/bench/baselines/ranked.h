/* What the baselines hand to qsort. */
#ifndef TESTS_BENCH_BASELINES_RANKED_H
#define TESTS_BENCH_BASELINES_RANKED_H

#include <stdint.h>

typedef struct ranked {
    float depth;
    uint32_t index;
} ranked;

static inline int far_to_near(const void *a, const void *b) {
    const float first = ((const ranked *)a)->depth;
    const float second = ((const ranked *)b)->depth;
    return (first < second) - (first > second);
}

#endif
