/* The surfaces that resting particles lie on. A particle has no room to remember its own, so it is
   looked up again whenever it is drawn. */
#ifndef LOFX_PARTICLES_RESTING_H
#define LOFX_PARTICLES_RESTING_H

#include "particles/world.h"

/* For each of the `lanes`, the normal of the surface that it touches, or else the world's up. */
void lofx_find_resting_normals(const lofx_draw_item *item, uint64_t lanes, int count,
                               const lofx_sprite_data *d, lofx_vec3 normals[LOFX_BLOCK]);

#endif
