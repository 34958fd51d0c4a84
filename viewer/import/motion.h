/* Ranges, and the parts of motion that every format has. Angles are counter-clockwise from x. */
#ifndef VIEWER_IMPORT_MOTION_H
#define VIEWER_IMPORT_MOTION_H

#include <lofx/effect.h>

#include <math.h>

static inline lofx_range exactly(float value) { return (lofx_range){value, value}; }

/* Adding 0 turns -0 into 0, which a saved file need not mention. */
static inline lofx_range between(float a, float b) {
    return (lofx_range){fminf(a, b) + 0.0f, fmaxf(a, b) + 0.0f};
}
static inline lofx_range times(lofx_range a, float b) { return between(a.min * b, a.max * b); }
static inline lofx_range plus(lofx_range a, lofx_range b) {
    return (lofx_range){a.min + b.min, a.max + b.max};
}
static inline float clamped(float a, float low, float high) { return fminf(fmaxf(a, low), high); }
static inline lofx_range within(lofx_range a, float low, float high) {
    return between(clamped(a.min, low, high), clamped(a.max, low, high));
}
static inline float middle(lofx_range a) { return (a.min + a.max) / 2; }
static inline bool is_random(lofx_range a) { return a.min != a.max; }
static inline bool is_zero(lofx_range a) { return a.min == 0 && a.max == 0; }

/* From one draw at birth to another at death. */
lofx_curve line_between(lofx_range start, lofx_range end);

void set_launch(lofx_emitter_desc *emitter, lofx_range speed, lofx_range angle);

/* Turns an emitter's motion upside down. Its sprites stay as they are. */
void mirror_motion(lofx_emitter_desc *emitter);

#endif
