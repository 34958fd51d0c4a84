/* Which way meshes and tumbling sprites are turned. */
#ifndef LOFX_PARTICLES_POSE_H
#define LOFX_PARTICLES_POSE_H

#include "particles/kernels.h"

/* What the kernel has found out about a block, and where the answers go. */
typedef struct lofx_posing {
    const float *ages;   /* at which each stopped turning, or else its own */
    const float *angles; /* degrees about its own axis */
    const float *half_heights;
    lofx_lanes *right, *up; /* as a sprite's; they are a mesh's x and y */
    float *radius;
} lofx_posing;

/* It also moves their centres: for the pivot, and onto the surface that they rest on. */
void lofx_pose_particles(const lofx_draw_item *item, const lofx_block *block, int count,
                         lofx_sprite_data *d, const lofx_posing *posing);

#endif
