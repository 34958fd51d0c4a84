/* Where the frames of a flipbook, or the regions of an atlas, meet. Filtering reaches across such
   a seam, so a sprite whose seams are not clear has to keep its texture coordinates back. */
#ifndef LOFX_PARTICLES_SEAMS_H
#define LOFX_PARTICLES_SEAMS_H

#include "draw/outline.h"

/* In texels, a sprite keeps back by `least`, or by `per_pixel` times those that a pixel spans. */
typedef struct lofx_seams {
    float least; /* 0 if there is no need */
    float per_pixel;
    lofx_point texels; /* across one frame */
} lofx_seams;

/* Short of half, so that a frame's corner still says which frame it is. */
#define LOFX_MOST_INSET 0.48f

lofx_seams lofx_find_seams(const lofx_frames *frames);

#endif
