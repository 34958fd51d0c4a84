/* The vertex-lighting cases: a stretched ball that turns a little each frame. */
#ifndef TESTS_BENCH_LIGHTING_H
#define TESTS_BENCH_LIGHTING_H

#include "bench/bench.h"
#include "support/ball.h"

#include <lofx/light.h>

typedef struct lighting_setting {
    float amplitude; /* of a ripple of wavelength 1 and speed 1, along y */
} lighting_setting;

#define LIGHTING_FRAME_SECONDS (1.0f / 60)

static const lofx_sky_light bench_light = {
    {0.9f, 0.9f, 1, 1}, {0.3f, 0.2f, 0.1f, 1}, {0.6f, 0.8f, 0}};

static inline void lighting_model(float time, float model[16]) {
    const float c = cosf(time);
    const float s = sinf(time);
    const float matrix[16] = {c, 0, -s, 0, 0, 2, 0, 0, s, 0, c, 0, 0, 0, 0, 1};
    for (int i = 0; i < 16; i++) {
        model[i] = matrix[i];
    }
}

DECLARE_BASELINE(plain_lighting);

#endif
