/* What the example shows. It only writes a draw list, so any renderer can draw it. */
#ifndef SDL_RENDERER_DEMO_H
#define SDL_RENDERER_DEMO_H

#include "common.h"

typedef struct demo {
    lofx_world *world;
    lofx_effect *effect; /* played again whenever it ends */
    lofx_instance playing;
    lofx_preview view;

    /* Only the courtyard has these. */
    bool paved;
    lofx_water *water;
    lofx_chain *chain;
} demo;

/* The effect in the file at `path`, or the courtyard if that is NULL. The context owns it all. */
bool demo_create(demo *self, lofx_context *ctx, const char *path);
void demo_update(demo *self, float dt);
void demo_run_to_best_moment(demo *self);
void demo_draw(const demo *self, lofx_draw_list *list);

#endif
