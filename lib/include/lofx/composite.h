/* One name for several effects of a scene, such as a grenade's fire, shockwave and scorch mark. One
   id moves or stops them all. */
#ifndef LOFX_COMPOSITE_H
#define LOFX_COMPOSITE_H

#include <lofx/kind.h>

#define LOFX_MAX_COMPOSITE_PARTS 16

typedef struct lofx_composite_part {
    char play[LOFX_NAME_SIZE]; /* an effect of the scene */
    float delay;
    lofx_vec3 offset; /* in the composite's own axes, with y up */
    float scale;
    lofx_color tint;
} lofx_composite_part;

typedef struct lofx_composite_desc {
    int part_count;
    lofx_composite_part parts[LOFX_MAX_COMPOSITE_PARTS];
    int instances; /* how many can be controlled at once; past that, the oldest is let go */
} lofx_composite_desc;

LOFX_API const lofx_kind *lofx_composite_kind(void);

#endif
