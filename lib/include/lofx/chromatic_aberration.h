/* Chromatic aberration: a post-effect of colour fringes that widen toward the screen's edges. */
#ifndef LOFX_CHROMATIC_ABERRATION_H
#define LOFX_CHROMATIC_ABERRATION_H

#include <lofx/chain.h>

/* The settings of chromatic aberration. */
typedef struct lofx_chromatic_aberration_desc {
    float strength; /* How far red shifts, as a fraction of the distance from the centre. */
    bool radial;    /* Shifts colours vertically as well as horizontally. */
} lofx_chromatic_aberration_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_chromatic_aberration_desc *lofx_chromatic_aberration_add(lofx_chain *chain);

/* Returns the kind "chromatic_aberration", for use in a scene. */
LOFX_API const lofx_kind *lofx_chromatic_aberration_kind(void);

#endif
