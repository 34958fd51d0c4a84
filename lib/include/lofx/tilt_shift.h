/* A sharp band or disc, with blur that grows away from it. Lengths are picture heights. */
#ifndef LOFX_TILT_SHIFT_H
#define LOFX_TILT_SHIFT_H

#include <lofx/chain.h>

typedef enum lofx_focus { LOFX_FOCUS_BAND, LOFX_FOCUS_ROUND } lofx_focus;

typedef struct lofx_tilt_shift_desc {
    float center;  /* of the sharp part, down from the top */
    float angle;   /* of the band, in degrees clockwise */
    float band;    /* how far from its middle the picture stays sharp */
    float falloff; /* how much farther the blur takes to reach its most */
    float blur;    /* the Gaussian's largest sigma */
    lofx_focus focus;
    float center_x;     /* of the sharp part, as a fraction of the width */
    float saturation;   /* deepens colours */
    lofx_anchor anchor; /* in the world, `position` takes the place of `center` and `center_x` */
    lofx_vec3 position;
} lofx_tilt_shift_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_tilt_shift_desc *lofx_tilt_shift_add(lofx_chain *chain);

/* The same effect, for a scene. */
LOFX_API const lofx_kind *lofx_tilt_shift_kind(void);

#endif
