/* Places that the kernel cannot work out from random numbers alone: those that are looked up in a
   table, and those that are evenly spaced. All are in the emitter's own axes. */
#ifndef LOFX_PARTICLES_PLACEMENT_H
#define LOFX_PARTICLES_PLACEMENT_H

#include "particles/kernels.h"

/* It may change the seeds of an image's particles: see pixel_table.h. */
void lofx_find_places(const lofx_births *births, lofx_block *block, int count, lofx_lanes *places);

/* Puts them in the block's velocities. */
void lofx_find_even_directions(const lofx_births *births, lofx_block *block, int count);

/* Turns the launch cone of each particle on a mesh, as far as the shape's `outward` asks. */
void lofx_turn_toward_normals(const lofx_births *births, lofx_block *block, int count);

/* Orders lifetimes by place, as far as the shape's `wipe` asks. */
void lofx_wipe_lifetimes(const lofx_births *births, const lofx_block *block, int count,
                         float *lives);

/* An even burst puts one particle on each pixel at most. */
static inline int largest_burst(const lofx_emitter *emitter) {
    return emitter->pixels && emitter->desc->shape.even ? emitter->pixels->count : INT32_MAX;
}

#endif
