/* What a draw list does not say of its programs: how long they are, and where they put vertices. */
#ifndef VIEWER_COST_SHADERS_H
#define VIEWER_COST_SHADERS_H

#include "cost/figures.h"

#include <lofx/draw.h>

/* Instructions for each pixel. NULL is the plain program, which fetches one texel. */
double shader_length(const lofx_program *program, cost_device device);

/* How a program lays a mesh on a plane. All NULL if it does not. */
typedef struct flattening {
    const float *to_plane, *light, *ceiling;
    bool is_water; /* whose mesh keeps its depth in y, and lies at 0 */
} flattening;

flattening shader_flattening(const lofx_shading *shading);

/* What the vertex shader gives to the command's transform. */
lofx_vec3 shader_place(const flattening *how, const lofx_vertex *vertex);

#endif
