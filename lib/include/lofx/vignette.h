/* Fades the picture toward its corners. Distances are 0 at the centre and 1 at a corner. */
#ifndef LOFX_VIGNETTE_H
#define LOFX_VIGNETTE_H

#include <lofx/chain.h>

typedef struct lofx_vignette_desc {
    float strength;
    float start, falloff; /* where the fade begins, and how much farther it is complete */
    lofx_color color;
} lofx_vignette_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_vignette_desc *lofx_vignette_add(lofx_chain *chain);

/* The same effect, for a scene. */
LOFX_API const lofx_kind *lofx_vignette_kind(void);

#endif
