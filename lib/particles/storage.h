/* The arrays that a world's description sizes. */
#ifndef LOFX_PARTICLES_STORAGE_H
#define LOFX_PARTICLES_STORAGE_H

#include "particles/world.h"

lofx_result lofx_storage_check(lofx_context *ctx, const lofx_world_desc *desc);

/* Grows them to the sizes in `desc`, none of which is less than the world's. A new world's are 0.
   False, and nothing changes, if there is no memory. */
bool lofx_storage_grow(lofx_world *world, const lofx_world_desc *desc);
void lofx_storage_free(const lofx_world *world);

#endif
