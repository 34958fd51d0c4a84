/* Exposure, tint, contrast and saturation, in that order. At its defaults it is idle. */
#ifndef LOFX_COLOR_GRADE_H
#define LOFX_COLOR_GRADE_H

#include <lofx/chain.h>

typedef struct lofx_color_grade_desc {
    float exposure;   /* in stops of the stored values: 1 doubles them */
    float contrast;   /* a factor on the distance from mid grey */
    float saturation; /* 0 is grey, and 1 is unchanged */
    lofx_color tint;  /* multiplies the picture, as far as its alpha says */
} lofx_color_grade_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_color_grade_desc *lofx_color_grade_add(lofx_chain *chain);

/* The same effect, for a scene. */
LOFX_API const lofx_kind *lofx_color_grade_kind(void);

#endif
