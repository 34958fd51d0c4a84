/* A picture as textures, to be drawn pixel for pixel. It is cut into square tiles, because a
   renderer may resample a texture that is large or not a power of two. */
#ifndef VIEWER_POSTER_H
#define VIEWER_POSTER_H

#include "picture.h"

#include <lofx/draw.h>

typedef struct poster {
    int width, height, tile_count;
    lofx_texture **tiles;
} poster;

/* Destroy it whether or not this succeeds. */
bool poster_create(poster *sheet, lofx_context *ctx, const picture *image);
void poster_destroy(poster *sheet);

/* Fills a viewport of the picture's size, in the ground stage. */
void poster_draw(const poster *sheet, lofx_draw_list *list);

#endif
