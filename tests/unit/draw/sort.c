#include "draw/sort.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static const float *depths;

static int far_to_near(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    if (depths[first] != depths[second]) {
        return depths[first] > depths[second] ? -1 : 1;
    }
    return first < second ? -1 : 1;
}

Test(sort, agrees_with_qsort_and_keeps_ties_in_order) {
    enum { MOST = 5000 };
    static const int counts[] = {0, 1, 2, 24, 25, 300, MOST};
    static float values[MOST];
    static uint32_t order[MOST];
    static uint32_t keys[LOFX_SORT_WORDS * MOST];
    depths = values;
    for (int round = 0; round < 21; round++) {
        const int count = counts[round / 3];
        const uint32_t spread = round % 3 ? 2001 : 3;
        for (uint32_t i = 0; i < (uint32_t)count; i++) {
            values[i] =
                ((float)((i * 2654435761U >> 7) % spread) + (round % 3 == 2 ? 30.0f : -1000.0f)) /
                8;
            keys[i] = sort_key(values[i]);
            order[i] = i;
        }
        qsort(order, count, sizeof *order, far_to_near);
        lofx_rank(keys, count);
        int wrong = 0;
        for (int i = 0; i < count; i++) {
            wrong += keys[order[i]] != (uint32_t)i;
        }
        cr_assert_eq(wrong, 0, "of %d", count);
    }
}
