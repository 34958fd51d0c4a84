/* Draws soft sprites small. Sprites that follow each other, and may share one depth, make a slab.
   The prepare stage draws all the slabs side by side into one small target. The transparent stage
   then lays each over the picture as one flat polygon, which the game's depth buffer cuts at full
   size. So no depth texture is needed, and the screen is never stored and loaded again.

   A target without alpha holds a slab twice: its light on black, and its shade on white. The
   picture is multiplied by the second, and the first is added. */
#ifndef LOFX_DRAW_SLABS_H
#define LOFX_DRAW_SLABS_H

#include "draw/list.h"
#include "draw/octagon.h"
#include "draw/view.h"

enum { LOFX_MOST_SLABS = 48 };

/* Some sprites, as a slab needs to know them. */
typedef struct lofx_slab_load {
    lofx_octagon hull; /* in the viewport's pixels */
    float area;        /* summed over the sprites */
    float depth;
    int scale;   /* the side of a texel, in pixels */
    int count;   /* of sprites */
    bool covers; /* false if they only add light */
    bool lights; /* some only add light */
} lofx_slab_load;

typedef struct lofx_slab {
    lofx_slab_load load;
    lofx_area place; /* of its light, in the target; its shade lies just to the right */
    int first_command, first_shade, end_command;
    lofx_quad_span composites[2]; /* of its light, and of its shade */
} lofx_slab;

/* What lasts while one world is drawn for one view. */
typedef struct lofx_slabs {
    lofx_draw_list *list; /* NULL to plan without drawing */
    const lofx_draw_list_desc *desc;
    const lofx_view *view;
    const lofx_draw_state *state; /* of sprites in the picture */
    lofx_draw_state inside;       /* and of those that were last added to a slab */
    lofx_texture *surface;
    int count;
    float saving;      /* in screens, of the slabs that were opened or considered */
    bool is_open;      /* nothing else has been drawn since the last slab */
    lofx_area shelf;   /* the row of the target that is being filled */
    int width, height; /* of the target, so far */
    lofx_slab all[LOFX_MOST_SLABS];
} lofx_slabs;

void lofx_slabs_begin(lofx_slabs *slabs, lofx_draw_list *list, const lofx_draw_list_desc *desc,
                      const lofx_view *view, const lofx_draw_state *state);

/* Whether the renderer, and the game, allow slabs at all. */
bool lofx_slabs_are_possible(const lofx_draw_list_desc *desc);

/* How many times a slab's sprites, and its polygon, are drawn. */
static inline int slab_passes(const lofx_slabs *slabs, bool covers) {
    return covers && !slabs->desc->caps.alpha_targets ? 2 : 1;
}

/* The pixels that drawing a load in a slab of its own would shade and copy. */
float lofx_slab_cost(const lofx_slabs *slabs, const lofx_slab_load *load);

/* Adds a load to the open slab, or opens one. The caller then appends its sprites with
   the state `inside`, trimmed for the slab's scale. NULL if there is no room, or no gain. */
const lofx_slab *lofx_slabs_add(lofx_slabs *slabs, lofx_slab_load load);

/* Call it before anything else is drawn. */
void lofx_slabs_close(lofx_slabs *slabs);

/* The pixels that the slabs so far cost, apart from their sprites. */
float lofx_slabs_overhead(const lofx_slabs *slabs);

/* Sizes the target, and completes the commands. */
void lofx_slabs_end(lofx_slabs *slabs);

#endif
