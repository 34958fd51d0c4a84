/* Convex polygons for a pass. A sample beyond the picture must repeat its edge, but the fallback
   can clamp texture coordinates only at vertices. So a polygon is cut wherever its samples leave
   the picture, and then clamping its vertices is exact. */
#ifndef LOFX_CHAIN_POLYGON_H
#define LOFX_CHAIN_POLYGON_H

#include "chain/pass.h"

/* A corner's numbers: where it is, the pixel that it shows, a factor on the brush's alpha (or on
 * its colour, if it does not blend), and the spread of a blur's taps. */
enum { CORNER_X, CORNER_Y, CORNER_U, CORNER_V, CORNER_ALPHA, CORNER_SPREAD, CORNER_NUMBERS };

/* A quad gains at most one corner from each of eight cuts. */
enum { LOFX_MAX_CORNERS = 12 };

/* The commands that lofx_pass_multiply() may take. */
enum { LOFX_MOST_MULTIPLIES = 9 };

typedef struct lofx_polygon {
    int count;
    float corners[LOFX_MAX_CORNERS][CORNER_NUMBERS];
} lofx_polygon;

void lofx_polygon_clip(lofx_polygon *polygon, lofx_rect area);

/* Adds a corner to the current command as a vertex, and gives its index. */
int lofx_pass_corner(lofx_pass *pass, const float *corner);

/* Adds the polygon to the current command, and leaves it cut. */
void lofx_pass_polygon(lofx_pass *pass, lofx_polygon *polygon);

/* Covers all of the brush's target with the same place in its source. */
lofx_step *lofx_pass_cover(lofx_pass *pass, const lofx_brush *brush);

/* Multiplies all of a target's red, green and blue by factors from 0 to 256. */
void lofx_pass_multiply(lofx_pass *pass, const lofx_layer *target, lofx_vec3 factors);

#endif
