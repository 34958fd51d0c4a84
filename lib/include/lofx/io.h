/* Scene files, effect files and images. Link lofx::io. A failure leaves nothing half loaded, and
   lofx_last_error() names the file, the line or key, and the cause. */
#ifndef LOFX_IO_H
#define LOFX_IO_H

#include <lofx/effect.h>
#include <lofx/scene.h>

#define LOFX_FILE_VERSION 1       /* the value of an effect file's "lofx" key */
#define LOFX_SCENE_FILE_VERSION 1 /* the value of a scene file's "lofx_scene" key */

#define LOFX_MAX_EFFECT_BYTES (1 << 20) /* of one effect file or scene file */
#define LOFX_MAX_IMAGE_BYTES (64 << 20) /* of one image file */
#define LOFX_MAX_MODEL_BYTES (16 << 20) /* of one model file */
#define LOFX_MAX_LOAD_BYTES (512 << 20) /* of all the files and pixels of one load */
#define LOFX_MAX_LOAD_FILES 256         /* that one effect or scene names, directly or not */

/* A file in memory. */
typedef struct lofx_bytes {
    const void *data;
    size_t size;
} lofx_bytes;

/* Fetches the textures, models and sub-effects that an effect names. `path` is that name joined to
   the folder of the file that holds it, with "/" between parts and no "." or inner "..". */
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

/* Reads a model file. For OBJ files, first call lofx_models_enable(), from <lofx/models.h>. Equal
   files give the same model. */
LOFX_API lofx_model *lofx_model_load(lofx_context *ctx, const char *path);

/* Reads a model file from memory, as if it lay at `path`. */
LOFX_API lofx_model *lofx_model_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes);

/* Makes a new model of a file's bytes, or calls lofx_set_error() and returns NULL. */
typedef lofx_model *lofx_model_reader(lofx_context *ctx, lofx_bytes file);

/* Gives a context the game's own reader of model files, for a format such as glTF. */
LOFX_API void lofx_context_set_model_reader(lofx_context *ctx, lofx_model_reader *reader);

/* The path that each was last loaded from, or NULL. It is valid until the next load. */
LOFX_API const char *lofx_texture_get_path(const lofx_texture *texture);
LOFX_API const char *lofx_effect_get_path(const lofx_effect *effect);
LOFX_API const char *lofx_model_get_path(const lofx_model *model);

/* Writes into `text` the effect file to store at `path`, and returns its length, or 0 on failure.
   It names textures and sub-effects by their paths, from that file's folder, and keeps the
   "$schema" of the file that is there. A model with no path is written as its arrays. A `size` of
   LOFX_MAX_EFFECT_BYTES is enough. */
LOFX_API size_t lofx_effect_to_text(lofx_context *ctx, const lofx_effect_desc *desc,
                                    const char *path, char *text, size_t size);

/* Sets the parameter at `key` ("rate", "shape.radius", "bursts[0].count") from text written as in
   an effect file; names and colours need no quotes. It cannot set a texture or a sub-effect. On
   failure `desc` is unchanged. */
LOFX_API lofx_result lofx_params_set(lofx_context *ctx, const lofx_param_table *table, void *desc,
                                     const char *key, const char *value);

/* Writes into `text`, on one line, what lofx_params_set() takes for the parameter at `key`,
   and returns its length, or 0 on failure. A group leaves out its defaults. */
LOFX_API size_t lofx_params_get(lofx_context *ctx, const lofx_param_table *table, const void *desc,
                                const char *key, char *text, size_t size);

/* Scenes. docs/scene-files.md describes their files. */

/* Reads a scene, and all that it names, from disk. */
LOFX_API lofx_scene *lofx_scene_load(lofx_context *ctx, const char *path);

/* Reads a scene from memory, as if it lay at `path`. `source` may be NULL if it names nothing. */
LOFX_API lofx_scene *lofx_scene_load_memory(lofx_context *ctx, const char *path, lofx_bytes bytes,
                                            const lofx_file_source *source);

/* The same two, with what no file holds taken from `settings`: the seed, the threads, the game's
   ground and so on. Start it from lofx_scene_defaults(). */
LOFX_API lofx_scene *lofx_scene_load_with(lofx_context *ctx, const char *path,
                                          const lofx_scene_desc *settings);
LOFX_API lofx_scene *lofx_scene_load_memory_with(lofx_context *ctx, const char *path,
                                                 lofx_bytes bytes, const lofx_file_source *source,
                                                 const lofx_scene_desc *settings);

/* Reads the file again into a running scene, as lofx_scene_apply() describes. If the file or
   anything that it names is broken, the scene stays as it was. */
LOFX_API lofx_result lofx_scene_reload(lofx_scene *scene, const char *path);
LOFX_API lofx_result lofx_scene_reload_memory(lofx_scene *scene, const char *path, lofx_bytes bytes,
                                              const lofx_file_source *source);

/* Writes into `text` the scene file to store at `path`, as lofx_effect_to_text() does. */
LOFX_API size_t lofx_scene_to_text(lofx_scene *scene, const char *path, char *text, size_t size);

/* Sets the parameter at `key` ("water.tint", "scene.lamps[0].color", "fire.core.shape.radius") as
   lofx_params_set() does, but a texture or an effect is loaded from its path. It allocates;
   lofx_scene_set_param() is for every frame. */
LOFX_API lofx_result lofx_scene_set(lofx_scene *scene, const char *key, const char *text);

/* The same, but a change to a parameter that sizes memory makes the effect again. */
LOFX_API lofx_result lofx_scene_remake(lofx_scene *scene, const char *key, const char *text);

/* Either of those two, with any file that `text` names read from `source` instead of from disk. */
LOFX_API lofx_result lofx_scene_set_from(lofx_scene *scene, const char *key, const char *text,
                                         const lofx_file_source *source, bool may_remake);

/* Writes into `text`, on one line, what lofx_scene_set() takes for `key`, and returns its length,
   or 0 on failure. Of several emitters, it reads the first. */
LOFX_API size_t lofx_scene_get(lofx_scene *scene, const char *key, char *text, size_t size);

/* For tools that take both sorts of file: whether this one is meant as a scene, even if it is
   broken. A file that cannot be read is not, and leaves no error. */
LOFX_API bool lofx_file_is_scene(lofx_context *ctx, const char *path);
LOFX_API bool lofx_file_is_scene_memory(lofx_bytes bytes);

#endif
