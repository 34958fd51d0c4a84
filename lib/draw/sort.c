#include "draw/sort.h"

#include <stdbool.h>

enum { IGNORED_BITS = 8, DIGIT_BITS = 9, BUCKETS = 1 << DIGIT_BITS, PASSES = 3, FEW = 24 };

/* Below a few dozen keys, clearing the buckets costs more than comparing every pair. */
static void rank_few(uint32_t *keys, size_t count) {
    uint32_t *copy = keys + count;
    for (size_t i = 0; i < count; i++) {
        copy[i] = (keys[i] >> IGNORED_BITS) * FEW + (uint32_t)i;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t before = 0;
        for (size_t other = 0; other < count; other++) {
            before += copy[other] < copy[i];
        }
        keys[i] = before;
    }
}

static uint32_t digit(uint32_t key, int pass) { return key >> (DIGIT_BITS * pass) & (BUCKETS - 1); }

static void counts_to_starts(uint32_t buckets[BUCKETS]) {
    uint32_t start = 0;
    for (int i = 0; i < BUCKETS; i++) {
        const uint32_t count = buckets[i];
        buckets[i] = start;
        start += count;
    }
}

static uint32_t least_of(const uint32_t *keys, size_t count) {
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        least = keys[i] < least ? keys[i] : least;
    }
    return least;
}

/* Between passes, one word holds a key's index and its digit for the next pass. */
enum { INDEX_BITS = 32 - DIGIT_BITS, INDEX_MASK = (1 << INDEX_BITS) - 1 };

static uint32_t item_for(uint32_t index, uint32_t next_digit) {
    return next_digit << INDEX_BITS | index;
}

/* Counted from the least, keys need a third pass only if the depths differ 256 times over. */
void lofx_rank(uint32_t *keys, int count) {
    const size_t n = (size_t)count;
    if (count <= FEW) {
        rank_few(keys, n);
        return;
    }
    const uint32_t least = least_of(keys, n) >> IGNORED_BITS;
    uint32_t buckets[PASSES][BUCKETS] = {{0}};
    uint32_t all = 0;
    for (size_t i = 0; i < n; i++) {
        const uint32_t key = keys[i] = (keys[i] >> IGNORED_BITS) - least;
        buckets[0][digit(key, 0)]++;
        buckets[1][digit(key, 1)]++;
        all |= key;
    }
    uint32_t *items = keys + n;
    counts_to_starts(buckets[0]);
    counts_to_starts(buckets[1]);
    for (uint32_t i = 0; i < n; i++) {
        items[buckets[0][digit(keys[i], 0)]++] = item_for(i, digit(keys[i], 1));
    }
    const bool needs_third = digit(all, 2) != 0;
    if (needs_third) {
        for (size_t i = 0; i < n; i++) {
            const uint32_t index = items[i] & INDEX_MASK;
            buckets[2][digit(keys[index], 2)]++;
            items[n + buckets[1][items[i] >> INDEX_BITS]++] =
                item_for(index, digit(keys[index], 2));
        }
        counts_to_starts(buckets[2]);
        items += n;
    }
    uint32_t *places = buckets[needs_third ? 2 : 1];
    for (size_t i = 0; i < n; i++) {
        keys[items[i] & INDEX_MASK] = places[items[i] >> INDEX_BITS]++;
    }
}
