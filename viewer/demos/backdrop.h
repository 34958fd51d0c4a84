/* The empty stage that a preset or a file is shown on: a graded sky, and a tiled ground that fades
   into the distance. All its colours come from the preview's background. */
#ifndef VIEWER_DEMOS_BACKDROP_H
#define VIEWER_DEMOS_BACKDROP_H

#include "demos/mesh.h"

#include <lofx/effect.h>

typedef struct backdrop {
    lofx_color horizon, zenith;
    mesh ground, tiles;
    lofx_uv *tile_uvs;
    lofx_texture *tile;
    bool solid; /* the ground hides what is under it; false at first */
} backdrop;

/* The ground is at `height`. Destroy it whether or not this succeeds. */
bool backdrop_create(backdrop *stage, lofx_context *ctx, const lofx_preview *hint, float height);
void backdrop_destroy(backdrop *stage);
void backdrop_draw(const backdrop *stage, const lofx_camera *camera, lofx_draw_list *list);

/* Covers the view with a picture, whose sides or whose top and bottom are cut off to fit. */
void backdrop_draw_picture(const lofx_texture *image, const lofx_camera *camera,
                           lofx_draw_list *list);

#endif
