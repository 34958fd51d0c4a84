/* One vector's worth of particles, and what several kernels ask about them. */
#ifndef LOFX_PARTICLES_KERNELS_LANES_H
#define LOFX_PARTICLES_KERNELS_LANES_H

#include "core/wide/ramp.h"
#include "particles/kernels.h"

/* A macro, because C11 has no one pointer type for arrays of both const and plain floats. */
#define LOAD3(streams, i)                                                                          \
    ((w3){wf_load((streams)[0] + (i)), wf_load((streams)[1] + (i)), wf_load((streams)[2] + (i))})

WIDE_INLINE void store3(float (*streams)[LOFX_BLOCK], int i, w3 value) {
    wf_store(streams[0] + i, value.x);
    wf_store(streams[1] + i, value.y);
    wf_store(streams[2] + i, value.z);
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

/* As they are now, with any steps that their emitter has saved up. */
WIDE_INLINE particles load_current(const lofx_look *look, const lofx_block *block, int i) {
    particles p = load_particles(block, i);
    if (look->owed) {
        apply_drift(look->owed, &p);
    }
    return p;
}

/* Stores all that a step changes. */
WIDE_INLINE void store_motion(lofx_block *block, int i, const particles *p) {
    store3(block->position, i, p->position);
    store3(block->velocity, i, p->velocity);
    wf_store(block->age + i, p->age);
}

WIDE_INLINE uint64_t lane_bits(wi mask, int i) { return (uint64_t)wi_mask_bits(mask) << i; }

/* Fetches the share of `bytes` that goes with lanes from `i`, if one block's worth is `bytes`. A
   chain jumps about in memory, so the processor cannot guess what comes next. */
WIDE_INLINE void prefetch_share(const void *start, size_t bytes, int i) {
    const int group = 8; /* lanes: the widest vector */
    if (WIDE_LANES == group || i % group == 0) {
        const char *share = (const char *)start + bytes / LOFX_BLOCK * (size_t)i;
        for (size_t at = 0; at < bytes / LOFX_BLOCK * (size_t)group; at += LOFX_CACHE_LINE) {
            LOFX_PREFETCH(share + at);
        }
    }
}

WIDE_INLINE wf draw(wi seed, uint32_t name) { return wf_random(seed, random_stream(name)); }

WIDE_INLINE wf draw_in(lofx_range range, wi seed, uint32_t name) {
    return wf_random_in(range, seed, random_stream(name));
}

/* For a tracer, this is the time that it stays after arriving, which is never too short to see. */
WIDE_INLINE wf lifetime(const lofx_emitter *emitter, wi seed) {
    const float shortest = emitter->is_tracer ? 1e-3f : 1e-9f;
    return wf_max(draw_in(emitter->desc->lifetime, seed, RANDOM_LIFE), wf_set(shortest));
}

/* The age at which a tracer arrives: the part of its life that is not its lifetime. */
WIDE_INLINE wf flight_time(const lofx_emitter *emitter, const particles *p) {
    return wf_max(wf_sub(wf_reciprocal(p->inverse_life), lifetime(emitter, p->seed)),
                  wf_set(1e-7f));
}

/* Moves each position by whole sides into the volume round `center`. A side of 0 does not wrap. */
WIDE_INLINE w3 wrap(w3 position, lofx_vec3 center, lofx_vec3 sides) {
    const lofx_vec3 inverse = {sides.x > 0 ? 1 / sides.x : 0, sides.y > 0 ? 1 / sides.y : 0,
                               sides.z > 0 ? 1 / sides.z : 0};
    const w3 laps = w3_mul(w3_sub(position, w3_set(center)), w3_set(inverse));
    return w3_sub(position, w3_mul((w3){wf_round(laps.x), wf_round(laps.y), wf_round(laps.z)},
                                   w3_set(sides)));
}

#endif
