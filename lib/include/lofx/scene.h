/* Scenes, which are the usual way to use lofx. A scene holds named effects of any kind, and the
   environment that they share. You update and draw them all with one call each, and the scene sizes
   its own particle world and draw list. <lofx/io.h> loads a scene from a file and sets its
   parameters from text, and <lofx/gl.h> draws it. See docs/scenes.md. */
#ifndef LOFX_SCENE_H
#define LOFX_SCENE_H

#include <lofx/chain.h>
#include <lofx/kind.h>
#include <lofx/model.h>

#define LOFX_MAX_SCENE_EFFECTS 128  /* The most effects in one scene. */
#define LOFX_ALL_LAYERS 0xffffffffu /* The layer mask with every layer set. */

/* A set of named effects, and their shared environment. */
typedef struct lofx_scene lofx_scene;

/* Describes one effect of a scene. Zero-initialise it. */
typedef struct lofx_scene_entry {
    const char *name; /* It cannot contain a dot, or be "scene", which names the environment. */
    const lofx_kind *kind;  /* Its type, such as lofx_water_kind(). */
    const void *desc;       /* The kind's settings struct. NULL uses lofx_scene_get_defaults(). */
    bool disabled;          /* See lofx_scene_enable(). */
    uint32_t hidden_layers; /* The layers that it is not on. */
} lofx_scene_entry;

/* Describes a scene. Files do not hold the fields from `seed` to `ignores_cameras`, and
   lofx_scene_apply() ignores them. */
typedef struct lofx_scene_desc {
    lofx_environment environment; /* The up axis, wind, light and ground that effects share. */
    /* Within each stage, they are updated and drawn in this order. */
    const lofx_scene_entry *effects;
    int effect_count;     /* The length of `effects`. */
    lofx_preview preview; /* The camera for lofx's tools. Games ignore it. */

    uint32_t seed;          /* The random seed. */
    int max_particles;      /* A hard limit on particles, however many the effects could use. */
    lofx_parallel parallel; /* Optional: your job system. */
    bool prepares_first;    /* See lofx_draw_list_desc. */
    /* Turns off sleep and level of detail, so that the simulation does not depend on the
       cameras. */
    bool ignores_cameras;
} lofx_scene_desc;

/* A handle to a parameter, from lofx_scene_find_param(). You can read `param`; the other fields are
   private. All zeros is never valid. */
typedef struct lofx_scene_param {
    const lofx_param *param; /* The parameter's name, type and range. */
    /* These detect that the effect was removed, or its emitters were replaced. */
    uint32_t effect, emitter_layout;
    uint64_t emitters; /* A bit for each emitter that the key matches. */
    uint32_t offset;   /* The byte offset of the value in its description. */
    bool in_effect;    /* It is a field of a lofx_effect_desc. */
} lofx_scene_param;

/* A profiling callback. During an update or a draw, `begin` is called as each piece of work starts,
   with an effect's name, "particles" or "post-effects". */
typedef struct lofx_profiler {
    /* Each call also marks the end of the previous piece of work. */
    void (*begin)(void *user, const char *name);
    void *user; /* Passed to `begin`. */
} lofx_profiler;

/* Creating a scene */

/* Returns the description of an empty scene, with the default environment. */
LOFX_API lofx_scene_desc lofx_scene_defaults(void);

/* Creates a scene, or returns NULL. A NULL `desc` gives an empty scene. To load one from a file,
   use lofx_scene_load(). */
LOFX_API lofx_scene *lofx_scene_create(lofx_context *ctx, const lofx_scene_desc *desc);

/* Frees a scene, with its effects and its level. */
LOFX_API void lofx_scene_destroy(lofx_scene *scene);

/* Changes a running scene to match a new description, as a hot reload does. An effect keeps its
   ripples, marks or particles if its name, kind and fixed parameters are unchanged. Effects that
   you added with lofx_scene_add() are kept. If the description is invalid, nothing changes. */
LOFX_API lofx_result lofx_scene_apply(lofx_scene *scene, const lofx_scene_desc *desc);

/* Returns a description of the scene as it is now. It is valid until the scene next changes. */
LOFX_API const lofx_scene_desc *lofx_scene_get_desc(lofx_scene *scene);

/* Fills `desc`, a kind's settings struct, with the defaults that it has in this environment. */
LOFX_API void lofx_scene_get_defaults(const lofx_environment *environment, const lofx_kind *kind,
                                      void *desc);

/* Takes a reference to each texture, model and effect in a settings struct. It is for tools that
   keep a copy of one. */
LOFX_API void lofx_params_retain(const lofx_param_table *table, const void *desc);

/* Releases the references that lofx_params_retain() took. */
LOFX_API void lofx_params_release(const lofx_param_table *table, const void *desc);

/* Effects */

/* Adds an effect at the end of the scene. A NULL `desc` means the defaults. It may allocate. */
LOFX_API lofx_result lofx_scene_add(lofx_scene *scene, const char *name, const lofx_kind *kind,
                                    const void *desc);

/* Removes and frees an effect, and its particles. It may allocate. */
LOFX_API lofx_result lofx_scene_remove(lofx_scene *scene, const char *name);

/* Moves an effect to position `index` in the update and draw order. It may allocate. */
LOFX_API lofx_result lofx_scene_reorder(lofx_scene *scene, const char *name, int index);

/* Turns an effect on or off. A disabled effect is not updated, drawn or played, but keeps its
   state. */
LOFX_API lofx_result lofx_scene_enable(lofx_scene *scene, const char *name, bool enabled);

/* Shows an effect only to cameras that share one of these layers. By default it is on all
   layers. */
LOFX_API lofx_result lofx_scene_set_layers(lofx_scene *scene, const char *name, uint32_t layers);

/* Returns whether the scene has an effect with this name. */
LOFX_API bool lofx_scene_has(const lofx_scene *scene, const char *name);

/* Returns an effect's underlying object, such as a lofx_water, or NULL if the scene has no effect
   with this name and kind. It is valid until the effect is removed or recreated. */
LOFX_API void *lofx_scene_get_object(lofx_scene *scene, const char *name, const lofx_kind *kind);

/* Returns the scene's particle world, for example to set a budget or read statistics. */
LOFX_API lofx_world *lofx_scene_get_world(lofx_scene *scene);

/* Returns the scene's chain of post-effects, for example to set an input texture. */
LOFX_API lofx_chain *lofx_scene_get_chain(lofx_scene *scene);

/* Returns the context that the scene was created in. */
LOFX_API lofx_context *lofx_scene_get_context(const lofx_scene *scene);

/* Gives the scene your collision geometry, replacing any that it had. A NULL `desc` removes it. The
   scene updates, shifts and snapshots its level for you. It changes nothing if it fails. */
LOFX_API lofx_result lofx_scene_set_level(lofx_scene *scene, const lofx_level_desc *desc);

/* Returns the scene's level, so that you can add and move bodies, or NULL if it has none. It is
   valid until you set another level. */
LOFX_API lofx_level *lofx_scene_get_level(lofx_scene *scene);

/* Parameters. If one of these calls fails, it changes nothing. */

/* Returns the scene's current wind, light, ground and other shared settings. */
LOFX_API const lofx_environment *lofx_scene_get_environment(const lofx_scene *scene);

/* Replaces the environment, and updates every effect that uses it. It changes nothing if it
   fails. */
LOFX_API lofx_result lofx_scene_set_environment(lofx_scene *scene,
                                                const lofx_environment *environment);

/* Calls lofx_context_set_quality(), so it affects every scene in the context. */
LOFX_API void lofx_scene_set_quality(lofx_scene *scene, float quality);

/* Looks up a numeric parameter once, so that you can set it cheaply in every frame. A key is
   "EFFECT.PARAMETER", such as "water.tint" or "scene.lamps[0].color". For particles,
   "EFFECT.EMITTER.PARAMETER" selects one emitter, and without an emitter's name it selects them
   all. */
LOFX_API lofx_result lofx_scene_find_param(lofx_scene *scene, const char *key,
                                           lofx_scene_param *param);

/* Sets a parameter from `count` floats. A range takes one or two, and a colour takes three or four.
   For a curve or a gradient, it sets the `value` that the keys multiply. It allocates only if
   particles need more room, and changes nothing if it fails. */
LOFX_API lofx_result lofx_scene_set_param(lofx_scene *scene, lofx_scene_param param,
                                          const float *values, int count);

/* Reads a parameter into `values`, and returns the number of floats, or 0 on failure. If the key
   matches several emitters, it reads the first. */
LOFX_API int lofx_scene_get_param(lofx_scene *scene, lofx_scene_param param, float values[4]);

/* Looks up a key, and calls lofx_scene_set_param(). */
LOFX_API lofx_result lofx_scene_set_floats(lofx_scene *scene, const char *key, const float *values,
                                           int count);

/* Looks up a key, and calls lofx_scene_get_param(). */
LOFX_API int lofx_scene_get_floats(lofx_scene *scene, const char *key, float values[4]);

/* Looks up a key, and sets that parameter to one number. */
LOFX_API lofx_result lofx_scene_set_float(lofx_scene *scene, const char *key, float value);

/* Sets a texture parameter, such as "sparks.texture", to a texture that you have created, or to
   NULL for none. The scene takes its own reference. */
LOFX_API lofx_result lofx_scene_set_texture(lofx_scene *scene, const char *key,
                                            lofx_texture *texture);

/* Sets a model parameter, such as "debris.model", to a model that you have created, or to NULL for
   none. The scene takes its own reference. */
LOFX_API lofx_result lofx_scene_set_model(lofx_scene *scene, const char *key, lofx_model *model);

/* Replaces all of an effect's settings. If a fixed parameter changes, it fails, unless `may_remake`
   is true. It then recreates the effect, which loses its state. */
LOFX_API lofx_result lofx_scene_set_desc(lofx_scene *scene, const char *name, const void *desc,
                                         bool may_remake);

/* The callback of lofx_scene_edit(). It changes `desc`, which `table` describes. `key` is the part
   of the key that remains. */
typedef lofx_result lofx_edit_function(void *user, const lofx_param_table *table, void *desc,
                                       const char *key);

/* For editors: calls `edit` on a copy of each struct that `key` matches. If every call returns
   LOFX_OK and something has changed, the copies are applied. */
LOFX_API lofx_result lofx_scene_edit(lofx_scene *scene, const char *key, bool may_remake,
                                     lofx_edit_function *edit, void *user);

/* Playing */

/* Spawns an effect by name. It starts particles or a composite, leaves a decal, makes a ripple or
   starts a shockwave, depending on the kind. It returns an id, which is all zeros if there is
   nothing to control. A particle effect's id also works with the functions of the scene's world. */
LOFX_API lofx_instance lofx_scene_play(lofx_scene *scene, const char *name, lofx_vec3 position);

/* Works like lofx_scene_play(), with an orientation, a scale, a tint and other options. Start `how`
   from lofx_play_defaults(). */
LOFX_API lofx_instance lofx_scene_play_with(lofx_scene *scene, const char *name,
                                            const lofx_play_desc *how);

/* Plays an effect on a surface, with its y axis along `normal`. */
LOFX_API lofx_instance lofx_scene_play_on(lofx_scene *scene, const char *name, lofx_vec3 position,
                                          lofx_vec3 normal);

/* Plays an effect at `from`, aimed at `to`, which becomes its target. Use it for muzzle flashes and
   tracers. */
LOFX_API lofx_instance lofx_scene_fire(lofx_scene *scene, const char *name, lofx_vec3 from,
                                       lofx_vec3 to);

/* Changes a playing effect. It returns false, and changes nothing, if the id is no longer
   playing. */
LOFX_API bool lofx_scene_control(lofx_scene *scene, lofx_instance id, const lofx_control *control);

/* Moves a playing effect. Call it in each frame to attach the effect to an object. */
LOFX_API void lofx_scene_move(lofx_scene *scene, lofx_instance id, lofx_vec3 position);

/* Moves a playing effect's target. See lofx_set_target(). */
LOFX_API void lofx_scene_set_target(lofx_scene *scene, lofx_instance id, lofx_vec3 position);

/* Stops a playing effect. Its particles live out their lifetimes. */
LOFX_API void lofx_scene_stop(lofx_scene *scene, lofx_instance id);

/* Returns whether the id is still playing. */
LOFX_API bool lofx_scene_is_playing(lofx_scene *scene, lofx_instance id);

/* Each frame */

/* Advances every effect by `dt` seconds, up to a limit of one second. */
LOFX_API void lofx_scene_update(lofx_scene *scene, float dt);

/* Reads the next particle event from the last update, or returns false if there are no more. Only
   triggers that have `event` set produce events. */
LOFX_API bool lofx_scene_poll(lofx_scene *scene, lofx_event *event);

/* Adds `offset` to every position, for a game that moves its origin. */
LOFX_API void lofx_scene_shift(lofx_scene *scene, lofx_vec3 offset);

/* Returns the scene's draw list, for a custom renderer that is about to draw these stages. The list
   is rebuilt, unless the stages follow on from an earlier call for the same camera and frame. The
   scene also uses the camera for culling and level of detail. It allocates only in the first call
   after the scene has grown. */
LOFX_API const lofx_draw_list *lofx_scene_get_list(lofx_scene *scene, lofx_caps caps,
                                                   const lofx_camera *camera, unsigned stages);

/* Appends the scene to your own draw list, instead of to the scene's. It does not change the
   scene. */
LOFX_API lofx_result lofx_scene_draw(const lofx_scene *scene, const lofx_camera *camera,
                                     lofx_draw_list *list);

/* Steps through the scene's reflections, for a custom renderer. Start `*index` at 0, and call it
   until it returns NULL. Each call writes the camera to draw with to `mirror`, and returns the
   surface to draw into. For that camera, the scene skips post-effects and reflective effects. */
LOFX_API const lofx_texture *lofx_scene_next_reflection(lofx_scene *scene, int *index,
                                                        lofx_caps caps, const lofx_camera *camera,
                                                        lofx_camera *mirror);

/* Returns the most capacity that the scene's effects can need, so that you can size your own draw
   list. */
LOFX_API lofx_room lofx_scene_get_room(const lofx_scene *scene);

/* Sets a callback for timing each effect. All zeros removes it. */
LOFX_API void lofx_scene_set_profiler(lofx_scene *scene, lofx_profiler profiler);

/* Snapshots */

/* Saves a snapshot of the scene's state and parameters, for rollback or replays, without
   allocating. It returns the bytes needed, which depend on what is alive. If that is more than
   `size`, it writes nothing, so pass NULL and 0 to ask for the size. */
LOFX_API size_t lofx_scene_save_state(lofx_scene *scene, void *buffer, size_t size);

/* Restores a snapshot, without allocating. The same calls then give bit-identical results. It fails
   if the buffer is truncated or corrupt, comes from another scene or build, or was saved before the
   set of effects changed. */
LOFX_API lofx_result lofx_scene_restore_state(lofx_scene *scene, const void *buffer, size_t size);

#endif
