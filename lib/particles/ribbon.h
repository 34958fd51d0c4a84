/* Ribbons: strips through an emitter's particles, broken into strands. */
#ifndef LOFX_PARTICLES_RIBBON_H
#define LOFX_PARTICLES_RIBBON_H

#include "particles/draw.h"

/* Fills in the joint that a ribbon would spawn now. False if it is not being drawn on to one. */
bool lofx_strand_head(const lofx_world *world, const lofx_effect_instance *instance,
                      const lofx_emitter_instance *em, lofx_block *head);

/* Ends a ribbon's strand with its emitter at `pose`. Its next joint begins another. */
void lofx_strand_end(const lofx_world *world, const lofx_effect_instance *instance,
                     lofx_emitter_instance *em, lofx_pose pose);

/* Appends one strip through an emitter's particles, as quads on either path. It is trimmed to
   `outlines` unless that is NULL. */
void lofx_draw_ribbon(const lofx_painter *painter, const lofx_draw_item *item, lofx_reader *reader,
                      const lofx_outlines *outlines);

#endif
