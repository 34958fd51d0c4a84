/* Colour grading: a post-effect that applies exposure, tint, contrast and saturation, in that
   order. With its default settings it does nothing, and is not drawn. */
#ifndef LOFX_COLOR_GRADE_H
#define LOFX_COLOR_GRADE_H

#include <lofx/chain.h>

/* The settings of a colour grade. */
typedef struct lofx_color_grade_desc {
    float exposure;   /* Brightness, in stops: 1 doubles the stored colour values. */
    float contrast;   /* Multiplies each channel's distance from mid grey. */
    float saturation; /* 0 is greyscale, and 1 is unchanged. */
    lofx_color tint;  /* Multiplies the screen. Its alpha is the tint's strength. */
} lofx_color_grade_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_color_grade_desc *lofx_color_grade_add(lofx_chain *chain);

/* Returns the kind "color_grade", for use in a scene. */
LOFX_API const lofx_kind *lofx_color_grade_kind(void);

#endif
