/* A unit sphere in interleaved vertices, as a game might keep it. */
#ifndef TESTS_BALL_H
#define TESTS_BALL_H

#include <lofx/geometry.h>

#include <math.h>

/* The count of vertices is not a multiple of any vector's width. */
enum {
    BALL_COLUMNS = 96,
    BALL_ROWS = 48,
    BALL_VERTICES = (BALL_COLUMNS + 1) * (BALL_ROWS + 1),
    BALL_INDICES = BALL_COLUMNS * BALL_ROWS * 6
};

typedef struct ball_vertex {
    float uv[2];
    lofx_vec3 position;
    uint8_t albedo[4];
    lofx_vec3 normal;
    float occlusion;
} ball_vertex;

typedef struct ball {
    ball_vertex vertices[BALL_VERTICES];
    uint16_t indices[BALL_INDICES];
} ball;

/* White and unoccluded, in rows from the bottom up. */
static inline lofx_geometry ball_fill(ball *b) {
    for (int i = 0; i < BALL_VERTICES; i++) {
        const int row = i / (BALL_COLUMNS + 1);
        const float u = (float)(i % (BALL_COLUMNS + 1) % BALL_COLUMNS) / BALL_COLUMNS;
        const float v = (float)row / BALL_ROWS;
        const float out = sinf(3.14159265f * v);
        const lofx_vec3 p = {out * sinf(6.2831853f * u), -cosf(3.14159265f * v),
                             out * cosf(6.2831853f * u)};
        b->vertices[i] = (ball_vertex){{u, v}, p, {255, 255, 255, 255}, p, 0};
    }
    const int corners[6] = {0, 1, BALL_COLUMNS + 2, 0, BALL_COLUMNS + 2, BALL_COLUMNS + 1};
    for (int i = 0; i < BALL_INDICES; i++) {
        b->indices[i] = (uint16_t)(i / 6 + i / 6 / BALL_COLUMNS + corners[i % 6]);
    }
    const ball_vertex *first = b->vertices;
    return (lofx_geometry){{&first->position, sizeof *first},
                           {&first->normal, sizeof *first},
                           {first->albedo, sizeof *first},
                           {&first->occlusion, sizeof *first},
                           {first->uv, sizeof *first},
                           BALL_VERTICES,
                           b->indices,
                           BALL_INDICES};
}

#endif
