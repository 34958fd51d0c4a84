/* A stable radix sort from far to near. It gives each thing its place, and moves nothing: the
   caller can then make things in the order in which they lie, and write each where it belongs. */
#ifndef LOFX_DRAW_SORT_H
#define LOFX_DRAW_SORT_H

#include <stdint.h>
#include <string.h>

/* For each key: itself, and the sort's own. */
enum { LOFX_SORT_WORDS = 3 };

/* An integer that grows as `depth` falls. */
static inline uint32_t sort_key(float depth) {
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? bits : bits ^ 0x7fffffffU;
}

/* Replaces each key with its place in the order of their top 24 bits: depths within 1 part in
   32,768 may count as equal. `keys` has room for LOFX_SORT_WORDS times `count`,
   which is at most 2^23. */
void lofx_rank(uint32_t *keys, int count);

#endif
