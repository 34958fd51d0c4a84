/* Motion that is a function of age and seed: the orbit and the course. A particle's stored position
   and velocity include it, so all that reads them needs to know nothing of it. */
#ifndef LOFX_PARTICLES_KERNELS_SCRIPT_H
#define LOFX_PARTICLES_KERNELS_SCRIPT_H

#include "particles/kernels/stages.h"

typedef struct scripted {
    w3 offset, velocity;
} scripted;

WIDE_INLINE bool has_script(const lofx_emitter *emitter) {
    return emitter->has_orbit || emitter->has_course;
}

static inline scripted orbit_at(const lofx_emitter *emitter, const particles *p, wf age) {
    const lofx_orbit *orbit = &emitter->desc->orbit;
    const lofx_vec3 first = emitter->desc->planar ? v3(1, 0, 0) : emitter->third;
    const lofx_vec3 second = emitter->desc->planar ? v3(0, 1, 0) : emitter->side;
    const wf speed = seed_random_in(orbit->speed, p->seed, RANDOM_ORBIT_SPEED);
    const wf turns =
        wf_scale(wf_mul_add(speed, age, seed_random_in(orbit->angle, p->seed, RANDOM_ORBIT_ANGLE)),
                 1.0f / 360);
    const wf sine = sine_of(turns);
    const wf cosine = cosine_of(turns);
    const w3 outward = w3_combine(first, cosine, second, sine);
    const w3 around = w3_combine(second, cosine, v3_scale(first, -1), sine);

    const float ahead = 1.0f / 64; /* of its life: over this the radius's slope is taken */
    const wf t = wf_mul(age, p->inverse_life);
    const wf radius = ramp_at(&emitter->orbit_radius, t, p->seed);
    wf rise = wf_sub(ramp_at(&emitter->orbit_radius, wf_offset(t, ahead), p->seed), radius);
    if (emitter->script_corner_count > 0) {      /* a jump is no speed, so take the gentler side */
        const wf earlier = wf_offset(t, -1e-4f); /* so that no jump is on both sides */
        const wf behind =
            wf_sub(ramp_at(&emitter->orbit_radius, earlier, p->seed),
                   ramp_at(&emitter->orbit_radius, wf_offset(earlier, -ahead), p->seed));
        rise = wf_select(wf_less(wf_abs(behind), wf_abs(rise)), behind, rise);
    }
    const wf growth = wf_mul(wf_scale(rise, 1 / ahead), wf_min(p->inverse_life, wf_set(1000)));
    const wf sweep = wf_mul(radius, wf_scale(speed, 6.28318531f / 360));
    return (scripted){w3_scale(outward, radius),
                      w3_add_scaled(w3_scale(outward, growth), around, sweep)};
}

/* In degrees. */
static inline wf heading_at(const lofx_emitter *emitter, wf t, wi seed) {
    return wf_add(seed_random_in(emitter->desc->course.angle, seed, RANDOM_COURSE_ANGLE),
                  ramp_at(&emitter->course_turn, t, seed));
}

WIDE_SHARED w3 course_at(const lofx_emitter *emitter, const particles *p, wf age) {
    const wf t = wf_mul(age, p->inverse_life);
    const wf speed = ramp_at(&emitter->course_speed, t, p->seed);
    const wf turns = wf_scale(heading_at(emitter, t, p->seed), 1.0f / 360);
    return (w3){wf_mul_add(speed, cosine_of(turns), ramp_at(&emitter->course_x, t, p->seed)),
                wf_mul_add(speed, sine_of(turns), ramp_at(&emitter->course_y, t, p->seed)),
                wf_set(0)};
}

/* Along the effect's own axes, before its scale. Only the orbit has an offset. */
WIDE_SHARED scripted script_at(const lofx_emitter *emitter, const particles *p, wf age) {
    const w3 none = w3_set(v3(0, 0, 0));
    scripted s = emitter->has_orbit ? orbit_at(emitter, p, age) : (scripted){none, none};
    if (emitter->has_course) {
        s.velocity = w3_add(s.velocity, course_at(emitter, p, age));
    }
    return (scripted){w3_flush(s.offset), w3_flush(s.velocity)};
}

/* How far a script leads between two ages that have no jump of its course between them. The
   two-point Gauss rule never reads the ends, where the course may have two values. */
static inline w3 script_piece(const lofx_emitter *emitter, const particles *p, wf from, wf to) {
    w3 path = w3_set(v3(0, 0, 0));
    if (emitter->has_orbit) {
        path = w3_sub(orbit_at(emitter, p, to).offset, orbit_at(emitter, p, from).offset);
    }
    if (emitter->has_course) {
        const w3 sum = w3_add(course_at(emitter, p, wf_mix(from, to, wf_set(0.21132487f))),
                              course_at(emitter, p, wf_mix(from, to, wf_set(0.78867513f))));
        path = w3_add_scaled(path, w3_flush(sum), wf_scale(wf_sub(to, from), 0.5f));
    }
    return w3_flush(path);
}

WIDE_INLINE w3 script_to_world(const lofx_motion *motion, w3 own) {
    return w3_rotate(w3_set(quat_axis(motion->orientation)), wf_set(motion->orientation.w),
                     w3_mul(w3_flush(own), w3_set(v3_scale(motion->mirror, motion->scale))));
}

/* How far a script with jumps leads in a step. Each piece between its corners has its own part of
   the speed curve. */
WIDE_SHARED w3 script_path_in_pieces(const lofx_motion *motion, const particles *p, wf dt) {
    const lofx_emitter *emitter = motion->emitter;
    const wf life = wf_reciprocal(p->inverse_life);
    const wf older = wf_add(p->age, dt);
    w3 path = w3_set(v3(0, 0, 0));
    wf from = p->age;
    for (int k = 0; k <= emitter->script_corner_count; k++) {
        const wf corner =
            k < emitter->script_corner_count ? wf_scale(life, emitter->script_corners[k]) : older;
        const wf to = wf_min(wf_max(corner, from), older);
        if (wi_mask_bits(wf_less(from, to))) {
            const wf middle = wf_mul(wf_mix(from, to, wf_set(0.5f)), p->inverse_life);
            path = w3_add_scaled(path, script_piece(emitter, p, from, to),
                                 wf_flush(ramp_at(&emitter->speed_scale, middle, p->seed)));
        }
        from = to;
    }
    return script_to_world(motion, path);
}

/* What to add to a step that took the scripted velocity for the particle's own, and so moved it by
   `reach` and slowed it by `decay`. The course's path is Simpson's rule. The path of a script with
   jumps is left out, for script_path_in_pieces(). */
WIDE_SHARED scripted script_step(const lofx_motion *motion, const particles *p, wf dt, wf decay,
                                 wf reach) {
    const lofx_emitter *emitter = motion->emitter;
    const bool is_smooth = emitter->script_corner_count == 0;
    const wf older = wf_add(p->age, dt);
    const scripted before = script_at(emitter, p, p->age);
    const scripted after = script_at(emitter, p, older);
    w3 path = is_smooth ? w3_sub(after.offset, before.offset) : w3_set(v3(0, 0, 0));
    path = w3_sub_scaled(path, before.velocity, reach);
    if (emitter->has_course && is_smooth) {
        const w3 ends = emitter->has_orbit
                            ? w3_add(course_at(emitter, p, p->age), course_at(emitter, p, older))
                            : w3_add(before.velocity, after.velocity);
        const w3 midway = course_at(emitter, p, wf_add(p->age, wf_scale(dt, 0.5f)));
        path = w3_add_scaled(path, w3_add_scaled(ends, midway, wf_set(4)), wf_scale(dt, 1.0f / 6));
    }
    const w3 gain = w3_sub_scaled(after.velocity, before.velocity, decay);
    return (scripted){script_to_world(motion, path), script_to_world(motion, gain)};
}

#endif
