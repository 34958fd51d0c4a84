/* The shapes that effects draw in a pass. */
#ifndef LOFX_CHAIN_SHAPES_H
#define LOFX_CHAIN_SHAPES_H

#include "chain/pass.h"

/* ---- Polygons ---- */

/* Convex polygons for a pass. A sample beyond the picture must repeat its edge, but the fallback
   can clamp texture coordinates only at vertices. So a polygon is cut wherever its samples leave
   the picture, and then clamping its vertices is exact. */

/* A corner's numbers: where it is, the pixel that it shows, a factor on the draw call's alpha (or
 * on its colour, if it does not blend), and the spread of a blur's taps. */
enum { CORNER_X, CORNER_Y, CORNER_U, CORNER_V, CORNER_ALPHA, CORNER_SPREAD, CORNER_NUMBERS };

/* A quad gains at most one corner from each of eight cuts. */
enum { LOFX_MAX_CORNERS = 12 };

/* The commands that lofx_pass_multiply() may take. */
enum { LOFX_MOST_MULTIPLIES = 9 };

typedef struct lofx_polygon {
    int count;
    float corners[LOFX_MAX_CORNERS][CORNER_NUMBERS];
} lofx_polygon;

/* Adds a corner to the current command as a vertex, and gives its index. */
int lofx_pass_corner(lofx_pass *pass, const float *corner);

/* Adds the polygon to the current command, and leaves it cut. */
void lofx_pass_polygon(lofx_pass *pass, lofx_polygon *polygon);

/* Covers all of the draw call's target with the same place in its source. */
lofx_step *lofx_pass_fill(lofx_pass *pass, const lofx_draw_call *call);

/* Multiplies all of a target's red, green and blue by factors from 0 to 256. */
void lofx_pass_multiply(lofx_pass *pass, const lofx_pass_image *target, lofx_vec3 factors);

/* ---- Regions ---- */

/* A region is the part of the picture between two distances from a line or a point. Its triangles
   follow the contours of that distance, so a few dozen do what a grid needs thousands for, and
   none is spent where nothing changes. */

enum { LOFX_MAX_CONTOURS = 16, LOFX_REGION_SECTORS = 24 };

typedef struct lofx_region_shape {
    bool round;
    float x, y;               /* the point, or one on the line */
    float across_x, across_y; /* the line's unit normal, or the radii of the contour at 1 */
} lofx_region_shape;

/* Alpha and spread run straight from each contour to the next. */
typedef struct lofx_contour {
    float distance, alpha, spread;
} lofx_contour;

typedef struct lofx_region {
    lofx_region_shape shape;
    lofx_rect area; /* it is clipped to this */
    int count;
    lofx_contour contours[LOFX_MAX_CONTOURS];
} lofx_region;

/* Of a pixel from a line, or from a point whose radii are 1. */
static inline float lofx_region_distance(const lofx_region_shape *shape, float x, float y) {
    const float right = x - shape->x;
    const float down = y - shape->y;
    return shape->round ? sqrtf(right * right + down * down)
                        : fabsf(right * shape->across_x + down * shape->across_y);
}

/* A rectangle round all of the region's area that is within its last contour. */
lofx_rect lofx_region_bounds(const lofx_region *region);

/* Adds the region to the current command. Each point shows the source at its spread times
   (shift_x, shift_y) away. */
void lofx_pass_region(lofx_pass *pass, const lofx_region *region, float shift_x, float shift_y);

#endif
