/* Loading and saving scene files, effect files, images and models. Link lofx::io. A failed load
   leaves nothing behind, and lofx_last_error() gives the file, the line or key, and the cause. */
#ifndef LOFX_IO_H
#define LOFX_IO_H

#include <lofx/effect.h>
#include <lofx/scene.h>

#define LOFX_FILE_VERSION 1       /* The value of an effect file's "lofx" key. */
#define LOFX_SCENE_FILE_VERSION 1 /* The value of a scene file's "lofx_scene" key. */

#define LOFX_MAX_EFFECT_BYTES (1 << 20) /* The largest effect file or scene file. */
#define LOFX_MAX_IMAGE_BYTES (64 << 20) /* The largest image file. */
#define LOFX_MAX_MODEL_BYTES (16 << 20) /* The largest model file. */
#define LOFX_MAX_LOAD_BYTES (512 << 20) /* The most bytes of files and pixels in one load. */
#define LOFX_MAX_LOAD_FILES 256         /* The most files that one load can refer to. */

/* The contents of a file, in memory. */
typedef struct lofx_bytes {
    const void *data; /* The first byte. */
    size_t size;      /* The number of bytes. */
} lofx_bytes;

/* Your own file system or archive, from which lofx reads the textures, models and effects that a
   file refers to. */
typedef struct lofx_file_source {
    /* Fills in `bytes` and returns true, or returns false if there is no such file. `path` is the
       reference joined to the folder of the file that contains it. It uses "/", and has no "." or
       inner "..". */
    bool (*open)(void *user, const char *path, lofx_bytes *bytes);
    void (*close)(void *user, lofx_bytes bytes); /* Optional: releases what `open` returned. */
    void *user;                                  /* Passed to both callbacks. */
} lofx_file_source;

/* Loads a particle effect from disk, with all the files that it refers to. Returns NULL on
   failure. */
LOFX_API lofx_effect *lofx_effect_load(lofx_context *ctx, const char *path);

/* Loads a particle effect from memory, as if the file were at `path`. `source` can be NULL if it
   refers to no other files. */
LOFX_API lofx_effect *lofx_effect_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes,
                                              const lofx_file_source *source);

/* Loads a PNG or JPEG image, or returns NULL. Identical files give the same texture. */
LOFX_API lofx_texture *lofx_texture_load(lofx_context *ctx, const char *path);

/* Loads a PNG or JPEG image from memory, as if the file were at `path`. */
LOFX_API lofx_texture *lofx_texture_load_memory(lofx_context *ctx, const char *path,
                                                lofx_bytes bytes);

/* Loads a model file, or returns NULL. For OBJ files, first call lofx_models_enable(), from
   <lofx/models.h>. Identical files give the same model. */
LOFX_API lofx_model *lofx_model_load(lofx_context *ctx, const char *path);

/* Loads a model from memory, as if the file were at `path`. */
LOFX_API lofx_model *lofx_model_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes);

/* A custom model loader. It creates a model from a file's bytes, or calls lofx_set_error() and
   returns NULL. */
typedef lofx_model *lofx_model_reader(lofx_context *ctx, lofx_bytes file);

/* Sets a custom model loader, for a format such as glTF. */
LOFX_API void lofx_context_set_model_reader(lofx_context *ctx, lofx_model_reader *reader);

/* Returns the path that a texture was last loaded from, or NULL. It is valid until the next
   load. */
LOFX_API const char *lofx_texture_get_path(const lofx_texture *texture);

/* Returns the path that an effect was last loaded from, or NULL. It is valid until the next
   load. */
LOFX_API const char *lofx_effect_get_path(const lofx_effect *effect);

/* Returns the path that a model was last loaded from, or NULL. It is valid until the next load. */
LOFX_API const char *lofx_model_get_path(const lofx_model *model);

/* Writes an effect's JSON into `text`, for you to save at `path`. Returns its length, or 0 on
   failure. Textures and sub-effects are written as paths relative to `path`, and a model with no
   path is written as its arrays. If a file already exists at `path`, its "$schema" is kept. A
   `size` of LOFX_MAX_EFFECT_BYTES is always enough. */
LOFX_API size_t lofx_effect_to_text(lofx_context *ctx, const lofx_effect_desc *desc,
                                    const char *path, char *text, size_t size);

/* Sets one parameter of a description from text. `key` is a path such as "rate", "shape.radius" or
   "bursts[0].count". `value` is written as in an effect file, but names and colours need no quotes.
   It cannot set a texture or a sub-effect. On failure, `desc` is unchanged. */
LOFX_API lofx_result lofx_params_set(lofx_context *ctx, const lofx_param_table *table, void *desc,
                                     const char *key, const char *value);

/* Writes one parameter into `text`, on one line, in the form that lofx_params_set() takes. Returns
   its length, or 0 on failure. A group leaves out members that have their default values. */
LOFX_API size_t lofx_params_get(lofx_context *ctx, const lofx_param_table *table, const void *desc,
                                const char *key, char *text, size_t size);

/* Scenes */

/* Loads a scene from disk, with all the files that it refers to. Returns NULL on failure.
   docs/scene-files.md describes the format. */
LOFX_API lofx_scene *lofx_scene_load(lofx_context *ctx, const char *path);

/* Loads a scene from memory, as if the file were at `path`. `source` can be NULL if it refers to no
   other files. */
LOFX_API lofx_scene *lofx_scene_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes,
                                            const lofx_file_source *source);

/* Works like lofx_scene_load(), but takes the options that files do not hold from `settings`: the
   seed, the threads, your ground callback and so on. Start `settings` from
   lofx_scene_defaults(). */
LOFX_API lofx_scene *lofx_scene_load_with(lofx_context *ctx, const char *path,
                                          const lofx_scene_desc *settings);

/* Works like lofx_scene_load_memory(), with `settings` as in lofx_scene_load_with(). */
LOFX_API lofx_scene *lofx_scene_load_memory_with(lofx_context *ctx, const char *path,
                                                 lofx_bytes bytes, const lofx_file_source *source,
                                                 const lofx_scene_desc *settings);

/* Hot reloads a scene file into a running scene, as lofx_scene_apply() describes. If that file, or
   any that it refers to, is broken, the scene stays as it was. */
LOFX_API lofx_result lofx_scene_reload(lofx_scene *scene, const char *path);

/* Works like lofx_scene_reload(), but reads from memory. */
LOFX_API lofx_result lofx_scene_reload_memory(lofx_scene *scene, const char *path, lofx_bytes bytes,
                                              const lofx_file_source *source);

/* Writes a scene's JSON into `text`, for you to save at `path`. Returns its length, or 0 on
   failure. See lofx_effect_to_text(). */
LOFX_API size_t lofx_scene_to_text(lofx_scene *scene, const char *path, char *text, size_t size);

/* Sets a parameter of a scene from text. `key` is a path such as "water.tint",
   "scene.lamps[0].color" or "fire.core.shape.radius". The text is as for lofx_params_set(), but it
   can also be the path of a texture or an effect to load. It allocates, so use
   lofx_scene_set_param() for a change in every frame. */
LOFX_API lofx_result lofx_scene_set(lofx_scene *scene, const char *key, const char *text);

/* Works like lofx_scene_set(), but can also change a fixed parameter, by recreating the effect and
   losing its state. */
LOFX_API lofx_result lofx_scene_remake(lofx_scene *scene, const char *key, const char *text);

/* Works like lofx_scene_set(), or like lofx_scene_remake() if `may_remake` is true, but reads any
   file that `text` names from `source` instead of from disk. */
LOFX_API lofx_result lofx_scene_set_from(lofx_scene *scene, const char *key, const char *text,
                                         const lofx_file_source *source, bool may_remake);

/* Writes a parameter into `text`, on one line, in the form that lofx_scene_set() takes. Returns its
   length, or 0 on failure. If `key` matches several emitters, it reads the first. */
LOFX_API size_t lofx_scene_get(lofx_scene *scene, const char *key, char *text, size_t size);

/* Returns whether a file is meant to be a scene file rather than an effect file, even if it has
   errors. It returns false, with no error, if the file cannot be read. */
LOFX_API bool lofx_file_is_scene(lofx_context *ctx, const char *path);

/* Works like lofx_file_is_scene(), for a file in memory. */
LOFX_API bool lofx_file_is_scene_memory(lofx_bytes bytes);

#endif
