/* What the vector kernel is given. */
#ifndef LOFX_HEMISPHERE_KERNEL_H
#define LOFX_HEMISPHERE_KERNEL_H

#include "core/simd.h"

#include <lofx/draw.h>

/* Eight vertices, with each component side by side. */
enum { LOFX_LIT_BLOCK = 8 };
typedef struct lofx_lit_block {
    float position[3][LOFX_LIT_BLOCK];
    float normal[3][LOFX_LIT_BLOCK]; /* of unit length */
    float albedo[3][LOFX_LIT_BLOCK]; /* less occlusion, from 0 to 255 */
} lofx_lit_block;

/* All that a vertex's result depends on, in the order of the program's uniforms. */
typedef struct lofx_lighting {
    lofx_vec3 normal_matrix[3]; /* columns */
    lofx_vec3 wave;             /* turns for each unit of position */
    float phase;                /* in turns */
    float amplitude;
    lofx_vec3 up, sky, ground; /* the colours are multiplied by the mesh's albedo */
} lofx_lighting;

typedef struct lofx_lighting_kernel {
    void (*run)(const lofx_lighting *lighting, const lofx_lit_block *blocks, size_t block_count,
                lofx_vertex *vertices);
} lofx_lighting_kernel;

LOFX_WIDE_DECLARE(lofx_lighting_kernel, lofx_hemisphere_kernel);

#endif
