/* Where newborns start in their emitter's shape, and which way they leave, in its own axes. */
#ifndef LOFX_PARTICLES_KERNELS_SHAPE_H
#define LOFX_PARTICLES_KERNELS_SHAPE_H

#include "particles/kernels/stages.h"

/* Random unit vectors across the emitter's direction, or in the xy plane if it is planar. */
WIDE_SHARED void random_headings(const lofx_emitter *emitter, const uint32_t *seeds, int count,
                                 uint32_t name, lofx_lanes *headings) {
    const lofx_vec3 side = emitter->side;
    const lofx_vec3 other = emitter->desc->planar ? emitter->direction : emitter->third;
    LANES_ALIGNED lofx_lanes circle[2];
    fill_random((lofx_range){0, 1}, seeds, count, name, circle[0]);
    fill_circle(circle[0], count, circle);
    WIDE_EACH (i, count) {
        store3(headings, i,
               w3_combine(side, wf_load(circle[0] + i), other, wf_load(circle[1] + i)));
    }
}

/* Takes headings to the points of the unit sphere at sin^2(angle / 2) = `drop` from the direction.
   Area grows evenly with that measure, and unlike the cosine it stays precise in a narrow cone. */
WIDE_SHARED void tilt(const lofx_emitter *emitter, const float *drops, int count,
                      lofx_lanes *headings) {
    const w3 direction = w3_set(emitter->direction);
    WIDE_EACH (i, count) {
        const wf drop = wf_load(drops + i);
        const wf sine = wf_scale(wf_root(wf_mul(drop, wf_complement(drop))), 2);
        const wf cosine = wf_complement(wf_scale(drop, 2));
        store3(headings, i, w3_add_scaled(w3_scale(LOAD3(headings, i), sine), direction, cosine));
    }
}

/* Uniform in a box with these sides, round the origin. It uses three streams from `name`. */
WIDE_SHARED void random_in_box(lofx_vec3 sides, const uint32_t *seeds, int count, uint32_t name,
                               lofx_lanes *places) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        fill_random((lofx_range){-0.5f, 0.5f}, seeds, count, name + axis, places[axis]);
    }
    stretch3(places, count, sides);
}

/* The distances from its centre that fill a unit disc evenly. */
WIDE_SHARED void random_disc_radii(const uint32_t *seeds, int count, float *radii) {
    WIDE_EACH (i, count) {
        wf_store(radii + i, wf_root(seed_random(wi_load(seeds + i), RANDOM_SHAPE_Y)));
    }
}

/* One unit in radius. */
static inline void random_in_round_shape(const lofx_emitter *emitter, const uint32_t *seeds,
                                         int count, lofx_lanes *places) {
    const lofx_shape_type type = emitter->desc->shape.type;
    LANES_ALIGNED lofx_lanes numbers;
    random_headings(emitter, seeds, count, RANDOM_SHAPE_X, places);
    if (type == LOFX_SHAPE_RING) {
        return;
    }
    if (type == LOFX_SHAPE_DISC || emitter->desc->planar) {
        random_disc_radii(seeds, count, numbers);
    } else {
        fill_random((lofx_range){0, 1}, seeds, count, RANDOM_SHAPE_Z, numbers);
        tilt(emitter, numbers, count, places);
        /* The largest of three uniform draws is spread as a cube root is: evenly through a ball. */
        WIDE_EACH (i, count) {
            const wi more = wi_hash(wi_load(seeds + i));
            wf_store(numbers + i, wf_max(seed_random(wi_load(seeds + i), RANDOM_SHAPE_Y),
                                         wf_max(seed_random(more, RANDOM_SHAPE_X),
                                                seed_random(more, RANDOM_SHAPE_Y))));
        }
    }
    scale3(places, count, numbers);
}

/* One unit in radius, in the xy plane. */
static inline void random_in_circle(const lofx_shape *shape, const uint32_t *seeds, int count,
                                    lofx_lanes *places) {
    const bool has_arc = shape->arc.min < shape->arc.max;
    LANES_ALIGNED lofx_lanes numbers;
    fill_random(has_arc ? shape->arc : (lofx_range){0, 1}, seeds, count, RANDOM_SHAPE_X, numbers);
    WIDE_EACH (i, count) {
        wf_store(numbers + i, wf_scale(wf_load(numbers + i), has_arc ? 1.0f / 360 : 1));
        wf_store(places[2] + i, wf_set(0));
    }
    fill_circle(numbers, count, places);
    if (shape->type == LOFX_SHAPE_ELLIPSE) {
        random_disc_radii(seeds, count, numbers);
        scale3(places, count, numbers);
    }
}

static inline void random_places(const lofx_emitter *emitter, const uint32_t *seeds, int count,
                                 lofx_lanes *places) {
    const lofx_shape *shape = &emitter->desc->shape;
    const lofx_vec3 size = {shape->size.x, shape->size.y,
                            emitter->desc->planar ? 0 : shape->size.z};
    LANES_ALIGNED lofx_lanes along;
    switch (shape->type) {
    case LOFX_SHAPE_POINT: fill3(places, count, v3(0, 0, 0)); break;
    case LOFX_SHAPE_BOX: random_in_box(size, seeds, count, RANDOM_SHAPE_X, places); break;
    case LOFX_SHAPE_LINE:
        fill_random((lofx_range){-0.5f, 0.5f}, seeds, count, RANDOM_SHAPE_X, along);
        fill3(places, count, size);
        scale3(places, count, along);
        break;
    case LOFX_SHAPE_ELLIPSE:
    case LOFX_SHAPE_ELLIPSE_EDGE:
        random_in_circle(shape, seeds, count, places);
        stretch3(places, count, v3_scale(size, 0.5f));
        break;
    default:
        random_in_round_shape(emitter, seeds, count, places);
        stretch3(places, count, v3(shape->radius, shape->radius, shape->radius));
    }
}

WIDE_SHARED wf drop_of(wf turns) {
    const wf sine = sine_of(wf_scale(turns, 0.5f));
    return wf_mul(sine, sine);
}

static inline void random_in_fan(const lofx_emitter *emitter, const uint32_t *seeds, int count,
                                 const float *spreads, lofx_lanes *directions) {
    LANES_ALIGNED lofx_lanes circle[2];
    WIDE_EACH (i, count) {
        const wf outer = wf_scale(wf_load(spreads + i), 1.0f / 360);
        wf_store(circle[0] + i, wf_mix(wf_scale(outer, emitter->desc->hollow), outer,
                                       seed_random(wi_load(seeds + i), RANDOM_TILT)));
    }
    fill_circle(circle[0], count, circle);
    WIDE_EACH (i, count) {
        const wi first = wf_less(seed_random(wi_load(seeds + i), RANDOM_HEADING), wf_set(0.5f));
        const wf sine = wf_mul(wf_load(circle[1] + i), wf_select(first, wf_set(1), wf_set(-1)));
        store3(directions, i,
               w3_combine(emitter->direction, wf_load(circle[0] + i), emitter->side, sine));
    }
}

static inline void random_in_cone(const lofx_emitter *emitter, const uint32_t *seeds, int count,
                                  const float *spreads, lofx_lanes *directions) {
    const lofx_emitter_desc *desc = emitter->desc;
    LANES_ALIGNED lofx_lanes drops;
    wf low = wf_set(0);
    wf high = low;
    WIDE_EACH (i, count) {
        if (i == 0 || desc->spread.min != desc->spread.max) {
            const wf outer = wf_scale(wf_load(spreads + i), 1.0f / 360);
            low = desc->hollow > 0 ? drop_of(wf_scale(outer, desc->hollow)) : low;
            high = drop_of(outer);
        }
        wf_store(drops + i,
                 wf_saturate(wf_mix(low, high, seed_random(wi_load(seeds + i), RANDOM_TILT))));
    }
    random_headings(emitter, seeds, count, RANDOM_HEADING, directions);
    tilt(emitter, drops, count, directions);
}

static inline void lean_outward(float fraction, lofx_lanes *places, int count,
                                lofx_lanes *directions) {
    LANES_ALIGNED lofx_lanes outward[3];
    memcpy(outward, places, sizeof outward);
    flush3(outward, count);
    make_unit(outward, count);
    WIDE_EACH (i, count) {
        const w3 cone = LOAD3(directions, i);
        store3(directions, i,
               w3_add_scaled(cone, w3_sub(LOAD3(outward, i), cone), wf_set(fraction)));
    }
    make_unit(directions, count);
}

static inline void random_directions(const lofx_emitter *emitter, const uint32_t *seeds, int count,
                                     lofx_lanes *directions) {
    const lofx_emitter_desc *desc = emitter->desc;
    LANES_ALIGNED lofx_lanes spreads;
    fill_random(desc->spread, seeds, count, RANDOM_SPREAD, spreads);
    if (desc->spread.max == 0) {
        fill3(directions, count, emitter->direction);
    } else if (desc->planar) {
        random_in_fan(emitter, seeds, count, spreads, directions);
    } else {
        random_in_cone(emitter, seeds, count, spreads, directions);
    }
}

#endif
