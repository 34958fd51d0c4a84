#include "particles/speedometer.h"

/* In seconds. A longer wait between moves is a stop. */
static const float longest_gap = 0.15f;
static const float longest_beat = 0.3f; /* between the game's two rates */
static const float smoothing = 0.06f;   /* of each stage */

/* One sudden change of speed is a start, a stop or a blow. One that is soon undone is a beat. */
static void watch_for_jerks(lofx_velocity_filter *filter, float speed, float dt) {
    const float change = speed - filter->speed;
    filter->since_jerk += dt;
    filter->uneven = f_max(filter->uneven - dt, 0);
    if (fabsf(change) > 0.2f * f_max(speed, filter->speed)) {
        if (change * filter->jerk < 0 && filter->since_jerk < longest_beat) {
            filter->uneven = longest_beat;
        }
        filter->jerk = change;
        filter->since_jerk = 0;
    }
    filter->speed = speed;
}

/* Two low-pass filters in a row. Their weights start from 0 too, so a start is not held back. */
static lofx_vec3 smooth(lofx_velocity_filter *filter, lofx_vec3 velocity, float dt) {
    const float fraction = dt / (smoothing + dt);
    lofx_average in = {velocity, 1};
    for (lofx_average *stage = filter->stages; stage < filter->stages + 2; stage++) {
        *stage = (lofx_average){v3_mix(stage->sum, in.sum, fraction),
                                f_mix(stage->weight, in.weight, fraction)};
        in = *stage;
    }
    return v3_flush(v3_scale(in.sum, 1 / in.weight));
}

lofx_vec3 lofx_velocity_filter_update(lofx_velocity_filter *filter, lofx_vec3 travel, float dt) {
    const bool moves = !v3_is_zero(travel);
    if (!moves && (filter->stages[0].weight == 0 || filter->still > longest_gap)) {
        *filter = (lofx_velocity_filter){0};
        return travel;
    }
    const lofx_vec3 velocity = v3_scale(travel, 1 / dt);
    filter->still = moves ? 0 : filter->still + dt;
    watch_for_jerks(filter, v3_length(velocity), dt);
    const lofx_vec3 average = smooth(filter, velocity, dt);
    return filter->uneven > 0 ? average : velocity;
}
