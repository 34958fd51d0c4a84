/* A particle effect, as a scene holds it. */
#ifndef LOFX_PARTICLES_H
#define LOFX_PARTICLES_H

#include <lofx/kind.h>

typedef struct lofx_particles_desc {
    lofx_effect *effect; /* the scene plays a copy, so setting a parameter leaves this one alone */
    int instances;       /* how many the game plays at once; cues and composites add their own */
    const lofx_effect_desc *changed; /* optional: its parameters, in place of the effect's own */
} lofx_particles_desc;

/* Its typed object is a lofx_particles. */
typedef struct lofx_particles lofx_particles;
LOFX_API const lofx_kind *lofx_particles_kind(void);

/* The copy that plays, until the effect is given other emitters. */
LOFX_API lofx_effect *lofx_particles_get_effect(const lofx_particles *particles);

#endif
