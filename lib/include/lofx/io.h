/* Effect files and images. Link lofx::io. A failure leaves nothing half loaded, and
   lofx_last_error() names the file, the line or key, and the cause. */
#ifndef LOFX_IO_H
#define LOFX_IO_H

#include <lofx/effect.h>

#define LOFX_FILE_VERSION 1 /* the value of an effect file's "lofx" key */

#define LOFX_MAX_EFFECT_BYTES (1 << 20) /* of one effect file */
#define LOFX_MAX_IMAGE_BYTES (64 << 20) /* of one image file */
#define LOFX_MAX_LOAD_BYTES (512 << 20) /* of all the files and pixels of one load */
#define LOFX_MAX_LOAD_FILES 256         /* that one effect names, directly or not */

/* A file in memory. */
typedef struct lofx_bytes {
    const void *data;
    size_t size;
} lofx_bytes;

/* Fetches the textures and sub-effects that an effect names. `path` is that name joined to the
   folder of the file that holds it, with "/" between parts and no "." or inner "..". */
typedef struct lofx_file_source {
    bool (*open)(void *user, const char *path, lofx_bytes *bytes);
    void (*close)(void *user, lofx_bytes bytes); /* optional */
    void *user;
} lofx_file_source;

/* Reads an effect, and all that it names, from disk. */
LOFX_API lofx_effect *lofx_effect_load(lofx_context *ctx, const char *path);

/* Reads an effect from memory, as if it lay at `path`. `source` may be NULL if it names nothing. */
LOFX_API lofx_effect *lofx_effect_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes,
                                              const lofx_file_source *source);

/* Reads a PNG or JPEG image. Equal files give the same texture. */
LOFX_API lofx_texture *lofx_texture_load(lofx_context *ctx, const char *path);

/* Reads an image from memory, as if it lay at `path`. */
LOFX_API lofx_texture *lofx_texture_load_memory(lofx_context *ctx, const char *path,
                                                lofx_bytes bytes);

/* The path that each was last loaded from, or NULL. It is valid until the next load. */
LOFX_API const char *lofx_texture_get_path(const lofx_texture *texture);
LOFX_API const char *lofx_effect_get_path(const lofx_effect *effect);

/* Writes into `text` the effect file to store at `path`, and returns its length, or 0 on failure.
   It names textures and sub-effects by their paths, from that file's folder, and keeps the
   "$schema" of the file that is there. A `size` of LOFX_MAX_EFFECT_BYTES is enough. */
LOFX_API size_t lofx_effect_to_text(lofx_context *ctx, const lofx_effect_desc *desc,
                                    const char *path, char *text, size_t size);

/* Sets the parameter at `key` ("rate", "shape.radius", "bursts[0].count") from text written as in
   an effect file; names and colours need no quotes. It cannot set a texture or a sub-effect. On
   failure `desc` is unchanged. */
LOFX_API lofx_result lofx_params_set(lofx_context *ctx, const lofx_param_table *table, void *desc,
                                     const char *key, const char *value);

/* Writes into `text`, on one line, what lofx_params_set() takes for the table's parameter `name`,
   and returns its length, or 0 on failure. A group leaves out its defaults. */
LOFX_API size_t lofx_params_get(lofx_context *ctx, const lofx_param_table *table, const void *desc,
                                const char *name, char *text, size_t size);

#endif
