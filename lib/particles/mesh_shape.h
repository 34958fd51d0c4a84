/* Spawning on the surface of a mesh. */
#ifndef LOFX_PARTICLES_MESH_SHAPE_H
#define LOFX_PARTICLES_MESH_SHAPE_H

#include "draw/model.h"

typedef struct lofx_surface_point {
    lofx_vec3 position, normal; /* the normal is of unit length, or zero */
} lofx_surface_point;

/* The point that three numbers from 0 to 1 pick on a model that is scaled by `size`. Evenly spread
   numbers give points that are evenly spread by area. `seed` gives more, where it is stretched. */
lofx_surface_point lofx_point_on_model(const lofx_model *model, lofx_vec3 size, lofx_vec3 numbers,
                                       uint32_t seed);

#endif
