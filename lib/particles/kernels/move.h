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

static inline void drift_block(lofx_block *block, int count, const lofx_drift *drift) {
    WIDE_EACH (i, count) {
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
    WIDE_EACH (i, count) {
        prefetch_block(next, offsetof(lofx_block, seed), i);
        particles p = load_particles(block, i);
        apply_drift(&drift, &p);
        p.age = wf_add(p.age, dt);
        store_motion(block, i, &p);
        alive |= alive_bits(&p, i);
    }
    return alive;
}

/* Each particle's own step, or in the first vector alone the step that all share. */
typedef struct stepping {
    LANES_ALIGNED lofx_lanes dt;
    lofx_lanes decay, reach, push, pull[3];
} stepping;

static inline void prepare_steps(const lofx_motion *motion, const lofx_block *block, int count,
                                 const float *times, bool shared, stepping *s) {
    const lofx_range drags = motion->emitter->desc->drag;
    WIDE_EACH (i, shared ? 1 : count) {
        const wf dt = times ? wf_load(times + i) : wf_set(motion->dt);
        const wf drag = draw_in(drags, wi_load(block->seed + i), RANDOM_DRAG);
        const wide_terms terms =
            shared ? (wide_terms){wf_set(motion->terms.decay), wf_set(motion->terms.reach),
                                  wf_set(motion->terms.push)}
                   : solve_drag(drag, dt, drags.max * motion->dt);
        wf_store(s->dt + i, dt);
        wf_store(s->decay + i, terms.decay);
        wf_store(s->reach + i, terms.reach);
        wf_store(s->push + i, terms.push);
        store3(s->pull, i, w3_add_scaled(w3_set(motion->gravity), w3_set(motion->wind), drag));
    }
}

/* What a step adds to each position, and the velocities after it. */
typedef struct stepped {
    LANES_ALIGNED lofx_lanes offset[3];
    lofx_lanes velocity[3];
} stepped;

/* `own` masks a lane's index to that of its step. The other forces are held steady through it. */
static inline void integrate(const lofx_motion *motion, const lofx_block *block, int count,
                             const stepping *s, int own, stepped *out) {
    const bool has_forces = motion->emitter->has_forces;
    const wf scale = wf_set(motion->scale);
    LANES_ALIGNED lofx_lanes forces[3];
    if (has_forces) {
        find_forces(motion, block, count, forces);
    }
    WIDE_EACH (i, count) {
        const int k = i & own;
        const w3 velocity = LOAD3(block->velocity, i);
        const wf reach = wf_load(s->reach + k);
        const w3 pull = has_forces ? w3_add_scaled(LOAD3(s->pull, k), LOAD3(forces, i), scale)
                                   : LOAD3(s->pull, k);
        store3(out->offset, i,
               w3_add_scaled(w3_scale(velocity, reach), pull, wf_load(s->push + k)));
        store3(out->velocity, i,
               w3_add_scaled(w3_scale(velocity, wf_load(s->decay + k)), pull, reach));
    }
}

static inline void follow_script(const lofx_motion *motion, const lofx_block *block, int count,
                                 const stepping *s, int own, stepped *out) {
    WIDE_EACH (i, count) {
        const int k = i & own;
        const particles p = load_particles(block, i);
        const scripted change = script_step(motion, &p, wf_load(s->dt + k), wf_load(s->decay + k),
                                            wf_load(s->reach + k));
        add3(out->offset, i, change.offset);
        add3(out->velocity, i, change.velocity);
    }
}

static inline void follow_pace(const lofx_emitter *emitter, const lofx_block *block, int count,
                               const stepping *s, int own, stepped *out) {
    LANES_ALIGNED lofx_lanes midway;
    LANES_ALIGNED lofx_lanes paces;
    WIDE_EACH (i, count) {
        const wf age = wf_add(wf_load(block->age + i), wf_scale(wf_load(s->dt + (i & own)), 0.5f));
        wf_store(midway + i, wf_mul(age, wf_load(block->inverse_life + i)));
    }
    fill_curve(&emitter->pace, midway, block, count, 1, paces);
    scale3(out->offset, count, paces);
}

static inline uint64_t move_freely(const lofx_motion *motion, lofx_block *block, int count,
                                   const float *times, const lofx_block *next) {
    const lofx_emitter *emitter = motion->emitter;
    const bool shared = !times && emitter->desc->drag.min == emitter->desc->drag.max;
    const int own = shared ? 0 : LOFX_BLOCK - 1;
    stepping s;
    stepped out;
    prepare_steps(motion, block, count, times, shared, &s);
    integrate(motion, block, count, &s, own, &out);
    if (has_script(emitter)) {
        follow_script(motion, block, count, &s, own, &out);
    }
    if (emitter->has_pace) {
        follow_pace(emitter, block, count, &s, own, &out);
    }
    uint64_t alive = 0;
    WIDE_EACH (i, count) {
        prefetch_block(next, sizeof *next, i);
        particles p = load_particles(block, i);
        p.position = w3_flush(w3_add(p.position, LOAD3(out.offset, i)));
        p.velocity = w3_flush(LOAD3(out.velocity, i));
        p.age = wf_add(p.age, wf_load(s.dt + (i & own)));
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
    WIDE_EACH (i, count) {
        particles p = load_particles(block, i);
        const wf flight = flight_time(motion->emitter, block, i);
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
    LANES_ALIGNED lofx_lanes start[3];
    if (collides && needs_path(motion)) {
        memcpy(start, block->position, sizeof start);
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
    if (emitter->is_weather) {
        wrap(block->position, count, motion->center, motion->weather);
    }
    outcome->dead &= first_lanes(count);
    outcome->hit &= first_lanes(count);
}

#endif
