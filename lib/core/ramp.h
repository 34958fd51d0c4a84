/* A curve or a gradient, in the form that wide kernels evaluate. */
#ifndef LOFX_CORE_RAMP_H
#define LOFX_CORE_RAMP_H

#include <lofx/params.h>

/* low + span * a random number, in up to four channels. */
typedef struct lofx_ramp_value {
    float low[4], span[4];
    uint32_t stream;   /* of that number; 0 when the span is empty */
    float ceiling;     /* if above 0, each channel then strays, and is kept from 0 to this */
    float variance[4]; /* how far it may stray either way */
} lofx_ramp_value;

/* The line from the key before: it begins at `start` and takes 1 / `rate` to get here. */
typedef struct lofx_ramp_key {
    float start, rate;
    lofx_ramp_value value;
} lofx_ramp_key;

typedef struct lofx_ramp {
    int key_count; /* at least 1 */
    bool has_random_keys, has_from;
    lofx_ramp_value from;
    lofx_ramp_value factor; /* only if it is random; a constant is folded into the keys */
    lofx_ramp_key keys[LOFX_MAX_KEYS];
} lofx_ramp;

/* Ramps with different `name`s draw independent random numbers. */
void lofx_ramp_from_curve(lofx_ramp *ramp, const lofx_curve *curve, uint32_t name);
void lofx_ramp_from_gradient(lofx_ramp *ramp, const lofx_gradient *gradient, uint32_t name);

/* Lets each channel of the first and last keys stray on its own. */
void lofx_ramp_vary(lofx_ramp *ramp, lofx_color start, lofx_color end, float ceiling,
                    uint32_t name);

/* Makes the ramp of this gradient hold each key's value until the next key's time. */
void lofx_ramp_hold_keys(lofx_ramp *ramp, const lofx_gradient *gradient);

/* A curve's value at `t`, for the one thing whose `seed` this is. */
float lofx_curve_at(const lofx_curve *curve, float t, uint32_t seed);

#endif
