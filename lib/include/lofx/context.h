/* The context, which owns all of lofx's memory, textures and effects, and reports its errors. Use a
   context, and everything created from it, on only one thread at a time. */
#ifndef LOFX_CONTEXT_H
#define LOFX_CONTEXT_H

#include <lofx/base.h>

/* The root object. Create one first, and pass it to the other `_create` functions. */
typedef struct lofx_context lofx_context;

/* A SIMD instruction set. They all give bit-identical results, and differ only in speed. */
typedef enum lofx_simd {
    LOFX_SIMD_AUTO,   /* The fastest that is available. */
    LOFX_SIMD_SCALAR, /* Plain C, with no SIMD. */
    LOFX_SIMD_SSE2,   /* Four floats at a time, on x86. */
    LOFX_SIMD_AVX2,   /* Eight floats at a time, on newer x86. */
    LOFX_SIMD_NEON,   /* Four floats at a time, on ARM. */
    LOFX_SIMD_WASM,   /* WebAssembly SIMD, in a program that links lofx::wasm_simd. */
} lofx_simd;

/* The settings of a context. */
typedef struct lofx_context_desc {
    /* A custom allocator. It may return NULL, and any alignment will do. */
    void *(*allocate)(void *user, size_t size);
    /* Frees what `allocate` returned. If both are NULL, lofx uses malloc and free. */
    void (*release)(void *user, void *memory);
    /* An optional callback that receives every error and warning. Set it while you develop. */
    void (*log)(void *user, const char *message);
    void *user;     /* Passed to the three callbacks. */
    lofx_simd simd; /* The instruction set to use. */
} lofx_context_desc;

/* Returns the default settings: malloc and free, no log, and the fastest instruction set. */
LOFX_API lofx_context_desc lofx_context_defaults(void);

/* Creates a context. A NULL `desc` means the defaults. On failure, it logs the reason and returns
   NULL. */
LOFX_API lofx_context *lofx_context_create(const lofx_context_desc *desc);

/* Frees the context and everything that was created from it. Like every `_destroy` function, it
   accepts NULL. */
LOFX_API void lofx_context_destroy(lofx_context *ctx);

/* Returns the error code of the most recent failure. */
LOFX_API lofx_result lofx_last_result(const lofx_context *ctx);

/* Returns the message of the most recent failure, such as why a `_create` function returned
   NULL. */
LOFX_API const char *lofx_last_error(const lofx_context *ctx);

/* Reports a failure from a custom kind. It stores and logs the message, and returns `result`. */
LOFX_API lofx_result lofx_set_error(lofx_context *ctx, lofx_result result, const char *message);

/* Returns the instruction set that is in use. It is never LOFX_SIMD_AUTO. */
LOFX_API lofx_simd lofx_context_get_simd(const lofx_context *ctx);

/* Returns whether both this build and this processor support `simd`. On platforms where every
   processor has SIMD, LOFX_SIMD_SCALAR is available only in a build with LOFX_SCALAR. */
LOFX_API bool lofx_simd_is_available(lofx_simd simd);

/* Returns "auto", "scalar", "sse2", "avx2", "neon" or "wasm", or NULL for any other value. */
LOFX_API const char *lofx_simd_name(lofx_simd simd);

#endif
