#ifndef LOFX_TILT_SHIFT_TILT_SHIFT_H
#define LOFX_TILT_SHIFT_TILT_SHIFT_H

#include "blur/blur.h"

#include <lofx/tilt_shift.h>

/* Where the picture is how blurred. Lengths are pixels. */
typedef struct lofx_defocus {
    lofx_zone_shape shape;
    float band, falloff, sigma; /* the largest */
    float far;                  /* beyond every pixel */
    bool coarse; /* rounding costs more than a blend gains: see lofx_caps.coarse_targets */
    /* Only for a composite: */
    bool direct; /* level 2 is made straight from the frame, and has fewer taps */
    bool small;  /* and the result is of that size too */
} lofx_defocus;

/* Blurs this slight move no pixel by more than a level or two. */
#define LOFX_LEAST_SIGMA 0.3f

/* The blur of the half size and of the quarter size by themselves, once enlarged. */
#define LOFX_HALF_SIGMA 1.1f
#define LOFX_QUARTER_SIGMA 2.0f

/* Appends contours from one sigma to another, which `spread` holds for now. Where the blur never
   reaches the second, they go on to the picture's end. */
void lofx_defocus_contours(const lofx_defocus *focus, lofx_zone *zone, float from, float to,
                           int steps);

/* Blurs the screen. */
void lofx_defocus_draw(const lofx_defocus *focus, lofx_pass *pass);

/* Gives the whole picture at half or quarter size, blurred wherever it should be by more than
 * that. */
const lofx_layer *lofx_defocus_reduce(const lofx_defocus *focus, lofx_pass *pass);

#endif
