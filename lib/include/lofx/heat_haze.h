/* One column of hot air, which rises up the picture. For several at once, add several: they share
   a pass. */
#ifndef LOFX_HEAT_HAZE_H
#define LOFX_HEAT_HAZE_H

#include <lofx/chain.h>

typedef struct lofx_heat_haze_desc {
    lofx_anchor anchor;
    lofx_vec3 position; /* of its foot */
    float width, height;
    float strength;        /* the farthest that it moves the picture, as a fraction of `width` */
    float speed;           /* ripples a second */
    bool only_when_played; /* by a scene; otherwise it is idle */
} lofx_heat_haze_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_heat_haze_desc *lofx_heat_haze_add(lofx_chain *chain);

/* The same effect, for a scene. Playing it puts its foot at that place in the world, with its size
   times the scale, until it is stopped. */
LOFX_API const lofx_kind *lofx_heat_haze_kind(void);

#endif
