/* A hash of every bit that a seeded run produces. */
#ifndef TESTS_DETERMINISM_TALLY_H
#define TESTS_DETERMINISM_TALLY_H

#include <lofx/draw.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tally {
    uint64_t hash;
    long values;
} tally;

/* `values` are of four bytes each. */
void tally_add(tally *t, const void *values, size_t bytes);

/* Every quad and sprite of a list that holds only particles. */
void tally_add_list(tally *t, const lofx_draw_list *list);
void tally_print(const tally *t, const char *name, uint32_t seed);

#endif
