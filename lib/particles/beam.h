/* Beams: each particle is drawn as a strip from where it is to the effect's target. Its shape
   follows from its seed and its age, so it has no more state than a sprite. */
#ifndef LOFX_PARTICLES_BEAM_H
#define LOFX_PARTICLES_BEAM_H

#include "particles/spine.h"

/* Each takes its quads from `faces_left`, and is dropped once there are none. */
void lofx_draw_beams(lofx_strip_builder *builder, lofx_reader *reader, int64_t *faces_left);

/* Grows a box to hold the beams' spines, whatever shape they take. */
void lofx_beams_measure(const lofx_world *world, const lofx_effect_instance *instance,
                        const lofx_emitter_instance *em, lofx_box *box);

#endif
