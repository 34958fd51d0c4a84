/* Jolts and rocks the picture, and enlarges it just enough to hide its edges. */
#ifndef LOFX_SCREEN_SHAKE_H
#define LOFX_SCREEN_SHAKE_H

#include <lofx/chain.h>

typedef struct lofx_screen_shake_desc {
    float strength; /* from 0 to 1; the movement grows with its square, so add to it for each hit */
    float distance; /* the farthest that it moves, in picture heights */
    float angle;    /* the farthest that it turns, in degrees */
    float speed;    /* in shakes a second */
    float duration; /* the seconds in which updates take `strength` from 1 to 0; 0 holds it */
    float jolt;     /* the strength that playing it adds */
} lofx_screen_shake_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_screen_shake_desc *lofx_screen_shake_add(lofx_chain *chain);

/* The same effect, for a scene. Playing it adds `jolt` times the scale to the shaking, which then
   dies away. With a `strength` of 0 it is idle until then. */
LOFX_API const lofx_kind *lofx_screen_shake_kind(void);

#endif
