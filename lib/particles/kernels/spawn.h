/* Births: a place in the shape, a direction in the cone, a speed and a lifetime. */
#ifndef LOFX_PARTICLES_KERNELS_SPAWN_H
#define LOFX_PARTICLES_KERNELS_SPAWN_H

#include "particles/kernels/script.h"

/* A random unit vector across the emitter's direction, or in the xy plane if it is planar. */
WIDE_INLINE w3 random_heading(const lofx_emitter *emitter, wi seed, uint32_t name) {
    const wf turns = draw(seed, name);
    const lofx_vec3 other = emitter->desc->planar ? emitter->direction : emitter->third;
    return w3_combine(emitter->side, wf_cos_turns(turns), other, wf_sin_turns(turns));
}

/* A point of the unit sphere at sin^2(angle / 2) = `drop` from the direction. Area grows evenly
   with that measure, and unlike the cosine it stays precise in a narrow cone. */
WIDE_INLINE w3 tilted(const lofx_emitter *emitter, wf drop, w3 heading) {
    const wf sine = wf_scale(wf_root(wf_mul(drop, wf_complement(drop))), 2);
    const wf cosine = wf_complement(wf_scale(drop, 2));
    return w3_add_scaled(w3_scale(heading, sine), w3_set(emitter->direction), cosine);
}

/* Uniform in the box from -1/2 to 1/2, using three streams from `name`. */
WIDE_INLINE w3 random_in_box(wi seed, uint32_t name) {
    const w3 unit = {draw(seed, name), draw(seed, name + 1), draw(seed, name + 2)};
    return w3_sub(unit, w3_set(v3(0.5f, 0.5f, 0.5f)));
}

static inline w3 random_in_round_shape(const lofx_emitter *emitter, wi seed) {
    const lofx_shape *shape = &emitter->desc->shape;
    const w3 heading = random_heading(emitter, seed, RANDOM_SHAPE_X);
    if (shape->type == LOFX_SHAPE_RING) {
        return heading;
    }
    const wf random = draw(seed, RANDOM_SHAPE_Y);
    if (shape->type == LOFX_SHAPE_DISC || emitter->desc->planar) {
        return w3_scale(heading, wf_root(random));
    }
    /* The largest of three uniform draws is spread as a cube root is: evenly through a ball. */
    const wi more = wi_hash(seed);
    const wf radius =
        wf_max(random, wf_max(draw(more, RANDOM_SHAPE_X), draw(more, RANDOM_SHAPE_Y)));
    return w3_scale(tilted(emitter, draw(seed, RANDOM_SHAPE_Z), heading), radius);
}

/* One unit across, in the xy plane. */
static inline w3 random_in_circle(const lofx_shape *shape, wi seed) {
    const bool filled = shape->type == LOFX_SHAPE_ELLIPSE;
    const wf turns = shape->arc.min < shape->arc.max
                         ? wf_scale(draw_in(shape->arc, seed, RANDOM_SHAPE_X), 1.0f / 360)
                         : draw(seed, RANDOM_SHAPE_X);
    const wf radius = wf_scale(filled ? wf_root(draw(seed, RANDOM_SHAPE_Y)) : wf_set(1), 0.5f);
    return (w3){wf_mul(wf_cos_turns(turns), radius), wf_mul(wf_sin_turns(turns), radius),
                wf_set(0)};
}

/* From the shape's centre. */
WIDE_INLINE w3 random_in_shape(const lofx_emitter *emitter, wi seed) {
    const lofx_shape *shape = &emitter->desc->shape;
    const w3 size =
        w3_set(v3(shape->size.x, shape->size.y, emitter->desc->planar ? 0 : shape->size.z));
    switch (shape->type) {
    case LOFX_SHAPE_POINT: return w3_set(v3(0, 0, 0));
    case LOFX_SHAPE_LINE: return w3_scale(size, wf_offset(draw(seed, RANDOM_SHAPE_X), -0.5f));
    case LOFX_SHAPE_BOX: return w3_mul(size, random_in_box(seed, RANDOM_SHAPE_X));
    case LOFX_SHAPE_ELLIPSE:
    case LOFX_SHAPE_ELLIPSE_EDGE: return w3_mul(size, random_in_circle(shape, seed));
    default: return w3_scale(random_in_round_shape(emitter, seed), wf_set(shape->radius));
    }
}

WIDE_INLINE wf drop_of(wf turns) {
    const wf sine = wf_sin_turns(wf_scale(turns, 0.5f));
    return wf_mul(sine, sine);
}

WIDE_INLINE w3 random_in_cone(const lofx_emitter *emitter, wi seed) {
    const lofx_emitter_desc *desc = emitter->desc;
    if (desc->spread.max == 0) {
        return w3_set(emitter->direction);
    }
    const wf outer = wf_scale(draw_in(desc->spread, seed, RANDOM_SPREAD), 1.0f / 360);
    const wf inner = wf_scale(outer, desc->hollow);
    const wf random = draw(seed, RANDOM_TILT);
    if (desc->planar) {
        const wf turns = wf_mix(inner, outer, random);
        const wf side =
            wf_select(wf_less(draw(seed, RANDOM_HEADING), wf_set(0.5f)), wf_set(1), wf_set(-1));
        return w3_combine(emitter->direction, wf_cos_turns(turns), emitter->side,
                          wf_mul(wf_sin_turns(turns), side));
    }
    const wf drop = wf_mix(desc->hollow > 0 ? drop_of(inner) : inner, drop_of(outer), random);
    return tilted(emitter, wf_saturate(drop), random_heading(emitter, seed, RANDOM_HEADING));
}

WIDE_INLINE w3 launch_direction(const lofx_emitter *emitter, w3 place, wi seed) {
    const w3 cone = random_in_cone(emitter, seed);
    const float outward = emitter->desc->shape.outward;
    if (outward == 0 || emitter->desc->shape.type == LOFX_SHAPE_POINT) {
        return cone;
    }
    return w3_unit(w3_add_scaled(cone, w3_sub(w3_unit(w3_flush(place)), cone), wf_set(outward)));
}

/* Turns both by the source's orientation as it was `age` ago. */
WIDE_INLINE void orient_births(const lofx_births *births, wf age, w3 *place, w3 *direction) {
    w3 axis = w3_set(quat_axis(births->orientation));
    wf w = wf_set(births->orientation.w);
    if (quat_dot(births->turn, births->turn) > 0) {
        axis = w3_sub_scaled(axis, w3_set(quat_axis(births->turn)), age);
        w = wf_sub(w, wf_scale(age, births->turn.w));
        const wf to_unit = wf_inverse_root(wf_mul_add(w, w, w3_dot(axis, axis)));
        axis = w3_scale(axis, to_unit);
        w = wf_mul(w, to_unit);
    } else if (v3_is_zero(quat_axis(births->orientation))) {
        return;
    }
    *place = w3_rotate(axis, w, *place);
    *direction = w3_rotate(axis, w, *direction);
}

/* Sets the velocity, and returns the time of flight. */
static inline wf launch_tracer(const lofx_births *births, w3 direction, particles *p) {
    const lofx_tracer *tracer = &births->emitter->desc->tracer;
    wf distance = wf_set(tracer->range * births->scale);
    if (births->target) {
        const w3 path = w3_flush(w3_sub(w3_set(*births->target), p->position));
        distance = wf_root(w3_dot(path, path));
        direction = w3_select(wf_less(wf_set(0), distance), w3_unit(path), direction);
    }
    const float speed = tracer->speed * births->scale;
    p->velocity = w3_scale(direction, wf_set(speed));
    return wf_scale(distance, 1 / speed);
}

WIDE_INLINE w3 launch_velocity(const lofx_births *births, w3 direction, wi seed) {
    const lofx_emitter_desc *desc = births->emitter->desc;
    const wf speed = wf_scale(draw_in(desc->speed.value, seed, RANDOM_SPEED), births->scale);
    return w3_add_scaled(w3_scale(direction, speed), w3_set(births->velocity),
                         draw_in(desc->inherit_velocity, seed, RANDOM_INHERIT));
}

/* One straight step, at the velocity of the age that it reaches. A millisecond of life is left. */
static inline void take_head_start(const lofx_births *births, wf time, wf life, particles *p) {
    const lofx_emitter *emitter = births->emitter;
    const wf wanted = draw_in(emitter->desc->head_start, wi_hash(p->seed), RANDOM_LIFE);
    p->age = wf_flush(wf_max(wf_min(wanted, wf_offset(life, -1e-3f)), wf_set(0)));
    w3 velocity = p->velocity;
    if (emitter->has_course) {
        w3 unused = velocity;
        w3 course = w3_flush(course_at(emitter, p, p->age));
        orient_births(births, time, &unused, &course);
        velocity = w3_add_scaled(velocity, course, wf_set(births->scale));
    }
    const wf pace = rare_ramp_at(&emitter->pace, wf_mul(p->age, p->inverse_life), p->seed);
    p->position = w3_add_scaled(p->position, velocity, wf_mul(p->age, pace));
}

static inline void begin_script(const lofx_births *births, wf time, particles *p) {
    scripted start = script_at(births->emitter, p, p->age);
    orient_births(births, time, &start.offset, &start.velocity);
    p->position = w3_add_scaled(p->position, start.offset, wf_set(births->scale));
    p->velocity = w3_add_scaled(p->velocity, start.velocity, wf_set(births->scale));
}

WIDE_INLINE wi birth_seeds(const lofx_births *births, int i) {
    const wi index = wi_count_from(births->first_index + (uint32_t)i);
    const wi seed = wi_hash(wi_add(wi_set(births->seed), wi_mul(index, wi_set(LOFX_GOLDEN))));
    if (births->emitter->desc->facing != LOFX_FACING_RIBBON) {
        return seed;
    }
    return wi_or(wi_and(seed, wi_set(~(uint32_t)LOFX_STRAND_BITS)),
                 wi_set(births->strand & LOFX_STRAND_BITS));
}

static inline void spawn(const lofx_births *births, lofx_block *block, int count, float *times) {
    const lofx_emitter *emitter = births->emitter;
    for (int i = 0; i < count; i += WIDE_LANES) {
        particles p = {.seed = birth_seeds(births, i), .age = wf_set(0)};
        const wf later = wf_scale(wf_from_int(wi_count_from((uint32_t)i)), births->age_step);
        const wf time = wf_flush(wf_max(wf_sub(wf_set(births->first_age), later), wf_set(0)));
        w3 place = random_in_shape(emitter, p.seed);
        if (emitter->has_envelope) {
            place = w3_mul(place, w3_set(v3(births->shares.width, births->shares.height, 1)));
        }
        w3 direction = launch_direction(emitter, place, p.seed);
        place = w3_add(place, w3_set(emitter->desc->shape.offset));
        orient_births(births, time, &place, &direction);

        const w3 source = w3_sub_scaled(w3_set(births->position), w3_set(births->travel), time);
        p.position = w3_add_scaled(source, place, wf_set(births->scale));
        if (emitter->is_weather) {
            const w3 spot = random_in_box(p.seed, RANDOM_WEATHER_X);
            p.position = w3_add(p.position, w3_mul(spot, w3_set(births->weather)));
        }
        wf life = lifetime(emitter, p.seed);
        if (emitter->is_tracer) {
            p.inverse_life = wf_reciprocal(wf_add(life, launch_tracer(births, direction, &p)));
        } else {
            if (emitter->has_envelope) {
                life = wf_max(wf_scale(life, births->shares.lifetime), wf_set(1e-9f));
            }
            p.inverse_life = wf_reciprocal(life);
            p.velocity = launch_velocity(births, direction, p.seed);
            if (emitter->desc->head_start.max > 0) {
                take_head_start(births, time, life, &p);
            }
            if (has_script(emitter)) {
                begin_script(births, time, &p);
            }
        }
        p.position = w3_flush(p.position);
        p.velocity = w3_flush(p.velocity);
        store_motion(block, i, &p);
        wf_store(block->inverse_life + i, p.inverse_life);
        wi_store(block->seed + i, p.seed);
        wf_store(times + i, time);
    }
}

#endif
