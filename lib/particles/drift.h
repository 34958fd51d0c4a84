/* Under gravity and drag alone, every particle of an emitter takes the same step, and many such
   steps add up to one of the same form. So an emitter may save its steps up instead of rewriting
   every particle every frame: whatever reads a particle applies the deferred steps as it loads it.
 */
#ifndef LOFX_PARTICLES_DRIFT_H
#define LOFX_PARTICLES_DRIFT_H

#include "core/vector.h"

/* x' = x + reach v + fallen, and v' = decay v + gained. */
typedef struct lofx_drift {
    float decay, reach;
    lofx_vec3 gained, fallen;
} lofx_drift;

static inline lofx_drift drift_then(const lofx_drift *a, const lofx_drift *b) {
    return (lofx_drift){
        .decay = a->decay * b->decay,
        .reach = a->reach + a->decay * b->reach,
        .gained = v3_flush(v3_add_scaled(b->gained, a->gained, b->decay)),
        .fallen = v3_flush(v3_add_scaled(v3_add(a->fallen, b->fallen), a->gained, b->reach))};
}

static inline lofx_drift drift_undone(const lofx_drift *d) {
    const lofx_vec3 gained = v3_scale(d->gained, -1 / d->decay);
    return (lofx_drift){.decay = 1 / d->decay,
                        .reach = -d->reach / d->decay,
                        .gained = gained,
                        .fallen = v3_flush(v3_sub(v3_scale(gained, -d->reach), d->fallen))};
}

#endif
