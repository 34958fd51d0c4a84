/* What drawing a world and measuring its fill have in common. */
#ifndef LOFX_PARTICLES_DRAW_H
#define LOFX_PARTICLES_DRAW_H

#include "draw/large.h"
#include "particles/soft.h"
#include "particles/walk.h"

/* Opaque meshes write depth, and are drawn before all other particles. */
typedef enum lofx_mesh_pass { MESHES_OPAQUE, MESHES_TRANSLUCENT, MESHES_ALL } lofx_mesh_pass;

typedef struct lofx_painter {
    const lofx_world *world;
    lofx_draw_list *list; /* NULL if it only measures */
    lofx_draw_state state;
    lofx_mesh_pass mesh_pass;
    int64_t faces_left; /* of meshes and beams that it may look at, whether or not they show */
    lofx_large_pass large;
    lofx_soft_pass soft; /* unset if it only measures */
} lofx_painter;

void lofx_painter_begin(lofx_painter *p, const lofx_world *world, const lofx_view *view,
                        lofx_draw_list *list, const lofx_draw_list_desc *desc);

/* Takes up an emitter's texture and blend. */
void lofx_painter_load(lofx_painter *p, lofx_draw_item *item);

/* Whether enough of an emitter's sprites may be large for lofx_draw_large() to pay. */
bool lofx_painter_sees_large(const lofx_painter *p, const lofx_draw_item *item,
                             const lofx_reader *reader);

/* All that lofx_draw_large() needs but the sprites themselves. */
lofx_large_sprites lofx_painter_describe(const lofx_draw_item *item);

#endif
