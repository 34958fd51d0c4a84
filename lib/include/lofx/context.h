/* The context owns memory, textures and effects. Use it, and all made from it, on one thread at a
   time. */
#ifndef LOFX_CONTEXT_H
#define LOFX_CONTEXT_H

#include <lofx/base.h>

typedef struct lofx_context lofx_context;

/* Vector instructions. All of them give the same bits; they differ only in speed. */
typedef enum lofx_simd {
    LOFX_SIMD_AUTO,
    LOFX_SIMD_SCALAR,
    LOFX_SIMD_SSE2,
    LOFX_SIMD_AVX2,
    LOFX_SIMD_NEON,
    LOFX_SIMD_WASM, /* WebAssembly SIMD, in a program that links lofx::wasm_simd */
} lofx_simd;

typedef struct lofx_context_desc {
    void *(*allocate)(void *user, size_t size);   /* may return NULL; any alignment will do */
    void (*release)(void *user, void *memory);    /* with neither, malloc and free are used */
    void (*log)(void *user, const char *message); /* optional: hears errors and warnings */
    void *user;
    lofx_simd simd;
} lofx_context_desc;

/* malloc, free, no log and the fastest vector instructions. */
LOFX_API lofx_context_desc lofx_context_defaults(void);

/* A NULL `desc` means the defaults. On failure, tells the log why and returns NULL. */
LOFX_API lofx_context *lofx_context_create(const lofx_context_desc *desc);

/* Frees the context and all that was made from it. Every destroy function accepts NULL. */
LOFX_API void lofx_context_destroy(lofx_context *ctx);

/* The code and the message of the latest failure, such as a create function that gave NULL. */
LOFX_API lofx_result lofx_last_result(const lofx_context *ctx);
LOFX_API const char *lofx_last_error(const lofx_context *ctx);

/* For a kind of the game's own: records and logs the cause of a failure, and returns `result`. */
LOFX_API lofx_result lofx_set_error(lofx_context *ctx, lofx_result result, const char *message);

/* The instructions in use: never LOFX_SIMD_AUTO. */
LOFX_API lofx_simd lofx_context_get_simd(const lofx_context *ctx);

/* Whether both this build and this processor have `simd`. Where every processor has vectors, only
   a build with LOFX_SCALAR has LOFX_SIMD_SCALAR. */
LOFX_API bool lofx_simd_is_available(lofx_simd simd);

/* "auto", "scalar", "sse2", "avx2", "neon" or "wasm"; NULL for any other value. */
LOFX_API const char *lofx_simd_name(lofx_simd simd);

#endif
