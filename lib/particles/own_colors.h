/* The colour that a particle's seed picks from a palette, or from an image shape's pixels. */
#ifndef LOFX_PARTICLES_OWN_COLORS_H
#define LOFX_PARTICLES_OWN_COLORS_H

#include "particles/kernels.h"

/* Multiplies the four channels of `colors` by it. */
void lofx_apply_own_colors(const lofx_emitter *emitter, const lofx_block *block, int count,
                           lofx_lanes *colors);

#endif
