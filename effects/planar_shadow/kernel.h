/* What the vector kernel is given. */
#ifndef LOFX_PLANAR_SHADOW_KERNEL_H
#define LOFX_PLANAR_SHADOW_KERNEL_H

#include "core/simd.h"
#include "draw/fog_planes.h"

#include <lofx/draw.h>

/* A flattened vertex is (u, v, layer). The layer moves its depth alone. */
enum { LOFX_COLOR_LAYER = 1, LOFX_DEPTH_LAYER = 2 };

/* In the order of the program's uniforms. */
typedef struct lofx_flattening {
    lofx_linear u, v, height; /* of a point of the mesh: along the plane, and above it */
    lofx_vec3 light;          /* in the same terms */
    float nearness;           /* 1 for a point light, and 0 for a direction */
    float ceiling;            /* heights stop just short of a point light's */
} lofx_flattening;

typedef struct lofx_flattening_kernel {
    /* `positions` has `count` x, then as many y and z. Writes both copies of each. */
    void (*run)(const lofx_flattening *f, const float *positions, size_t count, lofx_rgba8 color,
                lofx_vertex *vertices);
} lofx_flattening_kernel;

LOFX_WIDE_DECLARE(lofx_flattening_kernel, lofx_planar_shadow_kernel);

#endif
