/* Snaps sprites to a grid of pixels, once they are otherwise ready to draw. */
#ifndef LOFX_PARTICLES_SNAP_H
#define LOFX_PARTICLES_SNAP_H

#include "particles/world.h"

/* The width of a cell of the grid, in the world. 0 means a pixel of whatever picture it is drawn
 * in. */
float lofx_snap_pixel_size(const lofx_world *world, const lofx_effect_instance *instance,
                           const lofx_emitter *emitter);

/* For flat sprites, which turn in a plane of their own. */
void lofx_snap_angles(const lofx_emitter *emitter, int count, float *degrees);

/* Each sprite's corners are center + radius (+-right +-up), before and after. */
void lofx_snap_sprites(const lofx_draw_item *item, int count, lofx_lanes *centers,
                       lofx_lanes *rights, lofx_lanes *ups, float *radii);

#endif
