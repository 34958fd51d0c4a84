/* Stages that several kernels use. Each works on the first `count` lanes of its arrays. */
#ifndef LOFX_PARTICLES_KERNELS_STAGES_H
#define LOFX_PARTICLES_KERNELS_STAGES_H

#include "particles/kernels/fetch.h"
#include "particles/kernels/lanes.h"

WIDE_SHARED void fill3(lofx_lanes *streams, int count, lofx_vec3 value) {
    WIDE_EACH (i, count) {
        store3(streams, i, w3_set(value));
    }
}

WIDE_SHARED void make_unit(lofx_lanes *vectors, int count) {
    WIDE_EACH (i, count) {
        store3(vectors, i, w3_unit(LOAD3(vectors, i)));
    }
}

/* The cosine and the sine of each. */
WIDE_SHARED void fill_circle(const float *turns, int count, lofx_lanes circle[2]) {
    WIDE_EACH (i, count) {
        const wf angle = wf_load(turns + i);
        wf_store(circle[0] + i, wf_cos_turns(angle));
        wf_store(circle[1] + i, wf_sin_turns(angle));
    }
}

/* A curve at each particle's own `t`, times `scale`. */
WIDE_SHARED void fill_curve(const lofx_ramp *ramp, const float *t, const lofx_block *block,
                            int count, float scale, float *out) {
    if (ramp->has_random_keys) {
        WIDE_EACH (i, count) {
            wf_store(out + i,
                     wf_scale(ramp_at(ramp, wf_load(t + i), wi_load(block->seed + i)), scale));
        }
        return;
    }
    WIDE_EACH (i, count) {
        wf value;
        ramp_line(ramp, wf_load(t + i), wi_load(block->seed + i), 1, false, &value);
        ramp_apply_factor(ramp, wi_load(block->seed + i), 1, &value);
        wf_store(out + i, wf_scale(value, scale));
    }
}

WIDE_SHARED void scale3(lofx_lanes *vectors, int count, const float *scales) {
    WIDE_EACH (i, count) {
        store3(vectors, i, w3_scale(LOAD3(vectors, i), wf_load(scales + i)));
    }
}

WIDE_SHARED void stretch3(lofx_lanes *vectors, int count, lofx_vec3 scales) {
    WIDE_EACH (i, count) {
        store3(vectors, i, w3_mul(LOAD3(vectors, i), w3_set(scales)));
    }
}

WIDE_SHARED void flush3(lofx_lanes *vectors, int count) {
    WIDE_EACH (i, count) {
        store3(vectors, i, w3_flush(LOAD3(vectors, i)));
    }
}

WIDE_SHARED void fill_random(lofx_range range, const uint32_t *seeds, int count, uint32_t name,
                             float *out) {
    WIDE_EACH (i, count) {
        wf_store(out + i, seed_random_in(range, wi_load(seeds + i), name));
    }
}

/* Moves each position by whole sides into the volume round `center`. A side of 0 does not wrap. */
WIDE_SHARED void wrap(lofx_lanes *positions, int count, lofx_vec3 center, lofx_vec3 sides) {
    const lofx_vec3 inverse = {sides.x > 0 ? 1 / sides.x : 0, sides.y > 0 ? 1 / sides.y : 0,
                               sides.z > 0 ? 1 / sides.z : 0};
    WIDE_EACH (i, count) {
        const w3 position = LOAD3(positions, i);
        const w3 laps = w3_mul(w3_sub(position, w3_set(center)), w3_set(inverse));
        const w3 whole = {wf_round(laps.x), wf_round(laps.y), wf_round(laps.z)};
        store3(positions, i, w3_sub(position, w3_mul(whole, w3_set(sides))));
    }
}

#endif
