/* Tilt-shift: a post-effect like a shallow depth of field, which makes a scene look like a
   miniature. A band or a disc stays sharp, and the blur grows away from it. */
#ifndef LOFX_TILT_SHIFT_H
#define LOFX_TILT_SHIFT_H

#include <lofx/chain.h>

/* The shape of the area that stays sharp: a band or a disc. */
typedef enum lofx_focus {
    LOFX_FOCUS_BAND,  /* A straight band across the screen. */
    LOFX_FOCUS_ROUND, /* A disc around one point. */
} lofx_focus;

/* The settings of tilt-shift. Lengths are fractions of the screen's height. */
typedef struct lofx_tilt_shift_desc {
    float center;       /* The centre of the sharp area, measured down from the top. */
    float angle;        /* The band's angle, in degrees clockwise. */
    float band;         /* How far from its centre the image stays sharp. */
    float falloff;      /* The further distance over which the blur rises to its maximum. */
    float blur;         /* The largest blur radius: the sigma of the Gaussian. */
    lofx_focus focus;   /* Whether the sharp area is a band or a disc. */
    float center_x;     /* The centre of the sharp area, as a fraction of the screen's width. */
    float saturation;   /* Makes colours more vivid. */
    lofx_anchor anchor; /* If it is in the world, `position` replaces `center` and `center_x`. */
    lofx_vec3 position; /* The world position to keep in focus. */
} lofx_tilt_shift_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_tilt_shift_desc *lofx_tilt_shift_add(lofx_chain *chain);

/* Returns the kind "tilt_shift", for use in a scene. */
LOFX_API const lofx_kind *lofx_tilt_shift_kind(void);

#endif
