/* Textures. The context keeps them as plain pixels, and a renderer uploads each one when it is new
   or has changed. */
#ifndef LOFX_TEXTURE_H
#define LOFX_TEXTURE_H

#include <lofx/context.h>

#define LOFX_MAX_TEXTURE_SIZE 8192 /* The largest width or height of a texture. */

/* A reference-counted image, or a wrapper around one of your own GPU textures. */
typedef struct lofx_texture lofx_texture;

/* Describes a texture. Give either `pixels` or `handle`. */
typedef struct lofx_texture_desc {
    int width, height;     /* In pixels, from 1 to LOFX_MAX_TEXTURE_SIZE. */
    const uint8_t *pixels; /* RGBA bytes, top row first. They are copied. */
    bool premultiplied;    /* Whether `pixels` are already multiplied by their alpha. */
    bool mipmaps;          /* Whether to generate mipmaps. */
    /* Your own GPU texture, such as a GL name. Its alpha must be premultiplied. */
    uintptr_t handle;
    uint64_t key; /* If it is not 0, lofx_texture_find() returns this texture for this key. */
} lofx_texture_desc;

/* A rectangle of whole pixels or texels. */
typedef struct lofx_area {
    int x, y, width, height; /* Its first column and row, and its size. */
} lofx_area;

/* What a renderer needs to upload and cache a texture. */
typedef struct lofx_texture_info {
    uint32_t id;           /* Never 0, and never reused in this context. */
    uint32_t version;      /* Increases whenever the pixels or the size change. */
    int width, height;     /* In pixels, including any padding of a surface. */
    const uint8_t *pixels; /* Premultiplied RGBA, with the top row (v = 0) first, or NULL. */
    bool mipmaps;          /* Whether the renderer should generate mipmaps. */
    uintptr_t handle;      /* Your own GPU texture, or 0. */
    bool surface;      /* It is a render target or a screen capture, with no pixels or handle. */
    lofx_area picture; /* The part of a surface in use. The rest pads it to a power of two. */
    bool alpha;        /* It is a surface that keeps alpha. See lofx_caps.alpha_targets. */
    bool nearest;      /* It is pixel art: use nearest filtering instead of linear. */
} lofx_texture_info;

/* Returns a description with straight alpha and mipmaps. You must set the size and the pixels. */
LOFX_API lofx_texture_desc lofx_texture_defaults(void);

/* Creates a texture, or returns NULL. To load one from a file, use lofx_texture_load(). */
LOFX_API lofx_texture *lofx_texture_create(lofx_context *ctx, const lofx_texture_desc *desc);

/* Returns a new reference to the texture that was created with `key`, or NULL. Effects that share a
   texture can share draw calls. */
LOFX_API lofx_texture *lofx_texture_find(lofx_context *ctx, uint64_t key);

/* Releases your reference to a texture. Effects that use it keep it alive. */
LOFX_API void lofx_texture_destroy(lofx_texture *texture);

/* Returns a texture's size, pixels, id and version. */
LOFX_API const lofx_texture_info *lofx_texture_get_info(const lofx_texture *texture);

/* Returns the premultiplied pixels, for you to change before the next render, or NULL if the
   texture has none. */
LOFX_API uint8_t *lofx_texture_edit(lofx_texture *texture);

/* Writes width * height * 4 bytes with straight alpha, for a renderer that cannot blend
   premultiplied alpha. Transparent texels are white, so that filtering adds no dark fringe. */
LOFX_API void lofx_texture_copy_straight(const lofx_texture *texture, uint8_t *pixels);

#endif
