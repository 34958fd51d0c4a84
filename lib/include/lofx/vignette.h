/* Vignette: a post-effect that darkens or colours the corners of the screen. */
#ifndef LOFX_VIGNETTE_H
#define LOFX_VIGNETTE_H

#include <lofx/chain.h>

/* The settings of a vignette. Distances are 0 at the centre and 1 at a corner. */
typedef struct lofx_vignette_desc {
    float strength;       /* The opacity where the fade is complete. */
    float start, falloff; /* Where the fade starts, and the further distance that it takes. */
    lofx_color color;     /* The colour to fade to. */
} lofx_vignette_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_vignette_desc *lofx_vignette_add(lofx_chain *chain);

/* Returns the kind "vignette", for use in a scene. */
LOFX_API const lofx_kind *lofx_vignette_kind(void);

#endif
