/* Swept trails: the surface that a blade, from an effect's position to its target, has just passed
   through. The emitter's particles are its keys, which are where the game put the blade. A key's
   position is the blade's base, its velocity is the way to the tip, and its seed is its strand. */
#ifndef LOFX_PARTICLES_SWEEP_H
#define LOFX_PARTICLES_SWEEP_H

#include "particles/spine.h"

/* Makes its keys older, and removes those that no longer show. */
void lofx_sweep_age(lofx_world *world, lofx_emitter_instance *em, float dt);

/* Gives each swept trail of an instance a key where the game has put the blade. */
void lofx_sweeps_record(lofx_world *world, const lofx_effect_instance *instance);

/* The same, for a blade that has jumped there and swept nothing on the way. */
void lofx_sweeps_jump(lofx_world *world, const lofx_effect_instance *instance);

void lofx_draw_sweep(lofx_strip_builder *builder);

/* Grows a box to hold all that it draws. */
void lofx_sweep_measure(const lofx_world *world, const lofx_effect_instance *instance,
                        const lofx_emitter_instance *em, lofx_box *box);

#endif
