/* Weather in a level. Its particles repeat through the world, so they meet the level as they are
   drawn: those under a roof are hidden, and a layer of splashes is laid on the highest surfaces. */
#ifndef LOFX_PARTICLES_SHELTER_H
#define LOFX_PARTICLES_SHELTER_H

#include "particles/kernels.h"

/* Takes sprites that have been wrapped round the camera, and zeroes `visible` where they are not.
 */
void lofx_shelter_apply(const lofx_draw_item *item, int count, lofx_sprite_data *d, float *visible);

/* Tilts the axes of splashes to the surfaces that they were laid on. */
void lofx_shelter_tilt(const lofx_draw_item *item, int count, const lofx_sprite_data *d,
                       lofx_lanes *right, lofx_lanes *up);

#endif
