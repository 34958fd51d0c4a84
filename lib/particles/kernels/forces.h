/* Accelerations that differ from particle to particle, before the instance's scale. */
#ifndef LOFX_PARTICLES_KERNELS_FORCES_H
#define LOFX_PARTICLES_KERNELS_FORCES_H

#include "particles/kernels/stages.h"

/* A block halfway through its step. Forces that are taken there, and not at the start, make the
   step a leapfrog one, under which an orbit neither gains energy nor loses it. */
typedef struct halfway {
    LANES_ALIGNED lofx_lanes position[3];
    lofx_lanes noise_position[3], noise_age; /* LOFX_NOISE_DELAY before that */
    const uint32_t *seed;
    const lofx_block *next; /* to fetch meanwhile, or NULL */
} halfway;

/* Two crossing waves over the other two axes. A push that does not vary along its own axis cannot
   bunch particles up or thin them out: the field has no divergence. */
WIDE_INLINE wf eddy(wf a, wf b, float phase) {
    const wf broad = wf_wave(wf_offset(wf_add(wf_scale(a, 0.5f), wf_scale(b, 0.37f)), phase));
    const wf fine = wf_wave(wf_offset(wf_sub(wf_scale(b, 1.13f), wf_scale(a, 0.83f)), -2 * phase));
    return wf_add(wf_scale(broad, 0.65f), wf_scale(fine, 0.35f));
}

static inline void find_turbulence(const lofx_motion *motion, const halfway *block, int count,
                                   lofx_lanes *sums) {
    const lofx_turbulence desc = motion->emitter->desc->turbulence;
    const float phases[3] = {motion->field.phase, motion->field.phase + 0.31f,
                             motion->field.phase + 0.67f};
    const lofx_force_field *field = &motion->field;
    const wf per_size = wf_set(1 / (desc.size * motion->scale));
    const lofx_vec3 *axes = field->eddy_axes;
    LANES_ALIGNED lofx_lanes own[3];
    WIDE_EACH (i, count) {
        const w3 p =
            w3_scale(w3_sub(LOAD3(block->noise_position, i), w3_set(field->eddy_center)), per_size);
        store3(own, i,
               field->are_eddies_turned
                   ? (w3){w3_dot(p, w3_set(axes[0])), w3_dot(p, w3_set(axes[1])),
                          w3_dot(p, w3_set(axes[2]))}
                   : p);
    }
    for (int axis = 0; axis < 3; axis++) {
        const float *first = own[(axis + 1) % 3];
        const float *second = own[(axis + 2) % 3];
        WIDE_EACH (i, count) {
            if (block->next) { /* this is the longest loop, and hides the wait best */
                const size_t third = sizeof *block->next / 3;
                prefetch_slice((const char *)block->next + third * (size_t)axis, third, i);
            }
            const wf push = eddy(wf_load(first + i), wf_load(second + i), phases[axis]);
            wf_store(sums[axis] + i, wf_scale(push, desc.strength));
        }
    }
    if (field->are_eddies_turned) {
        WIDE_EACH (i, count) {
            const w3 push = LOAD3(sums, i);
            store3(sums, i,
                   w3_add_scaled(w3_combine(axes[0], push.x, axes[1], push.y), w3_set(axes[2]),
                                 push.z));
        }
    }
}

WIDE_INLINE w3 flutter(const lofx_motion *motion, wf age, wi seed) {
    const lofx_flutter *desc = &motion->emitter->desc->flutter;
    const wf strength = seed_random_in(desc->strength, seed, RANDOM_FLUTTER_STRENGTH);
    const wf turns =
        wf_mul_add(age, seed_random_in(desc->frequency, seed, RANDOM_FLUTTER_FREQUENCY),
                   wf_scale(seed_random(seed, RANDOM_FLUTTER_PHASE), 64));
    /* The second axis is out of step with the first, so that the path never closes. */
    return w3_combine(motion->field.side, wf_mul(wf_wave(turns), strength), motion->field.depth,
                      wf_mul(wf_wave(wf_scale(turns, 0.77f)), strength));
}

/* The direction of `offset`, weakened to half at `radius`. It fades to nothing at the very
   centre, where a particle would otherwise jitter. */
WIDE_INLINE w3 falling_off(w3 offset, float radius) {
    const w3 scaled = w3_scale(offset, wf_set(1 / radius));
    const wf square = w3_dot(scaled, scaled);
    return w3_scale(scaled, wf_mul(wf_inverse_root(wf_offset(square, 1e-5f)),
                                   wf_reciprocal(wf_offset(square, 1))));
}

WIDE_INLINE w3 attraction(const lofx_motion *motion, w3 position) {
    const lofx_attractor *desc = &motion->emitter->desc->attractor;
    const w3 inward = falling_off(w3_sub(w3_set(motion->field.attractor), position),
                                  desc->radius * motion->scale);
    return w3_scale(inward, wf_set(desc->strength));
}

WIDE_INLINE w3 vortex(const lofx_motion *motion, w3 position) {
    const lofx_vortex *desc = &motion->emitter->desc->vortex;
    const w3 axis = w3_set(motion->field.vortex_axis);
    const w3 offset = w3_across(w3_sub(position, w3_set(motion->field.vortex)), axis);
    const w3 outward = falling_off(offset, desc->radius * motion->scale);
    return w3_sub_scaled(w3_scale(w3_cross(axis, outward), wf_set(desc->strength)), outward,
                         wf_set(desc->pull));
}

/* These fade to nothing in the last millimetre, where rounding would choose their direction. */
WIDE_INLINE w3 radial_and_tangential(const lofx_motion *motion, w3 position, wi seed) {
    const lofx_emitter_desc *desc = motion->emitter->desc;
    const w3 offset = w3_flush(w3_sub(position, w3_set(motion->field.center)));
    const float core = 1e-3f * motion->scale;
    const wf weight = wf_saturate(wf_offset(
        wf_scale(wf_min(w3_dot(offset, offset), wf_set(2 * core * core)), 1 / (core * core)),
        -0.01f));
    const w3 outward = w3_scale(w3_unit(offset), weight);
    const w3 around = w3_cross(w3_set(motion->field.swirl_axis), outward);
    return w3_add_scaled(
        w3_scale(outward, seed_random_in(desc->radial_acceleration, seed, RANDOM_RADIAL)), around,
        seed_random_in(desc->tangential_acceleration, seed, RANDOM_TANGENTIAL));
}

static inline void find_forces(const lofx_motion *motion, const halfway *block, int count,
                               lofx_lanes *sums) {
    const lofx_emitter_desc *desc = motion->emitter->desc;
    if (desc->turbulence.strength > 0) {
        find_turbulence(motion, block, count, sums);
    } else {
        fill3(sums, count, v3(0, 0, 0));
    }
    if (desc->flutter.strength.max > 0) {
        WIDE_EACH (i, count) {
            add3(sums, i, flutter(motion, wf_load(block->noise_age + i), wi_load(block->seed + i)));
        }
    }
    if (desc->attractor.strength != 0) {
        WIDE_EACH (i, count) {
            add3(sums, i, attraction(motion, LOAD3(block->position, i)));
        }
    }
    if (has_vortex(desc)) {
        WIDE_EACH (i, count) {
            add3(sums, i, vortex(motion, LOAD3(block->position, i)));
        }
    }
    if (has_radial_forces(desc)) {
        WIDE_EACH (i, count) {
            add3(
                sums, i,
                radial_and_tangential(motion, LOAD3(block->position, i), wi_load(block->seed + i)));
        }
    }
    if (desc->planar) {
        WIDE_EACH (i, count) {
            store3(sums, i, w3_across(LOAD3(sums, i), w3_set(motion->field.depth)));
        }
    }
}

#endif
