/* Mesh particles. The CPU places, culls and lights their faces, and writes each as one of the draw
   list's quads, so that all the meshes that share a texture and a blend are one draw call. */
#ifndef LOFX_PARTICLES_MESHES_H
#define LOFX_PARTICLES_MESHES_H

#include "draw/list.h"
#include "particles/face_light.h"

/* Opaque meshes write depth, and are drawn before all other particles. */
typedef enum lofx_mesh_pass { MESHES_OPAQUE, MESHES_TRANSLUCENT, MESHES_ALL } lofx_mesh_pass;

typedef struct lofx_mesh_job {
    const lofx_draw_item *item;
    lofx_draw_list *list;
    lofx_draw_state state;
    bool premultiplied;
    lofx_mesh_pass pass;
    int64_t *faces_left; /* the painter's */
} lofx_mesh_job;

/* Draws a mesh at each record that belongs to the job's pass. A record's axes are its mesh's x and
   y, and its colour is unlit, with straight alpha. */
void lofx_draw_meshes(const lofx_mesh_job *job, const lofx_sprites *records);

#endif
