/* Ripples as they are usually written: two grids of heights, and a unit normal for each point. */
#include "bench/water.h"

#include <math.h>
#include <stdlib.h>

enum { N = WATER_POINTS };

typedef struct normal {
    float x, y, z;
} normal;

typedef struct pond {
    float heights[2][N][N];
    normal normals[N][N];
    int current, drops;
} pond;

static void step(pond *p) {
    float(*now)[N] = p->heights[p->current];
    float(*next)[N] = p->heights[p->current ^= 1];
    for (int z = 1; z < N - 1; z++) {
        for (int x = 1; x < N - 1; x++) {
            const float around = now[z][x - 1] + now[z][x + 1] + now[z - 1][x] + now[z + 1][x];
            next[z][x] = (2 * now[z][x] - next[z][x] + 0.35f * (around - 4 * now[z][x])) * 0.995f;
        }
    }
}

static void find_normals(pond *p) {
    const float two_cells = 2 * 8.0f / (N - 1);
    float(*h)[N] = p->heights[p->current];
    for (int z = 1; z < N - 1; z++) {
        for (int x = 1; x < N - 1; x++) {
            const float dx = h[z][x - 1] - h[z][x + 1];
            const float dz = h[z - 1][x] - h[z + 1][x];
            const float scale = 1 / sqrtf(dx * dx + two_cells * two_cells + dz * dz);
            p->normals[z][x] = (normal){dx * scale, two_cells * scale, dz * scale};
        }
    }
}

static double frame(void *state) {
    pond *p = state;
    p->drops++;
    p->heights[p->current][1 + p->drops * 37 % (N - 2)][1 + p->drops * 101 % (N - 2)] -= 0.05f;
    for (int i = 0; i < WATER_STEPS; i++) {
        step(p);
        find_normals(p);
    }
    return WATER_STEPS * N * N;
}

/* It starts rough all over: the fringe of a lone ripple is denormal numbers, which are slow. */
static void *create(const void *setting) {
    (void)setting;
    pond *p = calloc(1, sizeof *p);
    for (int z = 1; p && z < N - 1; z++) {
        for (int x = 1; x < N - 1; x++) {
            p->heights[0][z][x] = 0.01f * sinf((float)(x * z));
        }
    }
    return p;
}

const contender BASELINE(plain_water) = {create, frame, free};
