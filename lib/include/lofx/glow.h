/* Light that spills from the brightest parts of the picture. */
#ifndef LOFX_GLOW_H
#define LOFX_GLOW_H

#include <lofx/chain.h>

typedef struct lofx_glow_desc {
    float strength;
    float radius;    /* the sigma of the widest halo, in picture heights */
    int power;       /* each channel is raised to this: the higher, the less a dim colour glows */
    float threshold; /* a channel below this adds no light */
    float knee;      /* how far to either side of `threshold` the light takes to set in */
} lofx_glow_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_glow_desc *lofx_glow_add(lofx_chain *chain);

/* The same effect, for a scene. */
LOFX_API const lofx_kind *lofx_glow_kind(void);

#endif
