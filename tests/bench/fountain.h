/* The particle cases: one fountain, or a richer effect. */
#ifndef TESTS_BENCH_FOUNTAIN_H
#define TESTS_BENCH_FOUNTAIN_H

#include "bench/bench.h"

#include <lofx/context.h>

typedef enum fountain_output { OUTPUT_QUADS, OUTPUT_SPRITES } fountain_output;

typedef struct fountain_setting {
    int live; /* particles, on average */
    fountain_output output;
    bool rich;      /* with longer curves, spin, turbulence, a flipbook and a bouncy ground */
    bool sorted;    /* drawn from far to near */
    lofx_simd simd; /* in place of the run's own */
} fountain_setting;

#define FRAME_SECONDS (1.0f / 60)
#define MEAN_LIFE 1.5f

/* Enough frames to reach the steady state. */
enum { WARM_UP_FRAMES = 180 };

static inline int fountain_capacity(const fountain_setting *setting) {
    return setting->live + setting->live / 8;
}

DECLARE_BASELINE(plain_fountain);
DECLARE_BASELINE(plain_rich);

#endif
