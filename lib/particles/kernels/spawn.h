/* Births: from a place and a direction in the emitter to a particle in the world. */
#ifndef LOFX_PARTICLES_KERNELS_SPAWN_H
#define LOFX_PARTICLES_KERNELS_SPAWN_H

#include "particles/kernels/script.h"
#include "particles/kernels/shape.h"
#include "particles/placement.h"
#include "particles/surface.h"

/* A block that is being filled. */
typedef struct new_block {
    const lofx_births *births;
    lofx_block *block;
    int count;
    const float *times; /* from each birth to the end of the step */
} new_block;

WIDE_INLINE wi birth_seeds(const lofx_births *births, int i) {
    const wi index = wi_count_from(births->first_index + (uint32_t)i);
    const wi seed = wi_hash(wi_add(wi_set(births->seed), wi_mul(index, wi_set(LOFX_GOLDEN))));
    if (births->emitter->desc->facing != LOFX_FACING_RIBBON) {
        return seed;
    }
    return wi_or(wi_and(seed, wi_set(~(uint32_t)LOFX_STRAND_BITS)),
                 wi_set(births->strand & LOFX_STRAND_BITS));
}

static inline void number_births(new_block b, float *times) {
    WIDE_EACH (i, b.count) {
        const wf later = wf_scale(wf_from_int(wi_count_from((uint32_t)i)), b.births->age_step);
        wi_store(b.block->seed + i, birth_seeds(b.births, i));
        wf_store(b.block->age + i, wf_set(0));
        wf_store(times + i,
                 wf_flush(wf_max(wf_sub(wf_set(b.births->first_age), later), wf_set(0))));
    }
}

/* Mirrors each, and turns it by the emitter's orientation as it was at that birth. */
WIDE_SHARED void rotate_with_emitter(const new_block *b, lofx_lanes *vectors) {
    const lofx_quat orientation = b->births->orientation;
    const lofx_quat turn = b->births->turn;
    const bool turns = quat_dot(turn, turn) > 0;
    const lofx_vec3 mirror = b->births->mirror;
    if (mirror.x + mirror.y + mirror.z < 3) {
        stretch3(vectors, b->count, mirror);
    }
    if (!turns && v3_is_zero(quat_axis(orientation))) {
        return;
    }
    WIDE_EACH (i, b->count) {
        w3 axis = w3_set(quat_axis(orientation));
        wf w = wf_set(orientation.w);
        if (turns) {
            axis = w3_sub_scaled(axis, w3_set(quat_axis(turn)), wf_load(b->times + i));
            w = wf_sub(w, wf_scale(wf_load(b->times + i), turn.w));
            const wf to_unit = wf_inverse_root(wf_mul_add(w, w, w3_dot(axis, axis)));
            axis = w3_scale(axis, to_unit);
            w = wf_mul(w, to_unit);
        }
        store3(vectors, i, w3_rotate(axis, w, LOAD3(vectors, i)));
    }
}

/* Adds lengths or speeds that are given in the effect's own axes and scale. */
WIDE_SHARED void add_in_emitter_axes(const new_block *b, lofx_lanes *own, lofx_lanes *sums) {
    const wf scale = wf_set(b->births->scale);
    rotate_with_emitter(b, own);
    WIDE_EACH (i, b->count) {
        add3(sums, i, w3_scale(LOAD3(own, i), scale));
    }
}

/* Finds their places in the emitter's own axes, and puts directions in the block's velocities. */
static inline void place_in_shape(new_block b, lofx_lanes *places) {
    const lofx_births *births = b.births;
    const lofx_emitter *emitter = births->emitter;
    const lofx_shape *shape = &emitter->desc->shape;
    if (emitter->has_own_places) {
        fill3(places, b.count, v3(0, 0, 0)); /* for the spare lanes */
        lofx_find_places(births, b.block, b.count, places);
    } else {
        random_places(emitter, b.block->seed, b.count, places);
    }
    if (emitter->has_envelope) {
        stretch3(places, b.count, v3(births->envelope.width, births->envelope.height, 1));
    }
    random_directions(emitter, b.block->seed, b.count, b.block->velocity);
    if (shape->even && emitter->desc->spread.max > 0) {
        lofx_find_even_directions(births, b.block, b.count);
    }
    if (shape->outward != 0 && shape->type == LOFX_SHAPE_MESH) {
        lofx_turn_toward_normals(births, b.block, b.count);
    } else if (shape->outward != 0 && shape->type != LOFX_SHAPE_POINT) {
        lean_outward(shape->outward, places, b.count, b.block->velocity);
    }
}

static inline void place_births(new_block b, lofx_lanes *places) {
    const lofx_births *births = b.births;
    const w3 offset = w3_set(births->emitter->desc->shape.offset);
    WIDE_EACH (i, b.count) {
        add3(places, i, offset);
        store3(
            b.block->position, i,
            w3_sub_scaled(w3_set(births->position), w3_set(births->travel), wf_load(b.times + i)));
    }
    add_in_emitter_axes(&b, places, b.block->position);
    if (births->emitter->is_weather) {
        random_in_box(births->weather, b.block->seed, b.count, RANDOM_WEATHER_X, places);
        WIDE_EACH (i, b.count) {
            add3(b.block->position, i, LOAD3(places, i));
        }
    }
}

/* The block's velocities hold directions until here. A tracer's life includes its flight. */
static inline void launch_tracers(new_block b, float *lives) {
    const lofx_births *births = b.births;
    const lofx_tracer *tracer = &births->emitter->desc->tracer;
    const float speed = tracer->speed * births->scale;
    WIDE_EACH (i, b.count) {
        w3 direction = LOAD3(b.block->velocity, i);
        wf distance = wf_set(tracer->range * births->scale);
        if (births->target) {
            const w3 path = w3_flush(w3_sub(w3_set(*births->target), LOAD3(b.block->position, i)));
            distance = wf_root(w3_dot(path, path));
            direction = w3_select(wf_less(wf_set(0), distance), w3_unit(path), direction);
        }
        store3(b.block->velocity, i, w3_scale(direction, wf_set(speed)));
        wf_store(lives + i, wf_add(lifetime(births->emitter, wi_load(b.block->seed + i)),
                                   wf_scale(distance, 1 / speed)));
    }
}

static inline void launch_particles(new_block b, float *lives) {
    const lofx_births *births = b.births;
    const lofx_emitter *emitter = births->emitter;
    const float life_fraction = emitter->has_envelope ? births->envelope.lifetime : 1;
    WIDE_EACH (i, b.count) {
        const wi seed = wi_load(b.block->seed + i);
        const wf speed = wf_scale(seed_random_in(emitter->desc->speed.value, seed, RANDOM_SPEED),
                                  births->speed_scale);
        store3(
            b.block->velocity, i,
            w3_add_scaled(w3_scale(LOAD3(b.block->velocity, i), speed), w3_set(births->velocity),
                          seed_random_in(emitter->desc->inherit_velocity, seed, RANDOM_INHERIT)));
        wf_store(lives + i,
                 wf_max(wf_scale(lifetime(emitter, seed), life_fraction), wf_set(1e-9f)));
    }
}

/* One straight step, at the velocity of the age that it reaches. A millisecond of life is left. */
static inline void take_head_start(new_block b, const float *lives) {
    const lofx_emitter *emitter = b.births->emitter;
    LANES_ALIGNED lofx_lanes courses[3];
    LANES_ALIGNED lofx_lanes velocities[3];
    WIDE_EACH (i, b.count) {
        particles p = load_particles(b.block, i);
        const wf wanted = seed_random_in(emitter->desc->head_start, wi_hash(p.seed), RANDOM_LIFE);
        p.age = wf_flush(wf_max(wf_min(wanted, wf_offset(wf_load(lives + i), -1e-3f)), wf_set(0)));
        wf_store(b.block->age + i, p.age);
        store3(velocities, i, p.velocity);
        if (emitter->has_course) {
            store3(courses, i, w3_flush(course_at(emitter, &p, p.age)));
        }
    }
    if (emitter->has_course) {
        add_in_emitter_axes(&b, courses, velocities);
    }
    WIDE_EACH (i, b.count) {
        const particles p = load_particles(b.block, i);
        const wf speed_scale =
            ramp_at(&emitter->speed_scale, wf_mul(p.age, p.inverse_life), p.seed);
        add3(b.block->position, i, w3_scale(LOAD3(velocities, i), wf_mul(p.age, speed_scale)));
    }
}

static inline void begin_script(new_block b) {
    LANES_ALIGNED lofx_lanes offsets[3];
    LANES_ALIGNED lofx_lanes velocities[3];
    WIDE_EACH (i, b.count) {
        const particles p = load_particles(b.block, i);
        const scripted start = script_at(b.births->emitter, &p, p.age);
        store3(offsets, i, start.offset);
        store3(velocities, i, start.velocity);
    }
    add_in_emitter_axes(&b, offsets, b.block->position);
    add_in_emitter_axes(&b, velocities, b.block->velocity);
}

static inline void spawn(const lofx_births *births, lofx_block *block, int count, float *times) {
    const lofx_emitter *emitter = births->emitter;
    const new_block b = {births, block, count, times};
    LANES_ALIGNED lofx_lanes places[3];
    LANES_ALIGNED lofx_lanes lives;
    number_births(b, times);
    if (births->normal) {
        lofx_surface_put_in_seeds(births, block, count);
    }
    place_in_shape(b, places);
    rotate_with_emitter(&b, block->velocity);
    place_births(b, places);
    if (emitter->is_tracer) {
        launch_tracers(b, lives);
    } else {
        launch_particles(b, lives);
        if (emitter->has_own_places && emitter->desc->shape.wipe != 0) {
            lofx_wipe_lifetimes(births, block, count, lives);
        }
    }
    WIDE_EACH (i, count) {
        wf_store(block->inverse_life + i, wf_reciprocal(wf_load(lives + i)));
    }
    if (!emitter->is_tracer && emitter->desc->head_start.max > 0) {
        take_head_start(b, lives);
    }
    if (!emitter->is_tracer && has_script(emitter)) {
        begin_script(b);
    }
    flush3(block->position, count);
    flush3(block->velocity, count);
}

#endif
