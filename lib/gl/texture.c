/* Uploads. Mipmaps are made here and not by GL, so that every profile has the same ones. */
#include "draw/texture.h"
#include "core/vector.h"
#include "gl/renderer.h"
#include "gl/resample.h"

static void set_wrap(lofx_gl *gl, bool repeats) {
    const GLint wrap = repeats ? GL_REPEAT : gl->driver.edge_clamp ? GL_CLAMP_TO_EDGE : GL_CLAMP;
    gl->driver.api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    gl->driver.api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

static GLuint new_texture(lofx_gl *gl, bool mipmaps) {
    const lofx_gl_api *api = &gl->driver.api;
    GLuint name = 0;
    api->GenTextures(1, &name);
    lofx_gl_edit_texture(&gl->cache, name);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                       mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    set_wrap(gl, false);
    return name;
}

/* Left to choose, an old desktop driver may keep only 16 bits a texel. */
static void define_level(lofx_gl *gl, GLint level, GLenum format, lofx_gl_image image) {
    const GLint sized = format == GL_RGB ? GL_RGB8 : GL_RGBA8;
    gl->driver.api.TexImage2D(GL_TEXTURE_2D, level, gl->driver.es ? (GLint)format : sized,
                              image.width, image.height, 0, format, GL_UNSIGNED_BYTE, image.pixels);
}

GLuint lofx_gl_white_texture(lofx_gl *gl) {
    static const uint8_t white[] = {255, 255, 255, 255};
    const GLuint name = new_texture(gl, false);
    lofx_gl_neutral_unpacking(gl);
    define_level(gl, 0, GL_RGB, (lofx_gl_image){1, 1, white});
    return name;
}

/* ES 2 takes any size, but only for a texture that neither repeats nor has mipmaps. */
static int stored_size(const lofx_gl *gl, int size, bool is_plain) {
    const bool any_size = gl->info.caps.npot && (gl->driver.npot || is_plain);
    return i_min(any_size ? size : power_of_two_from(size), gl->info.caps.max_texture_size);
}

/* Stretching pixel art to a power of two would make its texels uneven. So it is padded instead,
   where the fixed-function texture matrix can allow for that. */
static bool is_padded(const lofx_gl *gl, const lofx_texture_info *info, const lofx_gl_copy *copy) {
    return info->nearest && !gl_uses_programs(gl) && !copy->has_repeated &&
           i_max(info->width, info->height) <= gl->info.caps.max_texture_size;
}

lofx_uv lofx_gl_texture_extent(lofx_gl *gl, const lofx_texture *texture) {
    const lofx_texture_info *info = texture ? &texture->info : NULL;
    const lofx_gl_copy *copy =
        info && info->nearest && info->pixels ? lofx_gl_copy_of(gl, info->id) : NULL;
    if (!copy || !is_padded(gl, info, copy)) {
        return (lofx_uv){1, 1};
    }
    return (lofx_uv){(float)info->width / (float)stored_size(gl, info->width, true),
                     (float)info->height / (float)stored_size(gl, info->height, true)};
}

static int halved(int size) { return i_max(size / 2, 1); }

static size_t bytes_of(int width, int height) { return (size_t)width * (size_t)height * 4; }

static void upload_level(lofx_gl *gl, GLint level, lofx_gl_image image, bool exists) {
    if (exists) {
        gl->driver.api.TexSubImage2D(GL_TEXTURE_2D, level, 0, 0, image.width, image.height, GL_RGBA,
                                     GL_UNSIGNED_BYTE, image.pixels);
    } else {
        define_level(gl, level, GL_RGBA, image);
    }
}

static bool upload_pixels(lofx_gl *gl, const lofx_texture_info *info, const lofx_gl_copy *copy) {
    const bool exists = copy->width == info->width && copy->height == info->height;
    const bool is_plain = !info->mipmaps && !copy->has_repeated;
    const int width = stored_size(gl, info->width, is_plain);
    const int height = stored_size(gl, info->height, is_plain);
    const bool resized = width != info->width || height != info->height;
    const bool pads = is_padded(gl, info, copy);
    const size_t resized_bytes = resized ? bytes_of(width, height) : 0;
    /* Each mipmap has at most half the texels of the one before. */
    const size_t mipmap_bytes = info->mipmaps ? 2 * bytes_of(halved(width), halved(height)) : 0;
    const size_t bytes = resized_bytes + mipmap_bytes;
    /* Only a texture that changes is worth keeping memory for. */
    const bool temporary = !exists && bytes > gl->scratch_bytes;
    uint8_t *memory = temporary ? lofx_alloc(gl->ctx, bytes, 1) : lofx_gl_scratch(gl, bytes);
    if (bytes > 0 && !memory) {
        return false;
    }
    lofx_gl_image image = {info->width, info->height, info->pixels};
    if (resized && info->nearest) {
        const lofx_area picture = {0, 0, pads ? info->width : width, pads ? info->height : height};
        image = lofx_gl_resample_nearest(image, width, height, picture, memory);
    } else if (resized) {
        image = lofx_gl_resample(image, width, height, memory);
    }
    upload_level(gl, 0, image, exists);
    size_t used = resized_bytes;
    for (GLint level = 1; info->mipmaps && (image.width > 1 || image.height > 1); level++) {
        image = lofx_gl_resample(image, halved(image.width), halved(image.height), memory + used);
        used += bytes_of(image.width, image.height);
        upload_level(gl, level, image, exists);
    }
    if (temporary) {
        lofx_free(gl->ctx, memory);
    }
    return true;
}

static bool are_opaque(const lofx_texture_info *info) {
    const size_t bytes = bytes_of(info->width, info->height);
    size_t alpha = 3;
    while (alpha < bytes && info->pixels[alpha] == 255) {
        alpha += 4;
    }
    return alpha >= bytes;
}

/* A surface that has been used this often at one size no longer serves views of other sizes. */
enum { SETTLED_USES = 256 };

/* A surface whose size has changed may have a spare of the new one. The canvas has one size. */
static void resize_surface(lofx_gl *gl, lofx_gl_copy *copy, const lofx_texture_info *info) {
    if (copy->width == info->width && copy->height == info->height) {
        if (copy->spares[0].texture && ++copy->uses > SETTLED_USES) {
            lofx_gl_copy_delete_spares(gl, copy);
        }
    } else if (copy->texture && !copy->depth) {
        lofx_gl_copy_swap(copy, info->width, info->height);
        copy->drawing = 0;
    }
    const bool fits = copy->width == info->width && copy->height == info->height;
    copy->version = fits ? info->version : info->version - 1;
}

/* With no `format`, a surface keeps the one that it has. */
lofx_gl_copy *lofx_gl_surface_copy(lofx_gl *gl, const lofx_texture *surface, GLenum format) {
    const lofx_texture_info *info = &surface->info;
    lofx_gl_copy *copy = lofx_gl_copy_of(gl, info->id);
    if (copy && info->surface) {
        resize_surface(gl, copy, info);
    }
    if (!copy || (copy->version == info->version && (!format || format == copy->format))) {
        return copy;
    }
    if (!copy->texture) {
        copy->texture = new_texture(gl, info->mipmaps);
        if (info->nearest) {
            gl->driver.api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            gl->driver.api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
    }
    lofx_gl_edit_texture(&gl->cache, copy->texture);
    lofx_gl_neutral_unpacking(gl);
    if (info->surface) {
        copy->format = format ? format : info->alpha ? GL_RGBA8 : GL_RGB8;
        lofx_gl_format_define(&gl->driver, copy->format, info->width, info->height);
    } else if (!upload_pixels(gl, info, copy)) {
        return NULL;
    }
    copy->opaque = info->surface ? !info->alpha : are_opaque(info);
    copy->version = info->version;
    copy->width = info->width;
    copy->height = info->height;
    return copy;
}

lofx_gl_copy *lofx_gl_texture_copy(lofx_gl *gl, const lofx_texture *texture) {
    return lofx_gl_surface_copy(gl, texture, 0);
}

bool lofx_gl_texture_is_opaque(lofx_gl *gl, const lofx_texture *texture) {
    const lofx_gl_copy *copy =
        texture && !texture->info.handle ? lofx_gl_texture_copy(gl, texture) : NULL;
    return !texture || (copy && copy->opaque);
}

/* Uploads it again if it was stored in a size that cannot repeat. */
static void allow_repeating(lofx_gl *gl, const lofx_texture_info *info) {
    lofx_gl_copy *copy = lofx_gl_copy_of(gl, info->id);
    if (!copy || copy->has_repeated) {
        return;
    }
    copy->has_repeated = true;
    if (info->nearest || /* it may be padded */
        stored_size(gl, info->width, !info->mipmaps) != stored_size(gl, info->width, false) ||
        stored_size(gl, info->height, !info->mipmaps) != stored_size(gl, info->height, false)) {
        copy->version = 0;
        copy->width = 0;
    }
}

GLuint lofx_gl_texture_name(lofx_gl *gl, const lofx_texture *texture, bool repeats) {
    if (!texture) {
        return gl->objects.white;
    }
    if (texture->info.handle) {
        return (GLuint)texture->info.handle;
    }
    if (repeats) {
        allow_repeating(gl, &texture->info);
    }
    lofx_gl_copy *copy = lofx_gl_texture_copy(gl, texture);
    if (copy && copy->repeats != repeats) {
        lofx_gl_edit_texture(&gl->cache, copy->texture);
        set_wrap(gl, repeats);
        copy->repeats = repeats;
    }
    return copy ? copy->texture : 0;
}
