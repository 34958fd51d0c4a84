/* Convex polygons for a pass. A sample beyond the picture must repeat its edge, but the fallback
   can clamp texture coordinates only at vertices. So a polygon is cut wherever its samples leave
   the picture, and then clamping its vertices is exact. */
#ifndef LOFX_CHAIN_POLYGON_H
#define LOFX_CHAIN_POLYGON_H

#include "chain/pass.h"

/* A corner's numbers: where it is, the pixel that it shows, a factor on the brush's alpha, and the
   spread of a blur's taps. */
enum { CORNER_X, CORNER_Y, CORNER_U, CORNER_V, CORNER_ALPHA, CORNER_SPREAD, CORNER_NUMBERS };

/* A quad gains at most one corner from each of eight cuts. */
enum { LOFX_MAX_CORNERS = 12 };

typedef struct lofx_polygon {
    int count;
    float corners[LOFX_MAX_CORNERS][CORNER_NUMBERS];
} lofx_polygon;

void lofx_polygon_clip(lofx_polygon *polygon, lofx_rect area);

/* Adds the polygon to the current command, and leaves it cut. */
void lofx_pass_polygon(lofx_pass *pass, lofx_polygon *polygon);

/* Covers all of the brush's target with the same place in its source. */
lofx_step *lofx_pass_cover(lofx_pass *pass, const lofx_brush *brush);

/* Gives back what layers of up to this size overwrote, where they are drawn on the screen. */
void lofx_pass_restore(lofx_pass *pass, const lofx_layer *largest);

#endif
