/* Asking for memory before it is needed, and writing to memory without reading it. */
#ifndef LOFX_PARTICLES_KERNELS_FETCH_H
#define LOFX_PARTICLES_KERNELS_FETCH_H

#include "core/wide.h"
#include "particles/kernels.h"

/* Prefetching is spread through a loop, a part for each this many lanes. */
enum { SLICE_LANES = 8 };

WIDE_INLINE bool begins_slice(int i) {
    return (int)WIDE_LANES == SLICE_LANES || i % SLICE_LANES == 0;
}

/* Fetches the fraction of `bytes` that goes with lanes from `i`, if one block's worth is `bytes`.
 */
WIDE_INLINE void prefetch_slice(const void *start, size_t bytes, int i) {
    if (begins_slice(i)) {
        const char *slice = (const char *)start + bytes / LOFX_BLOCK * (size_t)i;
        WIDE_UNROLL
        for (size_t at = 0; at < bytes / LOFX_BLOCK * SLICE_LANES; at += LOFX_CACHE_LINE) {
            LOFX_PREFETCH(slice + at);
        }
    }
}

/* Fetches the first `bytes` of the block to come, if there is one. It goes in address order, which
   the processor's own prefetcher can follow and run ahead of. */
WIDE_INLINE void prefetch_block(const lofx_block *next, size_t bytes, int i) {
    if (next) {
        prefetch_slice(next, bytes, i);
    }
}

/* Asks early for the memory that the next block's output will go to. */
WIDE_INLINE void prefetch_output(const void *output, size_t record_bytes, int i) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the end, as no pointer may */
    prefetch_slice((const void *)((uintptr_t)output + record_bytes * LOFX_BLOCK),
                   record_bytes * LOFX_BLOCK, i);
}

/* An ordinary store first reads its line into the cache, which for output that no cache can hold
   is half of its traffic. A streaming store does not. `to` and `bytes` must be whole lines, and
   finish_streaming() must follow. Only x86 has one here. */
#if defined(LOFX_WIDE_SSE2) || defined(LOFX_WIDE_AVX2)
enum { CAN_STREAM = true };

WIDE_INLINE void stream_lines(void *to, const void *from, size_t bytes) {
    WIDE_UNROLL
    for (size_t i = 0; i < bytes / sizeof(__m128i); i++) {
        _mm_stream_si128((__m128i *)to + i, _mm_loadu_si128((const __m128i *)from + i));
    }
}

WIDE_INLINE void finish_streaming(void) { _mm_sfence(); }
#else
enum { CAN_STREAM = false };

WIDE_INLINE void stream_lines(void *to, const void *from, size_t bytes) { memcpy(to, from, bytes); }
WIDE_INLINE void finish_streaming(void) {}
#endif

#endif
