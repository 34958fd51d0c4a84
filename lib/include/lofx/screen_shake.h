/* Screen shake: a post-effect that shakes and rocks the screen, zooming in just enough to hide the
   edges. */
#ifndef LOFX_SCREEN_SHAKE_H
#define LOFX_SCREEN_SHAKE_H

#include <lofx/chain.h>

/* The settings of a screen shake. */
typedef struct lofx_screen_shake_desc {
    /* The trauma, from 0 to 1. The shake grows with its square, so add to it on each hit. */
    float strength;
    float distance; /* The largest movement, as a fraction of the screen's height. */
    float angle;    /* The largest rotation, in degrees. */
    float speed;    /* Shakes per second. */
    float duration; /* The seconds that `strength` takes to fall from 1 to 0. With 0, it stays. */
    float jolt;     /* The strength that playing it in a scene adds. */
} lofx_screen_shake_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_screen_shake_desc *lofx_screen_shake_add(lofx_chain *chain);

/* Returns the kind "screen_shake", for use in a scene. Playing it adds `jolt` times the scale to
   the shake, which then dies away. Set `strength` to 0 to keep it idle until then. */
LOFX_API const lofx_kind *lofx_screen_shake_kind(void);

#endif
