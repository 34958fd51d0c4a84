/* A sprite that friction has brought to rest keeps its angle. That is the one thing about a
   particle that its age and seed cannot tell, and a tenth word would slow every emitter. So an
   emitter that `can_settle` gives up the last bits of `inverse_life` for it, which changes a life
   by 0.03% at most. They are 0 while it spins, and then hold the angle to a fifth of a degree.
   One that tumbles has several angles, so they hold the part of its life that had passed. */
#ifndef LOFX_PARTICLES_KERNELS_SETTLE_H
#define LOFX_PARTICLES_KERNELS_SETTLE_H

#include "particles/kernels/lanes.h"

enum { SETTLED_BITS = 2047, SETTLED_ANGLES = SETTLED_BITS - 1 };

WIDE_INLINE wf settled_code(wf inverse_life) {
    return wf_from_int(wi_and(wf_bits(inverse_life), wi_set(SETTLED_BITS)));
}

static inline void start_spinning(lofx_block *block, int count) {
    WIDE_EACH (i, count) {
        wf_store(block->inverse_life + i,
                 wf_keep(wi_set(~(uint32_t)SETTLED_BITS), wf_load(block->inverse_life + i)));
    }
}

/* Stops the `lanes` that still spin, as they were `ago` seconds earlier. */
static inline void settle(const lofx_emitter *emitter, lofx_block *block, int i, wi lanes, wf ago) {
    const particles p = load_particles(block, i);
    lanes = wi_and(lanes, wf_less(settled_code(p.inverse_life), wf_set(1)));
    if (wi_mask_bits(lanes)) {
        const wf area =
            ramp_area(&emitter->spin, wf_mul(wf_sub(p.age, ago), p.inverse_life), p.seed);
        const wf turns = wf_scale(wf_mul(area, wf_reciprocal(p.inverse_life)), 1.0f / 360);
        /* Rounding the time up keeps it from jumping back. */
        const wf lived =
            wf_offset(wf_mul(wf_sub(p.age, ago), p.inverse_life), 0.5f / SETTLED_ANGLES);
        const wf fraction = wf_saturate(emitter->tumbles ? lived : wf_sub(turns, wf_floor(turns)));
        const wi code = wf_round_to_low_bits(wf_offset(wf_scale(fraction, SETTLED_ANGLES), 1));
        const wi bits = wi_and(lanes, wi_and(code, wi_set(SETTLED_BITS)));
        wf_store(block->inverse_life + i, wf_from_bits(wi_or(wf_bits(p.inverse_life), bits)));
    }
}

/* The age at which a tumbling particle came to rest. For any other, it is its age. */
WIDE_INLINE wf turning_age(const lofx_emitter *emitter, const particles *p) {
    if (!emitter->tumbles || !emitter->can_settle) {
        return p->age;
    }
    const wf code = settled_code(p->inverse_life);
    const wf stopped = wf_mul(wf_scale(wf_offset(code, -1), 1.0f / SETTLED_ANGLES),
                              wf_reciprocal(p->inverse_life));
    return wf_select(wf_less(code, wf_set(1)), p->age, wf_min(stopped, p->age));
}

/* The degrees that each has spun, given those that it would have if nothing had stopped it. */
WIDE_INLINE wf unless_settled(wf inverse_life, wf degrees) {
    const wf code = settled_code(inverse_life);
    return wf_select(wf_less(code, wf_set(1)), degrees,
                     wf_scale(wf_offset(code, -1), 360.0f / SETTLED_ANGLES));
}

#endif
