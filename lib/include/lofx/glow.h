/* Glow (bloom): a post-effect that adds a halo around the brightest parts of the screen. */
#ifndef LOFX_GLOW_H
#define LOFX_GLOW_H

#include <lofx/chain.h>

/* The settings of bloom. */
typedef struct lofx_glow_desc {
    float strength; /* How much light is added. */
    /* The blur radius (sigma) of the widest halo, as a fraction of the screen's height. */
    float radius;
    /* Each channel is raised to this power, so higher values make dim colours glow less. */
    int power;
    float threshold; /* A channel below this does not glow. */
    float knee;      /* Softens the threshold, over this distance to either side of it. */
} lofx_glow_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_glow_desc *lofx_glow_add(lofx_chain *chain);

/* Returns the kind "glow", for use in a scene. */
LOFX_API const lofx_kind *lofx_glow_kind(void);

#endif
