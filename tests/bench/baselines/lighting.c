/* Hemispheric lighting as a game would write it for itself: one loop over its own interleaved
   vertices, with the normal matrix worked out beforehand. */
#include "bench/lighting.h"

#include <stdlib.h>

typedef struct vertex {
    lofx_vec3 position;
    uint8_t color[4];
} vertex;

typedef struct lighting {
    ball mesh;
    vertex lit[BALL_VERTICES];
    float amplitude, time;
} lighting;

static void *create(const void *setting) {
    lighting *l = calloc(1, sizeof *l);
    if (l) {
        ball_fill(&l->mesh);
        l->amplitude = ((const lighting_setting *)setting)->amplitude;
    }
    return l;
}

static void ripple(float amplitude, float time, lofx_vec3 *p, lofx_vec3 *n) {
    const float angle = 6.2831853f * (p->y - time);
    const float height = amplitude * sinf(angle);
    const float slope = 6.2831853f * amplitude * cosf(angle);
    const float keep = 1 + slope * n->y;
    *p = (lofx_vec3){p->x + n->x * height, p->y + n->y * height, p->z + n->z * height};
    *n = (lofx_vec3){n->x * keep, n->y * keep - slope, n->z * keep};
}

static double frame(void *state) {
    lighting *l = state;
    const float amplitude = l->amplitude;
    const float time = l->time = fmodf(l->time + LIGHTING_FRAME_SECONDS, 1);
    const lofx_sky_light light = bench_light;
    float m[16];
    lighting_model(time, m);
    m[5] = 1 / m[5]; /* the inverse transpose of this model */
    for (int i = 0; i < BALL_VERTICES; i++) {
        const ball_vertex *v = &l->mesh.vertices[i];
        lofx_vec3 p = v->position;
        lofx_vec3 n = v->normal;
        if (amplitude > 0) {
            ripple(amplitude, time, &p, &n);
        }
        const float x = m[0] * n.x + m[4] * n.y + m[8] * n.z;
        const float y = m[1] * n.x + m[5] * n.y + m[9] * n.z;
        const float z = m[2] * n.x + m[6] * n.y + m[10] * n.z;
        const float t = 0.5f + 0.5f * (x * light.up.x + y * light.up.y + z * light.up.z) /
                                   sqrtf(x * x + y * y + z * z);
        const float open = 1 - v->occlusion;
        const float r = (light.ground.r + (light.sky.r - light.ground.r) * t) * open;
        const float g = (light.ground.g + (light.sky.g - light.ground.g) * t) * open;
        const float b = (light.ground.b + (light.sky.b - light.ground.b) * t) * open;
        l->lit[i] =
            (vertex){p,
                     {(uint8_t)(r * (float)v->albedo[0]), (uint8_t)(g * (float)v->albedo[1]),
                      (uint8_t)(b * (float)v->albedo[2]), 255}};
    }
    return BALL_VERTICES;
}

const contender BASELINE(plain_lighting) = {create, frame, free};
