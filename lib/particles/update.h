/* Sleep: an instance that nobody sees skips steps, and catches up later. */
#ifndef LOFX_PARTICLES_UPDATE_H
#define LOFX_PARTICLES_UPDATE_H

#include "particles/world.h"

/* Takes the steps that it has slept through. Call it before changing what they depend on. */
void lofx_instance_wake(lofx_world *world, lofx_effect_instance *instance);

#endif
