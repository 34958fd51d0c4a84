/* Vectors, colours, result codes and the other small types that the whole API uses. */
#ifndef LOFX_BASE_H
#define LOFX_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LOFX_VERSION "0.2.0" /* The library's version, as "major.minor.patch". */

/* Gives a function C linkage, in both C and C++. */
#ifdef __cplusplus
#define LOFX_LINKAGE extern "C"
#else
#define LOFX_LINKAGE extern
#endif

/* Marks a public function, and exports it from a shared library. */
#if defined(LOFX_BUILDING_SHARED) && defined(_WIN32)
#define LOFX_API LOFX_LINKAGE __declspec(dllexport)
#elif defined(LOFX_BUILDING_SHARED)
#define LOFX_API LOFX_LINKAGE __attribute__((visibility("default")))
#else
#define LOFX_API LOFX_LINKAGE
#endif

/* The result of a call that can fail. After a failure, lofx_last_error() gives the reason. */
typedef enum lofx_result {
    LOFX_OK,                /* The call succeeded. */
    LOFX_ERROR_MEMORY,      /* The allocator returned NULL, or a draw list is full. */
    LOFX_ERROR_INVALID,     /* A description or a file's contents are wrong. */
    LOFX_ERROR_FILE,        /* A file cannot be read or written. */
    LOFX_ERROR_UNSUPPORTED, /* The processor or the renderer lacks a feature. */
} lofx_result;

/* A position or a direction in 3D. */
typedef struct lofx_vec3 {
    float x, y, z; /* The coordinates along each axis. */
} lofx_vec3;

/* A rotation, as a quaternion. {0, 0, 0, 1} is no rotation. */
typedef struct lofx_quat {
    float x, y, z, w; /* The axis times sin(angle / 2), and then cos(angle / 2). */
} lofx_quat;

/* A colour with straight (not premultiplied) alpha. Each channel runs from 0 to 1. */
typedef struct lofx_color {
    float r, g, b, a; /* Red, green, blue and opacity. */
} lofx_color;

/* A random number, picked uniformly between `min` and `max`. Make them equal for a constant. */
typedef struct lofx_range {
    float min, max; /* The two ends of the range. */
} lofx_range;

/* A rectangle. `x` and `y` are its top left corner. */
typedef struct lofx_rect {
    float x, y, width, height; /* In pixels or fractions, as the field that holds it says. */
} lofx_rect;

/* An axis-aligned bounding box. */
typedef struct lofx_box {
    lofx_vec3 min, max; /* The corners with the lowest and the highest coordinates. */
} lofx_box;

#endif
