/* One ring of refraction that spreads and fades. For several at once, add several: they share a
   pass. */
#ifndef LOFX_SHOCKWAVE_H
#define LOFX_SHOCKWAVE_H

#include <lofx/chain.h>

typedef struct lofx_shockwave_desc {
    lofx_anchor anchor;
    lofx_vec3 position;
    float radius;   /* where it dies */
    float width;    /* of the ring, as a fraction of `radius` */
    float strength; /* at 1 the ring almost folds the picture over */
    float progress; /* 0 starts it, and at 1 it is over */
    float duration; /* the seconds in which updates take `progress` to 1; 0 holds it still */
} lofx_shockwave_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_shockwave_desc *lofx_shockwave_add(lofx_chain *chain);

/* The same effect, for a scene. Playing it starts a ring at that place in the world, with `radius`
   times the scale. With a `progress` of 1 it is idle until then. */
LOFX_API const lofx_kind *lofx_shockwave_kind(void);

#endif
