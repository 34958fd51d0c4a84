/* An effect: its emitters, ready to play, and bounds on what they can do. */
#ifndef LOFX_PARTICLES_EFFECT_H
#define LOFX_PARTICLES_EFFECT_H

#include "core/resource.h"
#include "particles/emitter.h"

/* What stepping needs to know of an effect, from its description alone. */
typedef struct lofx_timing {
    float longest_life; /* seconds after which nothing is left of a birth, or of what it set off */
    float longest_step; /* the least of its emitters' */

    /* Bounds over all its emitters, before the instance's scale. */
    float launch_speed; /* with that of the particles which set the launch off */
    float acceleration, wind;
    float inheritance; /* the fraction of a velocity that is passed on */
    float sprite_reach, stretch;
    bool has_sub_emitters, has_drag;
    bool has_scripts; /* or speed curves, which can speed a particle up long after its launch */
} lofx_timing;

struct lofx_effect {
    lofx_resource resource;
    lofx_effect_desc desc;
    lofx_emitter_desc *descs;
    int nesting; /* levels of sub-effects below it */
    bool has_weather, has_planar, has_local;
    bool has_decals;           /* flat sprites, on the surface that it stands on */
    bool cannot_sleep;         /* it has tracers, events or sub-effects, which must not come late */
    float reach, birth_radius; /* the greatest of its emitters' */
    lofx_timing timing;
    uint8_t step_order[LOFX_MAX_EMITTERS]; /* each emitter before any that triggers it */
    lofx_emitter emitters[];
};

#endif
