/* Shockwave: a post-effect of one ring of distortion, which expands and fades. Add several to show
   several at once; they share one pass. */
#ifndef LOFX_SHOCKWAVE_H
#define LOFX_SHOCKWAVE_H

#include <lofx/chain.h>

/* The settings of a shockwave. */
typedef struct lofx_shockwave_desc {
    lofx_anchor anchor; /* Whether its position and radius are on the screen or in the world. */
    lofx_vec3 position; /* The ring's centre. */
    float radius;       /* The radius at which it has faded out. */
    float width;        /* The ring's thickness, as a fraction of `radius`. */
    float strength;     /* The amount of distortion. At 1, the image almost folds over itself. */
    float progress;     /* Set it to 0 to start the ring. At 1, the ring has finished. */
    float duration; /* The seconds that `progress` takes to go from 0 to 1. With 0, it is frozen. */
} lofx_shockwave_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_shockwave_desc *lofx_shockwave_add(lofx_chain *chain);

/* Returns the kind "shockwave", for use in a scene. Playing it starts a ring at that world
   position, with `radius` times the scale. Set `progress` to 1 to keep it idle until then. */
LOFX_API const lofx_kind *lofx_shockwave_kind(void);

#endif
