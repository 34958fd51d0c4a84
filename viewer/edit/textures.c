#include "edit/textures.h"

#include "presets.h"
#include "report.h"

#include <string.h>

lofx_texture *texture_load(lofx_context *ctx, const char *path) {
    lofx_bytes bytes;
    return builtin_find(path, &bytes) ? lofx_texture_load_memory(ctx, path, bytes)
                                      : lofx_texture_load(ctx, path);
}

/* It destroys `aside`. */
static lofx_texture *copy_from(lofx_context *aside, lofx_context *ctx, const char *path) {
    const lofx_texture *loaded = aside ? texture_load(aside, path) : NULL;
    lofx_texture *copy = NULL;
    if (loaded) {
        const lofx_texture_info *info = lofx_texture_get_info(loaded);
        const lofx_texture_desc desc = {info->width, info->height, info->pixels,
                                        .premultiplied = true, .mipmaps = true};
        copy = lofx_texture_create(ctx, &desc);
    }
    lofx_context_destroy(aside);
    return copy;
}

lofx_texture *texture_peek(lofx_context *ctx, const char *path) {
    return copy_from(reporting_context(LOFX_SIMD_AUTO), ctx, path);
}

lofx_texture *texture_peek_quietly(lofx_context *ctx, const char *path) {
    return copy_from(lofx_context_create(NULL), ctx, path);
}

bool textures_look_alike(const lofx_texture *a, const lofx_texture *b) {
    if (!a || !b) {
        return false;
    }
    const lofx_texture_info *first = lofx_texture_get_info(a);
    const lofx_texture_info *second = lofx_texture_get_info(b);
    return first->pixels && second->pixels && first->width == second->width &&
           first->height == second->height &&
           memcmp(first->pixels, second->pixels,
                  (size_t)first->width * (size_t)first->height * 4) == 0;
}
