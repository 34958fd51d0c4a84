/* Mesh particles. The CPU places, culls and lights their faces, and writes each as one of the draw
   list's quads, so that all the meshes that share a texture and a blend are one draw call. */
#ifndef LOFX_PARTICLES_MESHES_H
#define LOFX_PARTICLES_MESHES_H

#include "particles/draw.h"

/* A 2D game may have a depth buffer that it never clears, so its meshes are only sorted. */
static inline bool writes_depth(const lofx_painter *p, const lofx_emitter *emitter) {
    return emitter->can_be_opaque && !emitter->desc->planar && p->mesh_pass != MESHES_ALL;
}

/* Draws those of an emitter's meshes that belong to the painter's pass. `ranks` may be NULL. */
void lofx_draw_meshes(lofx_painter *p, lofx_draw_item *item, lofx_reader *reader,
                      const uint32_t *ranks);

#endif
