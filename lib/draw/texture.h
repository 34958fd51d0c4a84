#ifndef LOFX_DRAW_TEXTURE_H
#define LOFX_DRAW_TEXTURE_H

#include "core/resource.h"

#include <lofx/texture.h>

struct lofx_texture {
    lofx_resource resource;
    lofx_texture_info info;
    bool bottom_up; /* of a surface */
    /* Of a surface that particles are drawn small in: grows each time a list writes new ones. */
    uint32_t drawing;
    bool is_late; /* the renderer last filled it after the game had begun its picture */
    /* A texture and its nearest-filtered twin point at each other. The twin holds a reference. */
    struct lofx_texture *twin;
    _Alignas(LOFX_CACHE_LINE) uint8_t pixels[]; /* kernels write whole texels, in vectors */
};

static inline int power_of_two_from(int size) {
    int power = 1;
    while (power < size) {
        power *= 2;
    }
    return power;
}

/* A clear texture without mipmaps, to fill through lofx_texture_edit(). */
lofx_texture *lofx_texture_create_blank(lofx_context *ctx, int width, int height);

/* A new reference to a texture that shows the same pixels with nearest filtering and no mipmaps.
   It has its own id, so a renderer keeps a second copy, and it follows edits to `texture`. */
lofx_texture *lofx_texture_share_nearest(lofx_texture *texture);

/* A surface of one pixel, until lofx_surface_resize(). */
LOFX_API lofx_texture *lofx_surface_create(lofx_context *ctx);

/* Gives it a size no greater than it was made with. Its pixels must then be written again. */
static inline void lofx_texture_reshape(lofx_texture *texture, int width, int height) {
    texture->info.width = width;
    texture->info.height = height;
}

#endif
