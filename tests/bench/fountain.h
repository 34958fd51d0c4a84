/* The particle cases: one fountain, or many small bursts of the same particles. */
#ifndef TESTS_BENCH_FOUNTAIN_H
#define TESTS_BENCH_FOUNTAIN_H

#include "bench/bench.h"

typedef enum fountain_output { OUTPUT_NONE, OUTPUT_QUADS, OUTPUT_SPRITES } fountain_output;

typedef struct fountain_setting {
    int live;  /* particles, on average */
    int burst; /* if not 0, they come from short-lived effects of this many */
    fountain_output output;
} fountain_setting;

#define FRAME_SECONDS (1.0f / 60)
#define MEAN_LIFE 1.5f

/* Enough frames to reach the steady state. */
enum { WARM_UP_FRAMES = 180 };

/* A small effect lasts until its last particle dies, at nearly 2 s. So this many a frame keep
   live / burst effects playing, a quarter of whose particles have died. */
static inline float bursts_a_frame(const fountain_setting *setting) {
    return (float)setting->live / (float)setting->burst / 2 * FRAME_SECONDS;
}

static inline int fountain_capacity(const fountain_setting *setting) {
    return setting->live + setting->live / 8;
}

DECLARE_BASELINE(plain_fountain);

#endif
