#ifndef LOFX_PARTICLES_RIBBON_H
#define LOFX_PARTICLES_RIBBON_H

#include "particles/walk.h"

/* Joins an emitter's particles, oldest first, into a strip that faces the eye. */
void lofx_draw_ribbon(const lofx_particle_kernels *kernels, const lofx_look *look,
                      lofx_reader *reader, const lofx_draw_state *state, lofx_draw_list *list);

#endif
