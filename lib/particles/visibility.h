/* Culling: whether any viewer can see an instance. */
#ifndef LOFX_PARTICLES_VISIBILITY_H
#define LOFX_PARTICLES_VISIBILITY_H

#include "particles/world.h"

/* Whether nothing of it can be seen by the end of a step of `dt`. */
bool lofx_instance_is_unseen(const lofx_world *world, lofx_effect_instance *instance, float dt);
void lofx_instance_update_bounds(const lofx_world *world, lofx_effect_instance *instance);
bool lofx_instance_is_in_view(const lofx_world *world, const lofx_effect_instance *instance,
                              const lofx_view *view);

#endif
