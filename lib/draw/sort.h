/* A stable radix sort from far to near. */
#ifndef LOFX_DRAW_SORT_H
#define LOFX_DRAW_SORT_H

#include <stdint.h>
#include <string.h>

typedef struct lofx_sort_item {
    uint32_t key, index;
} lofx_sort_item;

/* An integer that grows as `depth` falls. */
static inline uint32_t sort_key(float depth) {
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? bits : bits ^ 0x7fffffffU;
}

/* Orders by the top 24 bits of the key: depths within 1 part in 32,768 may count as equal. `items`
   has room for twice `count`. Returns where in that room the result lies. */
const lofx_sort_item *lofx_sort(lofx_sort_item *items, int count);

#endif
