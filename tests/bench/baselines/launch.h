/* What the particle baselines share: their vertices, and launching into the fountain's cone. */
#ifndef TESTS_BENCH_BASELINES_LAUNCH_H
#define TESTS_BENCH_BASELINES_LAUNCH_H

#include <math.h>
#include <stdint.h>

typedef struct vertex {
    float position[3], u, v;
    uint8_t color[4];
} vertex;

static inline float random_unit(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (float)(*state >> 8) / 16777216;
}

static inline void launch(float velocity[3], uint32_t *random) {
    const float cosine = 1 - random_unit(random) * (1 - cosf(15 * 3.14159265f / 180));
    const float sine = sqrtf(1 - cosine * cosine);
    const float heading = random_unit(random) * 6.2831853f;
    const float speed = 4 + 2 * random_unit(random);
    velocity[0] = speed * sine * cosf(heading);
    velocity[1] = speed * cosine;
    velocity[2] = speed * sine * sinf(heading);
}

#endif
