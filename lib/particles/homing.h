/* Homing. A pull toward a point would leave particles in orbit round it. So instead a particle's
   own velocity gives way to a straight flight at the target, and after the turn none of it is left.
 */
#ifndef LOFX_PARTICLES_HOMING_H
#define LOFX_PARTICLES_HOMING_H

#include "particles/kernels.h"

/* Steers a step that the block has yet to take: what it adds to each position, and the velocities
   after it. A step that arrives is cut short, and noted in `result`. `times` is as for the move. */
void lofx_home(const lofx_motion *motion, const lofx_block *block, int count, const float *times,
               lofx_lanes *offsets, lofx_lanes *velocities, lofx_move_result *result);

/* After the step and its collisions: ends those that arrived, unless a surface stopped them. */
void lofx_finish_arrivals(const lofx_motion *motion, const lofx_block *block,
                          lofx_move_result *result);

#endif
