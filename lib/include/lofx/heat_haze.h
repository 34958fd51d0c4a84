/* Heat haze: a post-effect of one column of hot, shimmering air. Add several to show several at
   once; they share one pass. */
#ifndef LOFX_HEAT_HAZE_H
#define LOFX_HEAT_HAZE_H

#include <lofx/chain.h>

/* The settings of a heat haze. */
typedef struct lofx_heat_haze_desc {
    lofx_anchor anchor;    /* Whether its position and size are on the screen or in the world. */
    lofx_vec3 position;    /* The position of the column's base. */
    float width, height;   /* The column's size. */
    float strength;        /* The largest distortion, as a fraction of `width`. */
    float speed;           /* Ripples per second. */
    bool only_when_played; /* Keeps it idle until a scene plays it. */
} lofx_heat_haze_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_heat_haze_desc *lofx_heat_haze_add(lofx_chain *chain);

/* Returns the kind "heat_haze", for use in a scene. Playing it shows the haze at that world
   position, with its size times the scale, until you stop it. */
LOFX_API const lofx_kind *lofx_heat_haze_kind(void);

#endif
