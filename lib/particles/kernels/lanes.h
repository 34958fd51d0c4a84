/* One vector's worth of particles, and what several kernels ask about them. */
#ifndef LOFX_PARTICLES_KERNELS_LANES_H
#define LOFX_PARTICLES_KERNELS_LANES_H

#include "core/wide/ramp.h"
#include "particles/kernels.h"

/* For arrays on the stack: a vector that straddles two cache lines takes longer. */
#define LANES_ALIGNED _Alignas(sizeof(wf))

/* A macro, because C11 has no one pointer type for arrays of both const and plain floats. */
#define LOAD3(streams, i)                                                                          \
    ((w3){wf_load((streams)[0] + (i)), wf_load((streams)[1] + (i)), wf_load((streams)[2] + (i))})

WIDE_INLINE void store3(lofx_lanes *streams, int i, w3 value) {
    wf_store(streams[0] + i, value.x);
    wf_store(streams[1] + i, value.y);
    wf_store(streams[2] + i, value.z);
}

WIDE_INLINE void add3(lofx_lanes *sums, int i, w3 more) {
    store3(sums, i, w3_add(LOAD3(sums, i), more));
}

typedef struct particles {
    w3 position, velocity;
    wf age, inverse_life;
    wi seed;
} particles;

WIDE_INLINE particles load_particles(const lofx_block *block, int i) {
    return (particles){LOAD3(block->position, i), LOAD3(block->velocity, i),
                       wf_load(block->age + i), wf_load(block->inverse_life + i),
                       wi_load(block->seed + i)};
}

WIDE_INLINE void apply_drift(const lofx_drift *drift, particles *p) {
    p->position = w3_add(p->position,
                         w3_add_scaled(w3_set(drift->fallen), p->velocity, wf_set(drift->reach)));
    p->velocity = w3_add_scaled(w3_set(drift->gained), p->velocity, wf_set(drift->decay));
}

/* Where they are now, with any steps that their emitter has saved up. */
WIDE_INLINE w3 current_position(const lofx_drift *deferred, const lofx_block *block, int i) {
    particles p = load_particles(block, i);
    if (deferred) {
        apply_drift(deferred, &p);
    }
    return p.position;
}

/* Stores all that a step changes. */
WIDE_INLINE void store_motion(lofx_block *block, int i, const particles *p) {
    store3(block->position, i, p->position);
    store3(block->velocity, i, p->velocity);
    wf_store(block->age + i, p->age);
}

WIDE_INLINE uint64_t lane_bits(wi mask, int i) { return (uint64_t)wi_mask_bits(mask) << i; }

WIDE_INLINE uint64_t alive_bits(const particles *p, int i) {
    return lane_bits(wf_less(wf_mul(p->age, p->inverse_life), wf_set(1)), i);
}

WIDE_INLINE wf seed_random(wi seed, uint32_t name) { return wf_random(seed, random_stream(name)); }

WIDE_INLINE wf seed_random_in(lofx_range range, wi seed, uint32_t name) {
    return wf_random_in(range, seed, random_stream(name));
}

/* Out of line, for the features that few particles use. */
WIDE_SHARED wf sine_of(wf turns) { return wf_sin_turns(turns); }
WIDE_INLINE wf cosine_of(wf turns) { return sine_of(wf_offset(turns, 0.25f)); }

/* For a tracer, this is the time that it stays after arriving, which is never too short to see. */
WIDE_INLINE wf lifetime(const lofx_emitter *emitter, wi seed) {
    const float shortest = emitter->is_tracer ? 1e-3f : 1e-9f;
    return wf_max(seed_random_in(emitter->desc->lifetime, seed, RANDOM_LIFE), wf_set(shortest));
}

/* The age at which a tracer arrives: the part of its life that is not its lifetime. */
WIDE_SHARED wf flight_time(const lofx_emitter *emitter, const lofx_block *block, int i) {
    return wf_max(wf_sub(wf_reciprocal(wf_load(block->inverse_life + i)),
                         lifetime(emitter, wi_load(block->seed + i))),
                  wf_set(1e-7f));
}

#endif
