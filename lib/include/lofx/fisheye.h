/* Barrel or pincushion distortion. The corners stay where they are. */
#ifndef LOFX_FISHEYE_H
#define LOFX_FISHEYE_H

#include <lofx/chain.h>

typedef struct lofx_fisheye_desc {
    float strength; /* above 0 the middle swells; below 0 it shrinks */
} lofx_fisheye_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_fisheye_desc *lofx_fisheye_add(lofx_chain *chain);

/* The same effect, for a scene. */
LOFX_API const lofx_kind *lofx_fisheye_kind(void);

#endif
