/* The meshes that an emitter can name without a file. */
#ifndef LOFX_PARTICLES_BUILTIN_MESHES_H
#define LOFX_PARTICLES_BUILTIN_MESHES_H

#include "draw/model.h"

#include <lofx/effect.h>

/* Sets `*taken` to a new reference to `model`, or without one to the built-in mesh, or to NULL if
   there is neither. False if it runs out of memory. */
bool lofx_take_model(lofx_context *ctx, lofx_model **taken, lofx_model *model, lofx_mesh_type type);

#endif
