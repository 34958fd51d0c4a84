/* Random numbers without state: each is a hash of a seed and an index. */
#ifndef LOFX_CORE_RANDOM_H
#define LOFX_CORE_RANDOM_H

#include <lofx/base.h>

#define LOFX_HASH_FIRST 0x85ebca6bU
#define LOFX_HASH_SECOND 0xc2b2ae35U
#define LOFX_GOLDEN 0x9e3779b9U

/* The constants are those of MurmurHash3's finaliser. */
static inline uint32_t hash_bits(uint32_t x) {
    x = (x ^ (x >> 16)) * LOFX_HASH_FIRST;
    x = (x ^ (x >> 13)) * LOFX_HASH_SECOND;
    return x ^ (x >> 16);
}

static inline uint32_t hash_pair(uint32_t seed, uint32_t index) {
    return hash_bits(hash_bits(seed + LOFX_GOLDEN) + index * LOFX_GOLDEN);
}

/* The odd multiplier that picks a hashed seed's `index`th number: see wf_random(). */
static inline uint32_t random_stream(uint32_t index) { return hash_pair(0, index) | 1; }

/* From 0 up to, but not including, 1. */
static inline float random_unit(uint32_t seed, uint32_t index) {
    return (float)(hash_pair(seed, index) >> 8) * 0x1p-24f;
}

static inline float random_in(lofx_range range, uint32_t seed, uint32_t index) {
    return range.min + (range.max - range.min) * random_unit(seed, index);
}

#endif
