/* Brings a playing emitter into line with a description that has changed. */
#ifndef LOFX_PARTICLES_ADAPT_H
#define LOFX_PARTICLES_ADAPT_H

#include "particles/world.h"

/* Makes it safe to step, whatever its emitter was before. If it is safe, no bit changes. */
void lofx_emitter_instance_fit(lofx_world *world, lofx_emitter_instance *em);

/* The same, and takes what is left of `old` out of its particles and its schedule. */
void lofx_emitter_instance_adapt(lofx_world *world, const lofx_effect_instance *instance,
                                 lofx_emitter_instance *em, const lofx_emitter *old);

#endif
