#include "particles/homing.h"

/* The integral, from 0 to `t`, of the share of its own velocity that a particle keeps `t` seconds
   into its turn. That share eases from 1 to 0. */
static float kept_until(float t, float turn_time) {
    const float x = f_clamp(t / turn_time, 0, 1);
    return f_min(t, 0) + turn_time * x * (1 - x * x * (1 - x / 2));
}

/* Of the velocity that it has at `start`: the share that is left at the end of a step, and its
 * mean. */
typedef struct shares {
    float last, mean;
} shares;

static shares kept_through(float start, float dt, float turn_time) {
    const float first = f_ease(1 - start / turn_time);
    if (first < 1e-4f) {
        return (shares){0, 0};
    }
    const float last = f_ease(1 - (start + dt) / turn_time) / first;
    const float area = kept_until(start + dt, turn_time) - kept_until(start, turn_time);
    return (shares){last, f_clamp(area / (dt * first), last, 1)};
}

/* The fraction of a straight step at which it comes within `radius` of the point `ahead` of its
   start, or else above 1. The whole step is tested, so that no speed can jump the target. A
   particle that is still turning would never hit a point exactly, so a near miss counts. */
static float find_arrival(lofx_vec3 ahead, lofx_vec3 step, float radius) {
    if (v3_length(ahead) <= radius) {
        return 0;
    }
    const float length = v3_length(step);
    const lofx_vec3 way = v3_unit_or(step, v3(0, 0, 0));
    const float along = v3_dot(ahead, way);
    const float miss = v3_length(v3_add_scaled(ahead, way, -along));
    if (along <= 0 || miss > f_max(radius, length / 8)) {
        return 2;
    }
    return f_max(along - sqrtf(f_max(radius * radius - miss * miss, 0)), 0) / length;
}

static float speed_at(const lofx_motion *motion, float t) {
    const lofx_emitter_desc *desc = motion->emitter->desc;
    const float speed = desc->homing.speed + desc->homing.acceleration * f_max(t, 0);
    return motion->scale *
           (motion->emitter->has_speed_limit ? f_min(speed, desc->max_speed) : speed);
}

void lofx_home(const lofx_motion *motion, const lofx_block *block, int count, const float *times,
               lofx_lanes *offsets, lofx_lanes *velocities, lofx_move_result *result) {
    const lofx_homing *homing = &motion->emitter->desc->homing;
    const float turn_time = f_max(homing->turn_time, 1e-4f);
    const float radius = homing->radius * motion->scale;
    for (int i = 0; i < count; i++) {
        const float dt = times ? times[i] : motion->dt;
        const float delay = particle_random_in(homing->delay, block->seed[i], RANDOM_HOMING_DELAY);
        const float start = block->age[i] - delay;
        if (dt <= 0 || start + dt <= 0) {
            continue;
        }
        const shares kept = kept_through(start, dt, turn_time);
        const lofx_vec3 ahead = v3_sub(motion->home, lane_vector(block->position, i));
        const lofx_vec3 way = v3_unit_or(ahead, v3(0, 0, 0));
        const lofx_vec3 straight = v3_scale(way, speed_at(motion, start + dt / 2) * dt);
        lofx_vec3 step = v3_mix(straight, LANE(offsets, i), kept.mean);
        const float arrival = f_max(find_arrival(ahead, step, radius), -start / dt);
        if (arrival <= 1 && (block->age[i] + arrival * dt) * block->inverse_life[i] < 1) {
            const lofx_vec3 short_by = v3_add_scaled(ahead, step, -arrival);
            step = v3_add_scaled(ahead, short_by,
                                 -f_min(radius / f_max(v3_length(short_by), 1e-12f), 1));
            result->arrived |= (uint64_t)1 << i;
            result->since_arrival[i] = (1 - arrival) * dt;
        }
        set_lane(offsets, i, step);
        set_lane(
            velocities, i,
            v3_mix(v3_scale(way, speed_at(motion, start + dt)), LANE(velocities, i), kept.last));
    }
}

void lofx_finish_arrivals(const lofx_motion *motion, const lofx_block *block,
                          lofx_move_result *result) {
    const lofx_emitter_desc *desc = motion->emitter->desc;
    const bool collides = desc->collision.response != LOFX_RESPONSE_NONE;
    const float rounding = 1e-3f * motion->scale + 1e-6f * v3_length(motion->home);
    const float reach = (desc->homing.radius + desc->collision.radius) * motion->scale + rounding;
    for (uint64_t lanes = collides ? result->arrived : 0; lanes; lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        if (v3_length(v3_sub(lane_vector(block->position, lane), motion->home)) > reach) {
            result->arrived &= ~((uint64_t)1 << lane);
        }
    }
    result->dead |= result->arrived;
}
