/* What the example shows. It only writes draw lists, so any renderer can draw it. */
#ifndef SDL_RENDERER_LEVEL_H
#define SDL_RENDERER_LEVEL_H

#include "common.h"

typedef struct level {
    lofx_scene *fx;
    lofx_camera camera;
    lofx_draw_list *backdrop; /* the game's own picture, which never changes */
} level;

/* The scene or effect file at `path`, or the patio if that is NULL. The context owns it all. */
bool level_create(level *self, lofx_context *ctx, lofx_caps caps, const char *path);
void level_run_to_best_moment(level *self);

#endif
