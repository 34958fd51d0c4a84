/* A colour over the whole picture: a flash that dies away, or a fade out or in. */
#ifndef LOFX_FLASH_H
#define LOFX_FLASH_H

#include <lofx/chain.h>

typedef struct lofx_flash_desc {
    float strength; /* the opacity now */
    lofx_color color;
    float target;   /* where updates take `strength` */
    float duration; /* the seconds in which they move it by 1; 0 holds it still */
} lofx_flash_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_flash_desc *lofx_flash_add(lofx_chain *chain);

/* The same effect, for a scene. Playing it flashes `color` times the tint, which then dies away.
   With a `strength` of 0 it is idle until then. */
LOFX_API const lofx_kind *lofx_flash_kind(void);

#endif
