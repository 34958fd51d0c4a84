/* Clip space, for what is projected on the CPU. */
#ifndef LOFX_DRAW_CLIP_H
#define LOFX_DRAW_CLIP_H

#include <lofx/draw.h>

typedef struct clip_point {
    float x, y, z, w;
} clip_point;

/* The planes are the viewport's four sides, the near plane, and the far one. */
enum { CLIP_ALL_BUT_FAR = 5, CLIP_PLANES = 6 };

/* Each plane can add a corner to a triangle, and rounding may add one that geometry cannot. */
typedef struct clip_polygon {
    clip_point corners[3 + CLIP_PLANES + 1];
    int count;
} clip_polygon;

static inline clip_point to_clip(const float m[16], lofx_vec3 p) {
    return (clip_point){m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                        m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                        m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14],
                        m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15]};
}

/* The same for a direction. */
static inline clip_point axis_to_clip(const float m[16], lofx_vec3 v) {
    return (clip_point){m[0] * v.x + m[4] * v.y + m[8] * v.z, m[1] * v.x + m[5] * v.y + m[9] * v.z,
                        m[2] * v.x + m[6] * v.y + m[10] * v.z,
                        m[3] * v.x + m[7] * v.y + m[11] * v.z};
}

/* A bit for each of the first `planes` that the point is outside. */
static inline unsigned clip_code(clip_point p, int planes) {
    const unsigned inside = (p.w + p.x >= 0 ? 1U : 0) | (p.w - p.x >= 0 ? 2U : 0) |
                            (p.w + p.y >= 0 ? 4U : 0) | (p.w - p.y >= 0 ? 8U : 0) |
                            (p.w + p.z >= 0 ? 16U : 0) | (p.w - p.z >= 0 ? 32U : 0);
    return ~inside & ((1U << planes) - 1);
}

/* Splits a state's transform in two. `first` is for the CPU, and has its near plane at z = -w
   whichever way the depth runs. The state keeps the rest, for points that are divided by w. */
void lofx_clip_split(lofx_draw_state *state, float first[16]);

/* Leaves the part of a convex polygon that is inside the first `planes`. */
void lofx_clip_polygon(clip_polygon *shape, int planes);

#endif
