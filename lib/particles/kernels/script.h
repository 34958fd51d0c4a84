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
    const wf rise = wf_sub(ramp_at(&emitter->orbit_radius, wf_offset(t, ahead), p->seed), radius);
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

/* What to add to a step that took the scripted velocity for the particle's own, and so moved it by
   `reach` and slowed it by `decay`. The course's path is Simpson's rule. */
WIDE_SHARED scripted script_step(const lofx_motion *motion, const particles *p, wf dt, wf decay,
                                 wf reach) {
    const lofx_emitter *emitter = motion->emitter;
    const wf older = wf_add(p->age, dt);
    const scripted before = script_at(emitter, p, p->age);
    const scripted after = script_at(emitter, p, older);
    w3 path = w3_sub_scaled(w3_sub(after.offset, before.offset), before.velocity, reach);
    if (emitter->has_course) {
        const w3 ends = emitter->has_orbit
                            ? w3_add(course_at(emitter, p, p->age), course_at(emitter, p, older))
                            : w3_add(before.velocity, after.velocity);
        const w3 midway = course_at(emitter, p, wf_add(p->age, wf_scale(dt, 0.5f)));
        path = w3_add_scaled(path, w3_add_scaled(ends, midway, wf_set(4)), wf_scale(dt, 1.0f / 6));
    }
    const w3 gain = w3_sub_scaled(after.velocity, before.velocity, decay);
    const w3 axis = w3_set(quat_axis(motion->orientation));
    const wf w = wf_set(motion->orientation.w);
    const w3 scale = w3_set(v3_scale(motion->mirror, motion->scale));
    return (scripted){w3_rotate(axis, w, w3_mul(w3_flush(path), scale)),
                      w3_rotate(axis, w, w3_mul(w3_flush(gain), scale))};
}

#endif
