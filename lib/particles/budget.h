/* Level of detail, and the caps on particles and fill. */
#ifndef LOFX_PARTICLES_BUDGET_H
#define LOFX_PARTICLES_BUDGET_H

#include "particles/world.h"

/* What makes up for the particles that an emitter leaves out. */
typedef struct lofx_boost {
    float size, opacity;
} lofx_boost;

void lofx_budget_limit_particles(lofx_world *world);

/* The fraction of an emitter's births that quality and distance leave. */
float lofx_emitter_detail(const lofx_world *world, const lofx_effect_instance *instance,
                          const lofx_emitter *emitter);

/* Opacity costs no fill, so it takes up to half of the load, and size takes the rest. */
static inline lofx_boost detail_boost(const lofx_emitter_instance *em) {
    if (em->detail == 1 || em->emitter->is_pixel_art) {
        return (lofx_boost){1, 1};
    }
    const float opacity = f_min(1 / sqrtf(em->detail), 1 / em->emitter->peak_opacity);
    return (lofx_boost){1 / sqrtf(em->detail * opacity), opacity};
}

/* Call it after the particles have moved on by `dt`. */
void lofx_budget_limit_fill(lofx_world *world, float dt);

#endif
