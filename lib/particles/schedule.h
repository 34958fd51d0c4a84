/* When particles are born. Every birth has its own moment within the step, so the frame rate
   changes neither how many there are nor where they end up. */
#ifndef LOFX_PARTICLES_SCHEDULE_H
#define LOFX_PARTICLES_SCHEDULE_H

#include "particles/step.h"

void lofx_schedule_start(lofx_emitter_instance *em);

/* Draws this loop's rate and duration from the emitter as it is now. */
void lofx_schedule_fit(lofx_emitter_instance *em);

/* The same, and follows a change from `old` to the delay, the envelope, or whether it emits. */
void lofx_schedule_adapt(const lofx_effect_instance *instance, lofx_emitter_instance *em,
                         const lofx_emitter_desc *old);

/* Spawns all that is due in this step from the emitter at `index`. */
void lofx_schedule_run(lofx_step *step, int index);

#endif
