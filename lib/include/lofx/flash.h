/* Screen flash: a post-effect that covers the screen with a colour, for a hit flash or a fade. */
#ifndef LOFX_FLASH_H
#define LOFX_FLASH_H

#include <lofx/chain.h>

/* The settings of a screen flash or fade. */
typedef struct lofx_flash_desc {
    float strength;   /* The current opacity. */
    lofx_color color; /* The colour that covers the screen. */
    float target;     /* Each update moves `strength` toward this. */
    /* The seconds that `strength` takes to change by 1. With 0, it does not change. */
    float duration;
} lofx_flash_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_flash_desc *lofx_flash_add(lofx_chain *chain);

/* Returns the kind "flash", for use in a scene. Playing it flashes `color` times the tint, which
   then fades out. Set `strength` to 0 to keep it idle until then. */
LOFX_API const lofx_kind *lofx_flash_kind(void);

#endif
