/* A zone is the part of the picture between two distances from a line or a point. Its triangles
   follow the contours of that distance, so a few dozen do what a grid needs thousands for, and
   none is spent where nothing changes. */
#ifndef LOFX_CHAIN_ZONE_H
#define LOFX_CHAIN_ZONE_H

#include "chain/pass.h"

enum { LOFX_MAX_CONTOURS = 16, LOFX_ZONE_SECTORS = 24 };

typedef struct lofx_zone_shape {
    bool round;
    float x, y;               /* the point, or one on the line */
    float across_x, across_y; /* the line's unit normal, or the radii of the contour at 1 */
} lofx_zone_shape;

/* Alpha and spread run straight from each contour to the next. */
typedef struct lofx_contour {
    float distance, alpha, spread;
} lofx_contour;

typedef struct lofx_zone {
    lofx_zone_shape shape;
    lofx_rect area; /* it is clipped to this */
    int count;
    lofx_contour contours[LOFX_MAX_CONTOURS];
} lofx_zone;

/* Of a pixel from a line, or from a point whose radii are 1. */
static inline float lofx_zone_distance(const lofx_zone_shape *shape, float x, float y) {
    const float right = x - shape->x;
    const float down = y - shape->y;
    return shape->round ? sqrtf(right * right + down * down)
                        : fabsf(right * shape->across_x + down * shape->across_y);
}

/* A rectangle round all of the zone's area that is within its last contour. */
lofx_rect lofx_zone_bounds(const lofx_zone *zone);

/* Adds the zone to the current command. Each point shows the source at its spread times
   (shift_x, shift_y) away. */
void lofx_pass_zone(lofx_pass *pass, const lofx_zone *zone, float shift_x, float shift_y);

#endif
