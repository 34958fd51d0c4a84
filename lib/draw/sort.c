#include "draw/sort.h"

enum { PASSES = 3, BUCKETS = 256, FEW = 24 };

static uint32_t digit(uint32_t key, int pass) { return key >> (8 + 8 * pass) & (BUCKETS - 1); }

/* Below a few dozen items, clearing the buckets costs more than the sort. */
static void insertion_sort(lofx_sort_item *items, int count) {
    for (int i = 1; i < count; i++) {
        const lofx_sort_item item = items[i];
        int at = i;
        for (; at > 0 && items[at - 1].key >> 8 > item.key >> 8; at--) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}

static void counts_to_starts(uint32_t buckets[BUCKETS]) {
    uint32_t start = 0;
    for (int i = 0; i < BUCKETS; i++) {
        const uint32_t count = buckets[i];
        buckets[i] = start;
        start += count;
    }
}

const lofx_sort_item *lofx_sort(lofx_sort_item *items, int count) {
    if (count <= FEW) {
        insertion_sort(items, count);
        return items;
    }
    uint32_t buckets[PASSES][BUCKETS] = {{0}};
    for (int i = 0; i < count; i++) {
        for (int pass = 0; pass < PASSES; pass++) {
            buckets[pass][digit(items[i].key, pass)]++;
        }
    }
    lofx_sort_item *spare = items + count;
    for (int pass = 0; pass < PASSES; pass++) {
        if (buckets[pass][digit(items[0].key, pass)] == (uint32_t)count) {
            continue;
        }
        counts_to_starts(buckets[pass]);
        for (int i = 0; i < count; i++) {
            spare[buckets[pass][digit(items[i].key, pass)]++] = items[i];
        }
        lofx_sort_item *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}
