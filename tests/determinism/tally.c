#include "determinism/tally.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void tally_add(tally *t, const void *values, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 4) {
        uint32_t bits;
        memcpy(&bits, (const char *)values + at, sizeof bits);
        t->hash = (t->hash ^ bits) * 0x100000001b3 + (t->hash >> 29);
        t->values++;
    }
}

void tally_print(const tally *t, const char *name, uint32_t seed) {
    printf("%s %" PRIu32 ": %ld values, %016" PRIx64 "\n", name, seed, t->values, t->hash);
}
