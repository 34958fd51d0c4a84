/* A step in time. Gravity and drag follow their closed form, so no frame rate changes them. */
#ifndef LOFX_PARTICLES_KERNELS_MOVE_H
#define LOFX_PARTICLES_KERNELS_MOVE_H

#include "particles/kernels/collide.h"
#include "particles/kernels/forces.h"
#include "particles/kernels/script.h"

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

WIDE_INLINE uint64_t alive_bits(const particles *p, int i) {
    return lane_bits(wf_less(wf_mul(p->age, p->inverse_life), wf_set(1)), i);
}

static inline uint64_t grow_older(lofx_block *block, int count, float dt, const lofx_block *next) {
    uint64_t alive = 0;
    for (int i = 0; i < count; i += WIDE_LANES) {
        prefetch_share(next->age, sizeof next->age + sizeof next->inverse_life, i);
        particles p = load_particles(block, i);
        p.age = wf_offset(p.age, dt);
        wf_store(block->age + i, p.age);
        alive |= alive_bits(&p, i);
    }
    return ~alive & first_lanes(count);
}

static inline void drift_block(lofx_block *block, int count, const lofx_drift *drift) {
    for (int i = 0; i < count; i += WIDE_LANES) {
        particles p = load_particles(block, i);
        apply_drift(drift, &p);
        store_motion(block, i, &p);
    }
}

/* Each of these returns the lanes that are still alive. */
static inline uint64_t move_ballistic(const lofx_motion *motion, lofx_block *block, int count,
                                      const lofx_block *next) {
    const lofx_drift drift = motion->drift; /* a copy, which no store can alias */
    const wf dt = wf_set(motion->dt);
    uint64_t alive = 0;
    for (int i = 0; i < count; i += WIDE_LANES) {
        prefetch_share(next, offsetof(lofx_block, seed), i);
        particles p = load_particles(block, i);
        apply_drift(&drift, &p);
        p.age = wf_add(p.age, dt);
        store_motion(block, i, &p);
        alive |= alive_bits(&p, i);
    }
    return alive;
}

/* The other forces are held steady through the step. */
static inline uint64_t move_freely(const lofx_motion *motion, lofx_block *block, int count,
                                   const float *times, const lofx_block *next) {
    const lofx_emitter *emitter = motion->emitter;
    const lofx_range drags = emitter->desc->drag;
    uint64_t alive = 0;
    for (int i = 0; i < count; i += WIDE_LANES) {
        prefetch_share(next, sizeof *next, i);
        particles p = load_particles(block, i);
        const wf dt = times ? wf_load(times + i) : wf_set(motion->dt);
        const wf drag = draw_in(drags, p.seed, RANDOM_DRAG);
        wide_terms terms = {wf_set(motion->terms.decay), wf_set(motion->terms.reach),
                            wf_set(motion->terms.push)};
        if (times || drags.min != drags.max) {
            terms = solve_drag(drag, dt, drags.max * motion->dt);
        }
        w3 pull = w3_add_scaled(w3_set(motion->gravity), w3_set(motion->wind), drag);
        if (emitter->has_forces) {
            pull = w3_add_scaled(pull, forces(motion, &p), wf_set(motion->scale));
        }
        w3 step = w3_add_scaled(w3_scale(p.velocity, terms.reach), pull, terms.push);
        w3 velocity = w3_add_scaled(w3_scale(p.velocity, terms.decay), pull, terms.reach);
        if (has_script(emitter)) {
            const scripted change = script_step(motion, &p, dt, terms.decay, terms.reach);
            step = w3_add(step, change.offset);
            velocity = w3_add(velocity, change.velocity);
        }
        if (emitter->has_pace) {
            const wf midway = wf_mul(wf_add(p.age, wf_scale(dt, 0.5f)), p.inverse_life);
            step = w3_scale(step, ramp_at(&emitter->pace, midway, p.seed));
        }
        p.position = w3_flush(w3_add(p.position, step));
        p.velocity = w3_flush(velocity);
        p.age = wf_add(p.age, dt);
        store_motion(block, i, &p);
        alive |= alive_bits(&p, i);
    }
    return alive;
}

/* A tracer that arrives stops there with its whole lifetime left, so that every shot is drawn
   touching its target, however short the flight. */
static inline uint64_t move_tracers(const lofx_motion *motion, lofx_block *block, int count,
                                    const float *times, lofx_outcome *outcome) {
    uint64_t alive = 0;
    for (int i = 0; i < count; i += WIDE_LANES) {
        particles p = load_particles(block, i);
        const wf flight = flight_time(motion->emitter, &p);
        const wf older = wf_add(p.age, times ? wf_load(times + i) : wf_set(motion->dt));
        const wi arrives = wi_and(wf_less(p.age, flight), wi_not(wf_less(older, flight)));
        const wf flown = wf_sub(wf_min(older, flight), wf_min(p.age, flight));
        p.position = w3_flush(w3_add_scaled(p.position, p.velocity, flown));
        if (motion->target) {
            p.position = w3_select(arrives, w3_set(*motion->target), p.position);
        }
        p.age = wf_select(arrives, flight, older);
        store_motion(block, i, &p);
        store3(outcome->normal, i, w3_scale(w3_unit(p.velocity), wf_set(-1)));
        wf_store(outcome->since_hit + i, wf_sub(older, flight));
        outcome->hit |= lane_bits(arrives, i);
        alive |= alive_bits(&p, i) | lane_bits(arrives, i);
    }
    return alive;
}

static inline void move(const lofx_motion *motion, lofx_block *block, int count, const float *times,
                        const lofx_block *next, lofx_outcome *outcome) {
    const lofx_emitter *emitter = motion->emitter;
    const lofx_collision *collision = &emitter->desc->collision;
    const bool collides = collision->response != LOFX_RESPONSE_NONE && !emitter->is_tracer;
    float start[3][LOFX_BLOCK];
    for (int i = 0; collides && i < count; i += WIDE_LANES) {
        store3(start, i, LOAD3(block->position, i));
    }
    outcome->hit = 0;
    if (emitter->is_tracer) {
        outcome->dead = ~move_tracers(motion, block, count, times, outcome);
    } else if (emitter->is_ballistic && !times) {
        outcome->dead = ~move_ballistic(motion, block, count, next);
    } else {
        outcome->dead = ~move_freely(motion, block, count, times, next);
    }
    if (collides) {
        collide(&(impact){motion, block, count, start, collision->radius * motion->scale, outcome});
    }
    for (int i = 0; emitter->is_weather && i < count; i += WIDE_LANES) {
        store3(block->position, i,
               wrap(LOAD3(block->position, i), motion->center, motion->weather));
    }
    outcome->dead &= first_lanes(count);
    outcome->hit &= first_lanes(count);
}

#endif
