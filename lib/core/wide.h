/* Wide floats: WIDE_LANES numbers at a time, for *.wide.c files (see simd.h).

   wf is floats, wi is 32-bit integers, and a mask is a wi with every bit of a lane set or clear.
   Each instruction set supplies the same few operations, all of which round alike. The rest is
   built from those, so every set gives the same bits: there is no estimate
   instruction here. ARMv7 turns denormal numbers into zero where the others keep them,
   so pass any state that can decay through wf_flush(). */
#ifndef LOFX_CORE_WIDE_H
#define LOFX_CORE_WIDE_H

#include <lofx/base.h>

#include <math.h>
#include <string.h>

/* WIDE_SHARED is for what is too big to copy into each caller. WIDE_UNROLL goes before a short loop
   over vectors that must stay in registers. */
#ifdef _MSC_VER
#define WIDE_INLINE static __forceinline
#define WIDE_SHARED static __declspec(noinline)
#define WIDE_UNROLL
#else
#define WIDE_INLINE static inline __attribute__((always_inline))
#define WIDE_SHARED static __attribute__((noinline, unused))
#define WIDE_UNROLL _Pragma("GCC unroll 8")
#endif

#if defined(LOFX_WIDE_AVX2)
#include "core/wide/avx2.h"
#elif defined(LOFX_WIDE_SSE2)
#include "core/wide/sse2.h"
#elif defined(LOFX_WIDE_NEON)
#include "core/wide/neon.h"
#elif defined(LOFX_WIDE_WASM)
#include "core/wide/wasm.h"
#else
#include "core/wide/scalar.h"
#endif

/* Runs what follows for each vector of `count` lanes, rounded up. There is at least one. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is being declared */
#define WIDE_EACH(i, count) for (int i = 0; (i) < ((count) > 1 ? (count) : 1); (i) += WIDE_LANES)

#include "core/wide/maths.h"
#include "core/wide/vector.h"

#endif
