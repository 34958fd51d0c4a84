/* An octagon whose sides face eight fixed directions (an 8-DOP): a box with its corners cut off.
   Unlike a free polygon, it can be grown, joined and clipped one number at a time. */
#ifndef LOFX_DRAW_OCTAGON_H
#define LOFX_DRAW_OCTAGON_H

#include "core/vector.h"

typedef struct lofx_point {
    float x, y;
} lofx_point;

/* The greatest x, x + y, y, y - x, and so on round. The box's sides are the even ones. */
enum { SIDE_X = 0, SIDE_Y = 2, SIDE_MINUS_X = 4, SIDE_MINUS_Y = 6, OCTAGON_SIDES = 8 };

typedef struct lofx_octagon {
    float reach[OCTAGON_SIDES];
} lofx_octagon;

/* Its corners make three quads, so that it shares a batch and its indices with plain sprites. */
enum { OCTAGON_QUADS = 3 };
static const uint8_t octagon_quads[4 * OCTAGON_QUADS] = {0, 1, 2, 3, 0, 3, 4, 7, 4, 5, 6, 7};

static inline lofx_octagon octagon_at(float x, float y) {
    return (lofx_octagon){{x, x + y, y, y - x, -x, -x - y, -y, x - y}};
}

static inline lofx_octagon octagon_empty(void) {
    const float none = -LOFX_FAR;
    return (lofx_octagon){{none, none, none, none, none, none, none, none}};
}

static inline lofx_octagon octagon_box(float left, float top, float right, float bottom) {
    return (lofx_octagon){
        {right, right + bottom, bottom, bottom - left, -left, -left - top, -top, right - top}};
}

static inline lofx_octagon octagon_union(lofx_octagon a, lofx_octagon b) {
    for (int i = 0; i < OCTAGON_SIDES; i++) {
        a.reach[i] = f_max(a.reach[i], b.reach[i]);
    }
    return a;
}

static inline lofx_octagon octagon_intersection(lofx_octagon a, lofx_octagon b) {
    for (int i = 0; i < OCTAGON_SIDES; i++) {
        a.reach[i] = f_min(a.reach[i], b.reach[i]);
    }
    return a;
}

static inline lofx_octagon octagon_grown(lofx_octagon a, float x, float y) {
    const lofx_octagon margin = octagon_box(-x, -y, x, y);
    for (int i = 0; i < OCTAGON_SIDES; i++) {
        a.reach[i] += margin.reach[i];
    }
    return a;
}

static inline lofx_point octagon_size(const lofx_octagon *a) {
    return (lofx_point){f_max(a->reach[SIDE_X] + a->reach[SIDE_MINUS_X], 0),
                        f_max(a->reach[SIDE_Y] + a->reach[SIDE_MINUS_Y], 0)};
}

/* How far along the box's sides each corner is cut. After an intersection two cuts may overlap,
   and are then shortened, which loses nothing that was inside. */
static inline void octagon_cuts(const lofx_octagon *a, float cuts[4]) {
    const lofx_point size = octagon_size(a);
    for (size_t i = 0; i < 4; i++) {
        const float corner = a->reach[2 * i] + a->reach[(2 * i + 2) % OCTAGON_SIDES];
        cuts[i] = f_clamp(corner - a->reach[2 * i + 1], 0, f_min(size.x, size.y));
    }
    for (int i = 0; i < 4; i++) {
        cuts[i] = f_min(cuts[i], (i % 2 ? size.y : size.x) - cuts[(i + 1) % 4]);
    }
}

static inline float octagon_area(const lofx_octagon *a) {
    const lofx_point size = octagon_size(a);
    float c[4];
    octagon_cuts(a, c);
    return size.x * size.y - (c[0] * c[0] + c[1] * c[1] + c[2] * c[2] + c[3] * c[3]) / 2;
}

/* In order, turning from x toward y. */
static inline void octagon_corners(const lofx_octagon *a, lofx_point corners[OCTAGON_SIDES]) {
    const lofx_point low = {-a->reach[SIDE_MINUS_X], -a->reach[SIDE_MINUS_Y]};
    const lofx_point high = {a->reach[SIDE_X], a->reach[SIDE_Y]};
    float c[4];
    octagon_cuts(a, c);
    corners[0] = (lofx_point){high.x, high.y - c[0]};
    corners[1] = (lofx_point){high.x - c[0], high.y};
    corners[2] = (lofx_point){low.x + c[1], high.y};
    corners[3] = (lofx_point){low.x, high.y - c[1]};
    corners[4] = (lofx_point){low.x, low.y + c[2]};
    corners[5] = (lofx_point){low.x + c[2], low.y};
    corners[6] = (lofx_point){high.x - c[3], low.y};
    corners[7] = (lofx_point){high.x, low.y + c[3]};
}

#endif
