/* The work that both sides of the water case do. */
#ifndef TESTS_BENCH_WATER_H
#define TESTS_BENCH_WATER_H

#include "bench/bench.h"

/* A timed frame is one drop and then many steps, each with its normals, so that work which lofx
   does only every few steps is counted too. */
enum { WATER_POINTS = 256, WATER_STEPS = 12 };

DECLARE_BASELINE(plain_water);
extern const contender plain_water_scalar;

#endif
