/* Flat and axis sprites that a hit spawns stand on the surface that was hit. A particle has no room
   for its normal, so that takes most of the seed, and a low bit of `inverse_life` says that it is
   there. An emitter pays for this only from its first hit on a surface that is not its floor. */
#ifndef LOFX_PARTICLES_SURFACE_H
#define LOFX_PARTICLES_SURFACE_H

#include "particles/world.h"

/* The orientation of an emitter's sprites that have no normal of their own. */
lofx_quat lofx_floor_orientation(const lofx_world *world, const lofx_effect_instance *instance,
                                 const lofx_emitter *emitter);

/* Readies an emitter for particles that a hit on a surface spawns. Returns its `normal`
   packed, or 0 if that is their floor. */
uint32_t lofx_surface_pack(const lofx_world *world, const lofx_effect_instance *instance,
                           lofx_emitter_instance *em, lofx_vec3 normal);

void lofx_surface_put_in_seeds(const lofx_births *births, lofx_block *block, int count);
void lofx_surface_mark(lofx_block *block, int count, bool has_normal);

/* Turns the axes of each sprite from its emitter's floor to its own surface. `right` may be NULL.
 */
void lofx_surface_turn_axes(const lofx_draw_item *item, const lofx_block *block, int count,
                            lofx_lanes *right, lofx_lanes *up);

#endif
