#include "draw/texture.h"

#include "core/vector.h"

#include <string.h>

lofx_texture_desc lofx_texture_defaults(void) { return (lofx_texture_desc){.mipmaps = true}; }

static size_t pixel_bytes(int width, int height) { return (size_t)width * (size_t)height * 4; }

static void premultiply(uint8_t *pixels, size_t bytes) {
    for (uint8_t *pixel = pixels; pixel < pixels + bytes; pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        }
    }
}

static lofx_texture *allocate(lofx_context *ctx, int width, int height, bool has_pixels) {
    if (i_min(width, height) < 1 || i_max(width, height) > LOFX_MAX_TEXTURE_SIZE) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "a texture is %dx%d; sides must be from 1 to %d", width,
                  height, LOFX_MAX_TEXTURE_SIZE);
        return NULL;
    }
    const size_t bytes = has_pixels ? pixel_bytes(width, height) : 0;
    lofx_texture *texture = lofx_resource_create(ctx, sizeof *texture + bytes);
    if (texture) {
        texture->resource.kind = LOFX_RESOURCE_TEXTURE;
        texture->info = (lofx_texture_info){.id = texture->resource.id,
                                            .version = 1,
                                            .width = width,
                                            .height = height,
                                            .pixels = has_pixels ? texture->pixels : NULL};
    }
    return texture;
}

lofx_texture *lofx_texture_create_blank(lofx_context *ctx, int width, int height) {
    return allocate(ctx, width, height, true);
}

lofx_texture *lofx_surface_create(lofx_context *ctx) {
    lofx_texture *surface = lofx_texture_create_blank(ctx, 1, 1);
    if (surface) {
        surface->info.pixels = NULL;
        surface->info.surface = true;
        surface->info.picture = (lofx_area){0, 0, 1, 1};
    }
    return surface;
}

lofx_texture *lofx_texture_create(lofx_context *ctx, const lofx_texture_desc *desc) {
    if (!desc->pixels == !desc->handle) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "a texture needs either pixels or a handle");
        return NULL;
    }
    lofx_texture *texture = allocate(ctx, desc->width, desc->height, desc->pixels != NULL);
    if (!texture) {
        return NULL;
    }
    texture->resource.key = desc->key;
    texture->info.mipmaps = desc->mipmaps;
    texture->info.handle = desc->handle;
    if (desc->pixels) {
        const size_t bytes = pixel_bytes(desc->width, desc->height);
        memcpy(texture->pixels, desc->pixels, bytes);
        if (!desc->premultiplied) {
            premultiply(texture->pixels, bytes);
        }
    }
    return texture;
}

lofx_texture *lofx_texture_find(lofx_context *ctx, uint64_t key) {
    return lofx_resource_find(ctx, LOFX_TEXTURE_KEY, key);
}

lofx_texture *lofx_texture_share_nearest(lofx_texture *texture) {
    lofx_texture *twin = texture->info.nearest ? texture : texture->twin;
    if (twin) {
        lofx_resource_retain(twin);
        return twin;
    }
    twin = allocate(texture->resource.ctx, texture->info.width, texture->info.height, false);
    if (twin) {
        twin->info.pixels = texture->info.pixels;
        twin->info.handle = texture->info.handle;
        twin->info.nearest = true;
        twin->twin = texture;
        texture->twin = twin;
        lofx_resource_retain(texture);
    }
    return twin;
}

void lofx_texture_destroy(lofx_texture *texture) {
    if (texture && texture->info.nearest && texture->resource.references == 1) {
        texture->twin->twin = NULL;
        lofx_resource_release(texture->twin);
    }
    lofx_resource_release(texture);
}

const lofx_texture_info *lofx_texture_get_info(const lofx_texture *texture) {
    return &texture->info;
}

uint8_t *lofx_texture_edit(lofx_texture *texture) {
    if (!texture->info.pixels) {
        return NULL;
    }
    texture->info.version++;
    if (texture->twin) {
        texture->twin->info.version++;
    }
    return texture->pixels;
}

void lofx_texture_copy_straight(const lofx_texture *texture, uint8_t *pixels) {
    const lofx_texture_info *info = &texture->info;
    const size_t bytes = info->pixels ? pixel_bytes(info->width, info->height) : 0;
    for (size_t at = 0; at < bytes; at += 4) {
        const int alpha = info->pixels[at + 3];
        for (size_t channel = at; channel < at + 3; channel++) {
            const int straight = alpha ? (info->pixels[channel] * 255 + alpha / 2) / alpha : 255;
            pixels[channel] = (uint8_t)i_min(straight, 255);
        }
        pixels[at + 3] = (uint8_t)alpha;
    }
}
