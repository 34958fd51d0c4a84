#ifndef LOFX_SCENE_PARTICLES_H
#define LOFX_SCENE_PARTICLES_H

#include <lofx/particles.h>

/* Past these, a scene's world drops what does not fit. */
enum {
    LOFX_MOST_SCENE_INSTANCES = 16384,
    LOFX_MOST_SCENE_EMITTERS = 32768,
    LOFX_MOST_COPIES = 1024, /* of one sub-effect, or for one cue */
};

/* A copy of an effect's parameters, to change and set. */
typedef struct lofx_effect_draft {
    lofx_effect_desc desc;
    lofx_emitter_desc *emitters;
} lofx_effect_draft;

lofx_effect_draft *lofx_particles_draft(lofx_particles *particles);

/* It changes whenever the emitters, their names, their textures or their sub-effects do. */
uint32_t lofx_particles_get_layout(const lofx_particles *particles);

/* Adds room for `copies` of the effect to play at once. */
void lofx_particles_reserve(const lofx_particles *particles, int copies, lofx_room *room);

bool lofx_particles_has_value(const lofx_particles *particles, const char *name);

/* The seconds for which one play can last, or INFINITY. */
double lofx_particles_longest_run(const lofx_particles *particles);

#endif
