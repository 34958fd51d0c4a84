/* Composites: several effects of a scene that play together under one name. An example is a
   grenade's fire, shockwave and scorch mark. One id moves or stops them all. */
#ifndef LOFX_COMPOSITE_H
#define LOFX_COMPOSITE_H

#include <lofx/kind.h>

#define LOFX_MAX_COMPOSITE_PARTS 16 /* The most parts in one composite. */

/* One of the effects that a composite plays. */
typedef struct lofx_composite_part {
    char play[LOFX_NAME_SIZE]; /* The name of an effect in the scene. */
    float delay;               /* The seconds to wait before playing it. */
    lofx_vec3 offset;          /* Its position in the composite's local space, with y up. */
    float scale;               /* Multiplies its size. */
    lofx_color tint;           /* Multiplies its colour. */
} lofx_composite_part;

/* The settings of a composite. */
typedef struct lofx_composite_desc {
    int part_count;                                      /* The number of `parts` in use. */
    lofx_composite_part parts[LOFX_MAX_COMPOSITE_PARTS]; /* The effects that it plays. */
    int instances; /* How many can be controlled at once. Beyond that, the oldest is forgotten. */
} lofx_composite_desc;

/* Returns the kind "composite", for use in a scene. */
LOFX_API const lofx_kind *lofx_composite_kind(void);

#endif
