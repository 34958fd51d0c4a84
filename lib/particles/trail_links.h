/* Which emitter each trail of an effect follows. */
#ifndef LOFX_PARTICLES_TRAIL_LINKS_H
#define LOFX_PARTICLES_TRAIL_LINKS_H

#include "particles/effect.h"

/* A point lives for one interval more than its trail's lifetime, so that the tail has somewhere to
   slide from. This is the ratio of the two. */
static inline float trail_overtime(const lofx_emitter_desc *desc) {
    return 1 + 1 / (float)desc->strip.segments;
}

/* The seconds for which an emitter's trails may last after its particles. */
float lofx_trails_outlast(const lofx_effect *effect, const lofx_emitter *leader);

/* Refuses a trail that names no emitter which it can follow. */
lofx_result lofx_trails_check(lofx_context *ctx, const lofx_effect_desc *desc);

/* Joins each trail of an effect to the emitter that it follows. */
void lofx_trails_link(lofx_effect *effect);

#endif
