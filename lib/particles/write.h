/* Runs a kernel that writes particles, on the world's threads, in their own order or by rank. */
#ifndef LOFX_PARTICLES_WRITE_H
#define LOFX_PARTICLES_WRITE_H

#include "particles/world.h"

/* Room for one emitter's particles, and what to write there. `ranks` may be NULL. */
typedef struct lofx_write_job {
    lofx_write_kernel *write;
    const lofx_draw_item *item;
    const uint32_t *ranks;
    lofx_output out;
    int room;
} lofx_write_job;

void lofx_write_particles(const lofx_world *world, const lofx_write_job *job, lofx_reader *reader);

#endif
