/* Colour fringes that widen toward the picture's edges. */
#ifndef LOFX_CHROMATIC_ABERRATION_H
#define LOFX_CHROMATIC_ABERRATION_H

#include <lofx/chain.h>

typedef struct lofx_chromatic_aberration_desc {
    float strength; /* red's shift, as a fraction of the distance from the centre */
    bool radial;    /* shifts along both axes, and not only across */
} lofx_chromatic_aberration_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_chromatic_aberration_desc *lofx_chromatic_aberration_add(lofx_chain *chain);

/* The same effect, for a scene. */
LOFX_API const lofx_kind *lofx_chromatic_aberration_kind(void);

#endif
