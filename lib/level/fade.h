/* Fades a flat polygon where it nears a level's surfaces, by cutting it into cells.

   The distance to a convex piece of a surface is taken to be the greatest of a few linear
   functions. The fade is the least of those distances, so it is linear within cells that straight
   cuts can find. A renderer's blend of their corners is then exact, and nothing pops when the cells
   change. */
#ifndef LOFX_LEVEL_FADE_H
#define LOFX_LEVEL_FADE_H

#include "level/occlusion.h"

enum { LOFX_MOST_CELLS = 96, LOFX_CELL_CORNERS = 14 };

/* A linear function of a point in the polygon. */
typedef struct lofx_slope {
    float x, y, offset;
} lofx_slope;

/* It is convex, and drawn as a fan about its first corner. */
typedef struct lofx_fade_cell {
    lofx_slope fade; /* from 0 on a surface, to 1 */
    int count;
    lofx_point corners[LOFX_CELL_CORNERS];
} lofx_fade_cell;

/* Its point (x, y) is at origin + x right + y up. */
typedef struct lofx_fade_frame {
    lofx_vec3 origin, right, up;
} lofx_fade_frame;

typedef struct lofx_fade_cells {
    int count;
    lofx_fade_cell all[LOFX_MOST_CELLS];
} lofx_fade_cells;

typedef struct lofx_fader {
    const lofx_level *level;  /* may be NULL */
    const lofx_plane *planes; /* solid behind, with unit normals */
    int plane_count;
    float distance;
    float width;      /* of the usual polygon; faces much smaller than that count as rough ground */
    bool cuts_hidden; /* what a face hides from `sight` may be left out */
    lofx_sight sight;
} lofx_fader;

static inline float slope_at(lofx_slope f, lofx_point p) {
    return f.x * p.x + f.y * p.y + f.offset;
}

/* Cuts a convex polygon of up to eight corners, which turn from x toward y. False if that leaves it
 * one cell, as it was. */
bool lofx_fade_polygon(const lofx_fader *fader, const lofx_fade_frame *frame,
                       const lofx_point *corners, int count, lofx_fade_cells *cells);

#endif
