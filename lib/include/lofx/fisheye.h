/* Fisheye: a post-effect of barrel or pincushion lens distortion. The corners do not move. */
#ifndef LOFX_FISHEYE_H
#define LOFX_FISHEYE_H

#include <lofx/chain.h>

/* The settings of a fisheye lens. */
typedef struct lofx_fisheye_desc {
    float strength; /* Above 0, the centre bulges. Below 0, it shrinks. */
} lofx_fisheye_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_fisheye_desc *lofx_fisheye_add(lofx_chain *chain);

/* Returns the kind "fisheye", for use in a scene. */
LOFX_API const lofx_kind *lofx_fisheye_kind(void);

#endif
