/* The closed form of a steady pull against drag. */
#ifndef LOFX_PARTICLES_KERNELS_DRAG_H
#define LOFX_PARTICLES_KERNELS_DRAG_H

#include "particles/kernels/lanes.h"

typedef struct wide_terms {
    wf decay, reach, push;
} wide_terms;

/* decay = exp(-k t), reach = (1 - decay) / k and push = (t - reach) / k, without dividing by a k
   that may be 0: a series for a fraction of the time, then that step doubled back up to it all.
   `largest` bounds k t. */
WIDE_INLINE wide_terms solve_drag(wf k, wf t, float largest) {
    int doublings = 0;
    while (largest > 0.25f) {
        largest /= 2;
        t = wf_scale(t, 0.5f);
        doublings++;
    }
    const wf z = wf_mul(k, t);
    wf series = wf_set(1.0f / 5040);
    static const float coefficients[] = {1.0f / 720, 1.0f / 120, 1.0f / 24, 1.0f / 6, 1.0f / 2};
    WIDE_UNROLL
    for (int i = 0; i < LOFX_COUNT(coefficients); i++) {
        series = wf_sub(wf_set(coefficients[i]), wf_mul(z, series));
    }
    const wf mean_decay = wf_complement(wf_mul(z, series));
    wide_terms terms = {wf_complement(wf_mul(z, mean_decay)), wf_mul(mean_decay, t),
                        wf_mul(series, wf_mul(t, t))};
    for (; doublings > 0; doublings--) {
        terms = (wide_terms){wf_flush(wf_mul(terms.decay, terms.decay)),
                             wf_mul_add(terms.reach, terms.decay, terms.reach),
                             wf_mul_add(terms.reach, terms.reach, wf_scale(terms.push, 2))};
    }
    return terms;
}

static inline lofx_drag_terms drag_terms(float drag, float dt) {
    const wide_terms terms = solve_drag(wf_set(drag), wf_set(dt), drag * dt);
    float lanes[3][WIDE_LANES];
    wf_store(lanes[0], terms.decay);
    wf_store(lanes[1], terms.reach);
    wf_store(lanes[2], terms.push);
    return (lofx_drag_terms){lanes[0][0], lanes[1][0], lanes[2][0]};
}

#endif
