/* Sines that have the same bits on every processor, which libm's do not. */
#ifndef LOFX_CORE_SINE_H
#define LOFX_CORE_SINE_H

#include "core/vector.h"

/* The sine of an angle given in whole turns, within 4e-6. */
static inline float f_sin_turns(float turns) {
    const float wrapped = turns - floorf(turns + 0.5f);
    const float x = f_min(fabsf(wrapped), 0.5f - fabsf(wrapped)) * (2 * LOFX_PI);
    const float s = x * x;
    const float sum = x * (1 + s * (-1.0f / 6 + s * (1.0f / 120 + s * (s / 362880 - 1.0f / 5040))));
    return wrapped < 0 ? -f_min(sum, 1) : f_min(sum, 1);
}

static inline float f_cos_turns(float turns) { return f_sin_turns(turns + 0.25f); }

/* The rotation by so many whole turns, counter-clockwise round a unit axis. */
static inline lofx_quat quat_turns(lofx_vec3 axis, float turns) {
    const lofx_vec3 v = v3_scale(axis, f_sin_turns(turns / 2));
    return quat_unit((lofx_quat){v.x, v.y, v.z, f_cos_turns(turns / 2)});
}

#endif
