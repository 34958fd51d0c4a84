/* Rewrites what live particles store of their emitter's description, after that has changed. */
#ifndef LOFX_PARTICLES_KERNELS_ADAPT_H
#define LOFX_PARTICLES_KERNELS_ADAPT_H

#include "particles/kernels/settle.h"
#include "particles/kernels/spawn.h"

/* Adds an emitter's orbit and course to positions and velocities. A `sign` of -1 takes them out. */
static inline void add_script(const lofx_emitter_change *change, const lofx_emitter *emitter,
                              float sign, lofx_block *block, int count) {
    if (has_script(emitter) && !emitter->is_tracer) {
        const lofx_births frame = {.emitter = emitter,
                                   .orientation = change->orientation,
                                   .scale = sign * change->scale,
                                   .mirror = change->mirror};
        begin_script((new_block){&frame, block, count, NULL});
        flush3(block->position, count);
        flush3(block->velocity, count);
    }
}

/* A tracer's flight is its life less its lifetime, so a new lifetime needs a new life. Rounding
   must not take it across its arrival, or it would hit twice, or never. Any other particle that
   becomes a tracer has arrived. */
static inline void keep_flight_times(const lofx_emitter_change *change, lofx_block *block,
                                     int count) {
    WIDE_EACH (i, count) {
        const particles p = load_particles(block, i);
        const wf before = change->old->is_tracer ? flight_time(change->old, block, i) : wf_set(0);
        const wf life = wf_add(before, lifetime(change->now, p.seed));
        wf_store(block->inverse_life + i, wf_reciprocal(life));
        const wf flight = flight_time(change->now, block, i);
        wf_store(block->age + i,
                 wf_select(wf_less(p.age, before), wf_min(p.age, wf_scale(flight, 0.999999f)),
                           wf_max(wf_min(p.age, life), flight)));
    }
}

/* A tracer that has arrived keeps its velocity, for its streak. Another particle would fly on. */
static inline void halt_arrivals(const lofx_emitter *tracer, lofx_block *block, int count) {
    WIDE_EACH (i, count) {
        const wi flies = wf_less(wf_load(block->age + i), flight_time(tracer, block, i));
        store3(block->velocity, i,
               w3_select(flies, LOAD3(block->velocity, i), w3_set(v3(0, 0, 0))));
    }
}

static inline void adapt(const lofx_emitter_change *change, lofx_block *block, int count) {
    const lofx_emitter *old = change->old;
    const lofx_emitter *now = change->now;
    if (change->script_differs) {
        add_script(change, old, -1, block, count);
    }
    if (change->retimes_tracers) {
        keep_flight_times(change, block, count);
    }
    if (old->is_tracer && !now->is_tracer) {
        halt_arrivals(old, block, count);
    }
    if (change->script_differs) {
        add_script(change, now, 1, block, count);
    }
    if (now->can_settle && (!old->can_settle || old->tumbles != now->tumbles ||
                            old->desc->collision.response != now->desc->collision.response)) {
        start_spinning(block, count);
    }
}

#endif
