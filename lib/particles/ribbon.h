#ifndef LOFX_PARTICLES_RIBBON_H
#define LOFX_PARTICLES_RIBBON_H

#include "particles/paint.h"

/* Appends one strip through an emitter's particles, as quads on either path. */
void lofx_draw_ribbon(const lofx_painter *painter, const lofx_draw_item *item, lofx_reader *reader);

#endif
