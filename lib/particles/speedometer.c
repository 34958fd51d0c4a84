#include "particles/speedometer.h"

/* In seconds. A longer wait between moves is a stop. */
static const float longest_gap = 0.15f;
static const float longest_beat = 0.3f; /* between the game's two rates */
static const float smoothing = 0.06f;   /* of each stage */

/* One sudden change of speed is a start, a stop or a blow. One that is soon undone is a beat. */
static void watch_for_lurches(lofx_speedometer *meter, float speed, float dt) {
    const float change = speed - meter->speed;
    meter->since_lurch += dt;
    meter->uneven = f_max(meter->uneven - dt, 0);
    if (fabsf(change) > 0.2f * f_max(speed, meter->speed)) {
        if (change * meter->lurch < 0 && meter->since_lurch < longest_beat) {
            meter->uneven = longest_beat;
        }
        meter->lurch = change;
        meter->since_lurch = 0;
    }
    meter->speed = speed;
}

/* Two low-pass filters in a row. Their weights start from 0 too, so a start is not held back. */
static lofx_vec3 smooth(lofx_speedometer *meter, lofx_vec3 velocity, float dt) {
    const float share = dt / (smoothing + dt);
    lofx_average in = {velocity, 1};
    for (lofx_average *stage = meter->stages; stage < meter->stages + 2; stage++) {
        *stage = (lofx_average){v3_mix(stage->sum, in.sum, share),
                                f_mix(stage->weight, in.weight, share)};
        in = *stage;
    }
    return v3_flush(v3_scale(in.sum, 1 / in.weight));
}

lofx_vec3 lofx_speedometer_read(lofx_speedometer *meter, lofx_vec3 travel, float dt) {
    const bool moves = !v3_is_zero(travel);
    if (!moves && (meter->stages[0].weight == 0 || meter->still > longest_gap)) {
        *meter = (lofx_speedometer){0};
        return travel;
    }
    const lofx_vec3 velocity = v3_scale(travel, 1 / dt);
    meter->still = moves ? 0 : meter->still + dt;
    watch_for_lurches(meter, v3_length(velocity), dt);
    const lofx_vec3 average = smooth(meter, velocity, dt);
    return meter->uneven > 0 ? average : velocity;
}
