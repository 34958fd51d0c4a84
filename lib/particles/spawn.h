/* Spawns particles and fires their triggers. The two are recursive: a birth can fire a trigger,
   which spawns in a sub-emitter. */
#ifndef LOFX_PARTICLES_SPAWN_H
#define LOFX_PARTICLES_SPAWN_H

#include "core/random.h"
#include "particles/step.h"

static inline double random_count(lofx_range range, float rate, uint32_t seed, uint32_t index) {
    const float choices = range.max - range.min + 1;
    const float count = f_min(range.min + floorf(choices * random_unit(seed, index)), range.max);
    return floor((double)count * (double)rate + 0.5);
}

/* Spawns in the emitter at `index`. The caller sets the times and the path in `births`. */
void lofx_spawn(lofx_step *step, int index, lofx_births births, double count);

/* Fires the triggers of a block that has just moved, for its hits, arrivals and deaths. */
void lofx_trigger_hits_and_deaths(lofx_step *step, int index, const lofx_block *block,
                                  const lofx_move_result *result);

#endif
