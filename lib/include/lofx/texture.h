/* Textures live in the context as plain pixels. A renderer uploads those that it finds stale. */
#ifndef LOFX_TEXTURE_H
#define LOFX_TEXTURE_H

#include <lofx/context.h>

#define LOFX_MAX_TEXTURE_SIZE 8192

typedef struct lofx_texture lofx_texture;

typedef struct lofx_texture_desc {
    int width, height;
    const uint8_t *pixels; /* RGBA, top row first; copied */
    bool premultiplied;    /* whether `pixels` are multiplied by their alpha already */
    bool mipmaps;
    uintptr_t handle; /* instead of pixels: the game's own texture, premultiplied */
    uint64_t key;     /* if not 0, lofx_texture_find() gives this texture for it */
} lofx_texture_desc;

/* Whole pixels or texels. */
typedef struct lofx_area {
    int x, y, width, height;
} lofx_area;

/* What a renderer needs to keep its own copy. */
typedef struct lofx_texture_info {
    uint32_t id;      /* never 0, and never reused by this context */
    uint32_t version; /* grows whenever the pixels or the size change */
    int width, height;
    const uint8_t *pixels; /* premultiplied RGBA, top row (v = 0) first; or NULL */
    bool mipmaps;
    uintptr_t handle;
    bool surface;      /* it has neither pixels nor a handle: commands capture or draw into it */
    lofx_area picture; /* the part of a surface in use; the rest pads it to a power of two */
    bool alpha;        /* a surface that keeps alpha: see lofx_caps.alpha_targets */
    bool nearest;      /* pixel art: read the nearest texel, and do not filter linearly */
} lofx_texture_info;

/* Straight alpha, with mipmaps. */
LOFX_API lofx_texture_desc lofx_texture_defaults(void);
LOFX_API lofx_texture *lofx_texture_create(lofx_context *ctx, const lofx_texture_desc *desc);

/* A new reference to the texture made with `key`, or NULL. Sharing a texture shares batches. */
LOFX_API lofx_texture *lofx_texture_find(lofx_context *ctx, uint64_t key);

/* Gives up one reference. Effects that use the texture keep it alive. */
LOFX_API void lofx_texture_destroy(lofx_texture *texture);

LOFX_API const lofx_texture_info *lofx_texture_get_info(const lofx_texture *texture);

/* The premultiplied pixels, to change before the next render; NULL if it has none. */
LOFX_API uint8_t *lofx_texture_edit(lofx_texture *texture);

/* Writes width * height * 4 bytes with straight alpha, for a renderer that cannot blend
   premultiplied colour. Clear texels are white, so that filtering adds no dark fringe. */
LOFX_API void lofx_texture_copy_straight(const lofx_texture *texture, uint8_t *pixels);

#endif
