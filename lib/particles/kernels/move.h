/* A step in time. Gravity and drag follow their closed form, so no frame rate changes them. */
#ifndef LOFX_PARTICLES_KERNELS_MOVE_H
#define LOFX_PARTICLES_KERNELS_MOVE_H

#include "particles/homing.h"
#include "particles/kernels/drag.h"
#include "particles/kernels/forces.h"
#include "particles/kernels/level.h"
#include "particles/kernels/script.h"

static inline void drift_block(lofx_block *block, int count, const lofx_drift *drift) {
    WIDE_EACH (i, count) {
        particles p = load_particles(block, i);
        apply_drift(drift, &p);
        store_motion(block, i, &p);
    }
}

/* Each of these returns the lanes that are still alive, and begins a track unless that is NULL. */
static inline uint64_t move_ballistic(const lofx_motion *motion, lofx_block *block, int count,
                                      const lofx_block *next, track *before) {
    const lofx_drift drift = motion->drift; /* a copy, which no store can alias */
    const wf dt = wf_set(motion->dt);
    uint64_t alive = 0;
    WIDE_EACH (i, count) {
        prefetch_block(next, offsetof(lofx_block, seed), i);
        particles p = load_particles(block, i);
        if (before) {
            begin_track(before, i, &p, dt);
        }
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
        const wf drag = seed_random_in(drags, wi_load(block->seed + i), RANDOM_DRAG);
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

/* Like other forces, it is taken halfway through the step. No two particles share a step. */
WIDE_SHARED void add_central_gravity(const lofx_motion *motion, const lofx_block *block, int count,
                                     stepping *s) {
    const w3 center = w3_set(motion->gravity_center);
    WIDE_EACH (i, count) {
        const w3 middle = w3_add_scaled(LOAD3(block->position, i), LOAD3(block->velocity, i),
                                        wf_scale(wf_load(s->reach + i), 0.5f));
        add3(s->pull, i,
             w3_scale(w3_unit(w3_flush(w3_sub(center, middle))), wf_set(motion->central_gravity)));
    }
}

/* What a step adds to each position, and the velocities after it. */
typedef struct stepped {
    LANES_ALIGNED lofx_lanes offset[3];
    lofx_lanes velocity[3];
} stepped;

/* `own` masks a lane's index to that of its step. `speed_scales` is NULL without a speed curve. */
static inline void find_halfway(const lofx_block *block, int count, const stepping *s, int own,
                                const float *speed_scales, bool has_fields, halfway *out) {
    out->seed = block->seed;
    WIDE_EACH (i, count) {
        const int k = i & own;
        const wf half = wf_scale(wf_load(s->reach + k), 0.5f);
        const wf half_step = wf_scale(wf_load(s->dt + k), 0.5f);
        const w3 position = LOAD3(block->position, i);
        const w3 velocity = speed_scales
                                ? w3_scale(LOAD3(block->velocity, i), wf_load(speed_scales + i))
                                : LOAD3(block->velocity, i);
        if (has_fields) {
            store3(out->position, i, w3_add_scaled(position, velocity, half));
        }
        store3(out->noise_position, i,
               w3_add_scaled(position, velocity, wf_offset(half, -LOFX_NOISE_DELAY)));
        wf_store(out->noise_age + i,
                 wf_add(wf_load(block->age + i), wf_offset(half_step, -LOFX_NOISE_DELAY)));
    }
}

/* The other forces are held steady through the step. */
static inline void integrate(const lofx_motion *motion, const lofx_block *block, int count,
                             const stepping *s, int own, const float *speed_scales,
                             const lofx_block *next, stepped *out) {
    const bool has_forces = motion->emitter->has_forces;
    const wf scale = wf_set(motion->scale);
    LANES_ALIGNED lofx_lanes forces[3];
    if (has_forces) {
        halfway middle;
        middle.next = next;
        const lofx_emitter_desc *desc = motion->emitter->desc;
        const bool has_fields =
            desc->attractor.strength != 0 || has_vortex(desc) || has_radial_forces(desc);
        find_halfway(block, count, s, own, speed_scales, has_fields, &middle);
        if (has_fields && motion->emitter->is_weather) {
            wrap(middle.position, count, motion->center, motion->weather);
        }
        find_forces(motion, &middle, count, forces);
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

WIDE_SHARED void follow_script_in_pieces(const lofx_motion *motion, const lofx_block *block,
                                         int count, const stepping *s, int own, stepped *out) {
    WIDE_EACH (i, count) {
        const particles p = load_particles(block, i);
        add3(out->offset, i, script_path_in_pieces(motion, &p, wf_load(s->dt + (i & own))));
    }
}

/* `whole`, with all of it but `kept` cut down to `length`. */
WIDE_INLINE w3 limited(w3 whole, w3 kept, wf length) {
    const w3 rest = w3_flush(w3_sub(whole, w3_flush(kept)));
    const wf fraction = wf_min(wf_mul(length, wf_inverse_root(w3_dot(rest, rest))), wf_set(1));
    return w3_add_scaled(w3_flush(kept), rest, fraction);
}

/* The stored velocity includes that of an orbit and a course, which the limit leaves alone. */
WIDE_SHARED void limit_speeds(const lofx_motion *motion, const lofx_block *block, int count,
                              const stepping *s, int own, stepped *out) {
    const float most = motion->emitter->desc->max_speed * motion->scale;
    WIDE_EACH (i, count) {
        const int k = i & own;
        const particles p = load_particles(block, i);
        const w3 script =
            has_script(motion->emitter)
                ? script_to_world(motion, script_at(motion->emitter, &p, p.age).velocity)
                : w3_set(v3(0, 0, 0));
        store3(out->offset, i,
               limited(LOAD3(out->offset, i), w3_scale(script, wf_load(s->reach + k)),
                       wf_flush(wf_scale(wf_load(s->dt + k), most))));
        store3(out->velocity, i,
               limited(LOAD3(out->velocity, i), w3_scale(script, wf_load(s->decay + k)),
                       wf_set(most)));
    }
}

/* The speed curve's mean over each step, so that a corner or a jump in it counts at its own time.
   Over less than a thousandth of a life, rounding would swamp the difference of two areas. */
static inline void find_speed_scales(const lofx_emitter *emitter, const lofx_block *block,
                                     int count, const stepping *s, int own, float *speed_scales) {
    WIDE_EACH (i, count) {
        const particles p = load_particles(block, i);
        const wf half = wf_mul(wf_scale(wf_load(s->dt + (i & own)), 0.5f), p.inverse_life);
        const wf middle = wf_mul_add(p.age, p.inverse_life, half);
        const wf reach = wf_max(half, wf_set(5e-4f));
        const wf area = wf_sub(ramp_area(&emitter->speed_scale, wf_add(middle, reach), p.seed),
                               ramp_area(&emitter->speed_scale, wf_sub(middle, reach), p.seed));
        wf_store(speed_scales + i, wf_mul(area, wf_reciprocal(wf_scale(reach, 2))));
    }
}

static inline uint64_t move_freely(const lofx_motion *motion, lofx_block *block, int count,
                                   const float *times, const lofx_block *next, track *before,
                                   lofx_move_result *result) {
    const lofx_emitter *emitter = motion->emitter;
    const bool shared =
        !times && !motion->falls_to_center && emitter->desc->drag.min == emitter->desc->drag.max;
    const int own = shared ? 0 : LOFX_BLOCK - 1;
    stepping s;
    stepped out;
    LANES_ALIGNED lofx_lanes speed_scales;
    prepare_steps(motion, block, count, times, shared, &s);
    if (motion->falls_to_center) {
        add_central_gravity(motion, block, count, &s);
    }
    if (emitter->has_speed_curve) {
        find_speed_scales(emitter, block, count, &s, own, speed_scales);
    }
    integrate(motion, block, count, &s, own, emitter->has_speed_curve ? speed_scales : NULL, next,
              &out);
    if (emitter->has_speed_limit) {
        limit_speeds(motion, block, count, &s, own, &out);
    }
    if (has_script(emitter)) {
        follow_script(motion, block, count, &s, own, &out);
    }
    if (emitter->has_speed_curve) {
        scale3(out.offset, count, speed_scales);
    }
    if (emitter->script_corner_count > 0) {
        follow_script_in_pieces(motion, block, count, &s, own, &out);
    }
    if (emitter->has_homing) {
        lofx_home(motion, block, count, times, out.offset, out.velocity, result);
    }
    uint64_t alive = 0;
    WIDE_EACH (i, count) {
        prefetch_block(next, sizeof *next, i);
        particles p = load_particles(block, i);
        if (before) {
            begin_track(before, i, &p, wf_load(s.dt + (i & own)));
        }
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
                                    const float *times, lofx_move_result *result) {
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
        store3(result->position, i, p.position);
        store3(result->velocity, i, p.velocity);
        store3(result->normal, i, w3_scale(w3_unit(p.velocity), wf_set(-1)));
        wf_store(result->since_hit + i, wf_sub(older, flight));
        result->hit |= lane_bits(arrives, i);
        alive |= alive_bits(&p, i) | lane_bits(arrives, i);
    }
    return alive;
}

/* For deaths that set something off: each moves only while it `lived`, and then just its age goes
   on to the end of the step. */
WIDE_SHARED void find_last_moments(const lofx_motion *motion, const lofx_block *block, int count,
                                   const float *times, float *lived, float *ages) {
    WIDE_EACH (i, count) {
        const particles p = load_particles(block, i);
        const wf dt = times ? wf_load(times + i) : wf_set(motion->dt);
        const wf left = wf_max(wf_sub(wf_reciprocal(p.inverse_life), p.age), wf_set(0));
        wf_store(lived + i, wf_flush(wf_min(dt, left)));
        wf_store(ages + i, wf_add(p.age, dt));
    }
}

WIDE_SHARED uint64_t set_ages(lofx_block *block, int count, const float *ages) {
    uint64_t alive = 0;
    WIDE_EACH (i, count) {
        wf_store(block->age + i, wf_load(ages + i));
        const particles p = load_particles(block, i);
        alive |= alive_bits(&p, i);
    }
    return alive;
}

WIDE_INLINE void move_particles(const lofx_motion *motion, lofx_block *block, int count,
                                const float *times, const lofx_block *next,
                                lofx_move_result *result) {
    const lofx_emitter *emitter = motion->emitter;
    const lofx_collision *collision = &emitter->desc->collision;
    const bool stops_at_death = emitter->triggers >> LOFX_EVENT_DEATH & 1;
    LANES_ALIGNED lofx_lanes lived;
    LANES_ALIGNED lofx_lanes ages;
    track start;
    track *before = collision->response != LOFX_RESPONSE_NONE ? &start : NULL;
    const bool are_newborn = times != NULL;
    if (are_newborn && emitter->can_settle) {
        start_spinning(block, count);
    }
    if (stops_at_death) {
        find_last_moments(motion, block, count, times, lived, ages);
        times = lived;
    }
    result->dead = emitter->is_ballistic && !times && !motion->falls_to_center
                       ? ~move_ballistic(motion, block, count, next, before)
                       : ~move_freely(motion, block, count, times, next, before, result);
    if (before) {
        impact c = {motion, block, count, before, collision->radius * motion->scale, result, 0};
        if (motion->level || collision->response == LOFX_RESPONSE_STICK) {
            collide_fully(&c, are_newborn);
        } else {
            collide(&c);
        }
    }
    if (result->arrived) {
        lofx_finish_arrivals(motion, block, result);
    }
    if (stops_at_death) {
        result->dead |= ~set_ages(block, count, ages);
    }
}

static inline void move(const lofx_motion *motion, lofx_block *block, int count, const float *times,
                        const lofx_block *next, lofx_move_result *result) {
    const lofx_emitter *emitter = motion->emitter;
    result->hit = result->arrived = 0;
    if (emitter->is_tracer) {
        result->dead = ~move_tracers(motion, block, count, times, result);
    } else {
        move_particles(motion, block, count, times, next, result);
    }
    if (emitter->is_weather) {
        wrap(block->position, count, motion->center, motion->weather);
    }
    result->dead &= first_lanes(count);
    result->hit &= first_lanes(count);
}

#endif
