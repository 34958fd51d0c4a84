/* Choosing among the builds of a *.wide.c file, which is compiled once for each instruction set.
   Such a file defines `const TYPE LOFX_WIDE(name)`; its user writes LOFX_WIDE_DECLARE(TYPE, name)
   and LOFX_WIDE_PICK(simd, name). */
#ifndef LOFX_CORE_SIMD_H
#define LOFX_CORE_SIMD_H

#include <lofx/context.h>

#define LOFX_WIDE_DECLARE(type, name)                                                              \
    extern const type name##_scalar, name##_sse2, name##_avx2, name##_neon, name##_wasm

/* A context never holds instructions that the build lacks. */
#ifdef LOFX_HAS_SCALAR
#define LOFX_WIDE_OR_SCALAR(simd, name, vector)                                                    \
    ((simd) == LOFX_SIMD_SCALAR ? &name##_scalar : (vector))
#else
#define LOFX_WIDE_OR_SCALAR(simd, name, vector) ((void)(simd), (vector))
#endif

#if defined(LOFX_HAS_X86)
#define LOFX_WIDE_PICK(simd, name)                                                                 \
    LOFX_WIDE_OR_SCALAR(simd, name, (simd) == LOFX_SIMD_AVX2 ? &name##_avx2 : &name##_sse2)
#elif defined(LOFX_HAS_NEON)
#define LOFX_WIDE_PICK(simd, name) LOFX_WIDE_OR_SCALAR(simd, name, &name##_neon)
#elif defined(__wasm__)
#define LOFX_WIDE_PICK(simd, name) ((void)(simd), &name##_wasm)
#else
#define LOFX_WIDE_PICK(simd, name) ((void)(simd), &name##_scalar)
#endif

/* Starts loading a cache line that will be needed soon. Any address is harmless. */
#ifdef __GNUC__
#define LOFX_PREFETCH(address) __builtin_prefetch(address)
#else
#define LOFX_PREFETCH(address) ((void)(address))
#endif

/* In WebAssembly, the one build that is linked: see cmake/Wide.cmake. */
extern const lofx_simd lofx_linked_simd;

lofx_simd lofx_simd_fastest(void);

#endif
