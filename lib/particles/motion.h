/* Takes an emitter's forces and colliders from the effect's own axes to the world's. */
#ifndef LOFX_PARTICLES_MOTION_H
#define LOFX_PARTICLES_MOTION_H

#include "particles/step.h"

/* Works out an emitter's step in world terms. */
void lofx_motion_prepare(lofx_motion *motion, lofx_step *step, const lofx_emitter *emitter);
void lofx_ballistics_prepare(lofx_step *step, const lofx_emitter *emitter);

static inline const lofx_ballistics *step_ballistics(lofx_step *step, const lofx_emitter *emitter) {
    const lofx_ballistics *latest = &step->ballistics;
    if (latest->emitter != emitter || latest->dt != step->dt ||
        latest->scale != step->instance->scale ||
        !v3_equal(latest->mirror, step->instance->mirror)) {
        lofx_ballistics_prepare(step, emitter);
    }
    return latest;
}

/* For a motion in a level: lets resting particles lie, if all that holds them is as it was. */
void lofx_motion_allow_rest(lofx_motion *motion, lofx_emitter_instance *em);

#endif
