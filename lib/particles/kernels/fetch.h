/* Asking for memory before it is needed. */
#ifndef LOFX_PARTICLES_KERNELS_FETCH_H
#define LOFX_PARTICLES_KERNELS_FETCH_H

#include "core/wide.h"
#include "particles/kernels.h"

/* Prefetching is spread through a loop, a share for each this many lanes. */
enum { SHARE_LANES = 8 };

WIDE_INLINE bool begins_share(int i) {
    return (int)WIDE_LANES == SHARE_LANES || i % SHARE_LANES == 0;
}

/* Fetches the share of `bytes` that goes with lanes from `i`, if one block's worth is `bytes`. */
WIDE_INLINE void prefetch_share(const void *start, size_t bytes, int i) {
    if (begins_share(i)) {
        const char *share = (const char *)start + bytes / LOFX_BLOCK * (size_t)i;
        WIDE_UNROLL
        for (size_t at = 0; at < bytes / LOFX_BLOCK * SHARE_LANES; at += LOFX_CACHE_LINE) {
            LOFX_PREFETCH(share + at);
        }
    }
}

/* Fetches a block's lanes from `i`, but for their seeds. A cache line holds two shares of one
   stream, so each share takes half of the streams. */
WIDE_INLINE void prefetch_lanes(const lofx_block *block, int i) {
    if (begins_share(i)) {
        const size_t half = i & SHARE_LANES ? 4 * sizeof(lofx_lanes) : 0;
        const char *first = (const char *)block + half + sizeof(float) * (size_t)i;
        WIDE_UNROLL
        for (size_t stream = 0; stream < 4; stream++) {
            LOFX_PREFETCH(first + stream * sizeof(lofx_lanes));
        }
    }
}

/* Asks early for the memory that the next block's output will go to. */
WIDE_INLINE void prefetch_output(const void *output, size_t record_bytes, int i) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the end, as no pointer may */
    prefetch_share((const void *)((uintptr_t)output + record_bytes * LOFX_BLOCK),
                   record_bytes * LOFX_BLOCK, i);
}

#endif
