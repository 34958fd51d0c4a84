/* Small value types that the whole interface shares. */
#ifndef LOFX_BASE_H
#define LOFX_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LOFX_VERSION "0.1.0"

#ifdef __cplusplus
#define LOFX_LINKAGE extern "C"
#else
#define LOFX_LINKAGE extern
#endif

#if defined(LOFX_BUILDING_SHARED) && defined(_WIN32)
#define LOFX_API LOFX_LINKAGE __declspec(dllexport)
#elif defined(LOFX_BUILDING_SHARED)
#define LOFX_API LOFX_LINKAGE __attribute__((visibility("default")))
#else
#define LOFX_API LOFX_LINKAGE
#endif

/* What a call that can fail returns. lofx_last_error() then names the cause. */
typedef enum lofx_result {
    LOFX_OK,
    LOFX_ERROR_MEMORY,      /* the allocator refused, or a draw list is full */
    LOFX_ERROR_INVALID,     /* a description or a file's contents are wrong */
    LOFX_ERROR_FILE,        /* a file cannot be read or written */
    LOFX_ERROR_UNSUPPORTED, /* the processor or the renderer lacks something */
} lofx_result;

typedef struct lofx_vec3 {
    float x, y, z;
} lofx_vec3;

/* A rotation. {0, 0, 0, 1} is none. */
typedef struct lofx_quat {
    float x, y, z, w;
} lofx_quat;

/* Channels run from 0 to 1, and are not multiplied by alpha. */
typedef struct lofx_color {
    float r, g, b, a;
} lofx_color;

/* A uniform draw between two numbers. Equal ends make a constant. */
typedef struct lofx_range {
    float min, max;
} lofx_range;

/* Measured from the top left corner. */
typedef struct lofx_rect {
    float x, y, width, height;
} lofx_rect;

typedef struct lofx_box {
    lofx_vec3 min, max;
} lofx_box;

#endif
