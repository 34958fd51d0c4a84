/* The kind that puts a particle effect in a scene. */
#ifndef LOFX_PARTICLES_H
#define LOFX_PARTICLES_H

#include <lofx/kind.h>

/* The settings of a particle effect in a scene. */
typedef struct lofx_particles_desc {
    /* The effect. The scene plays a copy, so setting a parameter does not change this one. */
    lofx_effect *effect;
    /* How many copies your code plays at once. The scene adds those of cues and composites. */
    int instances;
    /* An optional description to use instead of the effect's own. */
    const lofx_effect_desc *changed;
} lofx_particles_desc;

/* A particle effect in a scene, as lofx_scene_get_object() returns it. */
typedef struct lofx_particles lofx_particles;

/* Returns the kind "particles", whose object in a scene is a lofx_particles. */
LOFX_API const lofx_kind *lofx_particles_kind(void);

/* Returns the scene's copy of the effect. It is valid until the effect is given a different list of
   emitters. */
LOFX_API lofx_effect *lofx_particles_get_effect(const lofx_particles *particles);

#endif
