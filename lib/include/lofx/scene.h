/* A scene is a set of named effects of any kinds, with the environment that they share. It has one
   update, one draw and one shift, and sizes its own world and draw list. <lofx/io.h> loads one from
   a file and sets parameters from text, and <lofx/gl.h> draws one. */
#ifndef LOFX_SCENE_H
#define LOFX_SCENE_H

#include <lofx/chain.h>
#include <lofx/kind.h>
#include <lofx/model.h>

#define LOFX_MAX_SCENE_EFFECTS 128
#define LOFX_ALL_LAYERS 0xffffffffu

typedef struct lofx_scene lofx_scene;

/* One effect of a scene. Start from zero. */
typedef struct lofx_scene_entry {
    const char *name; /* with no dot, and not "scene", which names the environment */
    const lofx_kind *kind;
    const void *desc; /* what the kind's table describes; NULL means lofx_scene_get_defaults() */
    bool disabled;
    uint32_t hidden_layers; /* the layers that it is not on */
} lofx_scene_entry;

typedef struct lofx_scene_desc {
    lofx_environment environment;
    const lofx_scene_entry *effects; /* updated and drawn in this order, within each stage */
    int effect_count;
    lofx_preview preview;

    /* No file holds the rest, and lofx_scene_apply() ignores it. */
    uint32_t seed;
    int max_particles; /* however many its effects could use */
    lofx_parallel parallel;
    bool prepares_first;  /* see lofx_draw_list_desc */
    bool ignores_cameras; /* drawing does not set the world's viewers */
} lofx_scene_desc;

/* A parameter that has been looked up. All zeros is never valid. */
typedef struct lofx_scene_param {
    const lofx_param *param;
    uint32_t effect, emitter_layout;
    uint64_t emitters; /* a bit for each one that it reaches */
    uint32_t offset;
    bool in_effect; /* it is one of a lofx_effect_desc */
} lofx_scene_param;

/* Is told whose work begins, in an update or a draw: an effect's, "particles" or "post-effects". */
typedef struct lofx_profiler {
    void (*begin)(void *user, const char *name);
    void *user;
} lofx_profiler;

/* Making a scene */

LOFX_API lofx_scene_desc lofx_scene_defaults(void);

/* A NULL `desc` means the defaults, which have no effects. */
LOFX_API lofx_scene *lofx_scene_create(lofx_context *ctx, const lofx_scene_desc *desc);
LOFX_API void lofx_scene_destroy(lofx_scene *scene);

/* Takes another description while it runs, as a reload does. An effect that keeps its name, kind
   and sizes keeps its ripples, marks or particles, and effects that the game added stay. A wrong
   description changes nothing. */
LOFX_API lofx_result lofx_scene_apply(lofx_scene *scene, const lofx_scene_desc *desc);

/* The scene as it is now, until it is next changed. */
LOFX_API const lofx_scene_desc *lofx_scene_get_desc(lofx_scene *scene);

/* Fills the struct that a kind's table describes with what it starts from in this environment. */
LOFX_API void lofx_scene_get_defaults(const lofx_environment *environment, const lofx_kind *kind,
                                      void *desc);

/* For a tool that keeps a copy of such a struct: takes, and gives up, a reference to each texture
   and effect that it names. */
LOFX_API void lofx_params_retain(const lofx_param_table *table, const void *desc);
LOFX_API void lofx_params_release(const lofx_param_table *table, const void *desc);

/* Its effects. Adding, removing and reordering may allocate. */

/* Appends an effect. A NULL `desc` means the defaults. */
LOFX_API lofx_result lofx_scene_add(lofx_scene *scene, const char *name, const lofx_kind *kind,
                                    const void *desc);
LOFX_API lofx_result lofx_scene_remove(lofx_scene *scene, const char *name);

/* Moves it to that place in the order. */
LOFX_API lofx_result lofx_scene_reorder(lofx_scene *scene, const char *name, int index);

/* A disabled effect is not updated, drawn or played. It keeps its state. */
LOFX_API lofx_result lofx_scene_enable(lofx_scene *scene, const char *name, bool enabled);

/* It is drawn only by a camera that shares one of these. It starts on all. */
LOFX_API lofx_result lofx_scene_set_layers(lofx_scene *scene, const char *name, uint32_t layers);

/* Whether it has an effect of that name. */
LOFX_API bool lofx_scene_has(const lofx_scene *scene, const char *name);

/* The typed object, such as a lofx_water, if the effect is of that kind; otherwise NULL. It lasts
   until the effect is removed or made again. */
LOFX_API void *lofx_scene_get_object(lofx_scene *scene, const char *name, const lofx_kind *kind);

/* For what only their own functions offer, such as a budget or an input texture. */
LOFX_API lofx_world *lofx_scene_get_world(lofx_scene *scene);
LOFX_API lofx_chain *lofx_scene_get_chain(lofx_scene *scene);
LOFX_API lofx_context *lofx_scene_get_context(const lofx_scene *scene);

/* Gives it the game's solid geometry, in place of any that it had, or takes that away if `desc` is
   NULL. The scene updates, shifts and saves its level. A failure changes nothing. */
LOFX_API lofx_result lofx_scene_set_level(lofx_scene *scene, const lofx_level_desc *desc);

/* For adding and moving bodies, or NULL if it has none. It lasts until the next is set. */
LOFX_API lofx_level *lofx_scene_get_level(lofx_scene *scene);

/* Parameters. A key is "EFFECT.PARAMETER", such as "water.tint" or "scene.lamps[0].color". For
   particles, "EFFECT.EMITTER.PARAMETER" reaches one emitter, and without the emitter's name it
   reaches all. A refusal names its cause, and changes nothing. */

LOFX_API const lofx_environment *lofx_scene_get_environment(const lofx_scene *scene);
LOFX_API lofx_result lofx_scene_set_environment(lofx_scene *scene,
                                                const lofx_environment *environment);

/* The same as lofx_context_set_quality(): the scenes of one context share it. */
LOFX_API void lofx_scene_set_quality(lofx_scene *scene, float quality);

/* Looks a key up once, for any parameter that is made of numbers. */
LOFX_API lofx_result lofx_scene_find_param(lofx_scene *scene, const char *key,
                                           lofx_scene_param *param);

/* A range takes one number or two, and a colour three or four. A curve or a gradient takes the
   value that its keys multiply. It allocates only if particles need more room. */
LOFX_API lofx_result lofx_scene_set_param(lofx_scene *scene, lofx_scene_param param,
                                          const float *values, int count);

/* Writes its numbers, and returns how many, or 0 on failure. Of several emitters, it reads the
   first. */
LOFX_API int lofx_scene_get_param(lofx_scene *scene, lofx_scene_param param, float values[4]);

/* The same, with the lookup. */
LOFX_API lofx_result lofx_scene_set_floats(lofx_scene *scene, const char *key, const float *values,
                                           int count);
LOFX_API int lofx_scene_get_floats(lofx_scene *scene, const char *key, float values[4]);
LOFX_API lofx_result lofx_scene_set_float(lofx_scene *scene, const char *key, float value);

/* Sets a texture parameter, such as "sparks.texture", to a texture that the game has made, or to
   NULL for none. The scene takes a reference of its own. */
LOFX_API lofx_result lofx_scene_set_texture(lofx_scene *scene, const char *key,
                                            lofx_texture *texture);

/* The same for a model parameter, such as "debris.model". */
LOFX_API lofx_result lofx_scene_set_model(lofx_scene *scene, const char *key, lofx_model *model);

/* Replaces all of an effect's parameters. With `may_remake`, a change to one that sizes memory
   makes the effect again, with its state lost; without, it is refused. */
LOFX_API lofx_result lofx_scene_set_desc(lofx_scene *scene, const char *name, const void *desc,
                                         bool may_remake);

/* For tools: calls `edit` on a copy of each struct that `key` reaches, with the rest of the key,
   and sets the copies if every call returns LOFX_OK and one has changed. */
typedef lofx_result lofx_edit_function(void *user, const lofx_param_table *table, void *desc,
                                       const char *key);
LOFX_API lofx_result lofx_scene_edit(lofx_scene *scene, const char *key, bool may_remake,
                                     lofx_edit_function *edit, void *user);

/* Playing. The id of a particle effect also works with the functions of the scene's world. */

/* Plays particles or a composite, leaves a mark, makes a ripple, or sets off a shockwave. The id is
   all zeros if nothing lasts that can be controlled. */
LOFX_API lofx_instance lofx_scene_play(lofx_scene *scene, const char *name, lofx_vec3 position);
LOFX_API lofx_instance lofx_scene_play_with(lofx_scene *scene, const char *name,
                                            const lofx_play_desc *how);

/* Stands it on a surface that has this normal. */
LOFX_API lofx_instance lofx_scene_play_on(lofx_scene *scene, const char *name, lofx_vec3 position,
                                          lofx_vec3 normal);

/* Plays it at `from`, aimed at `to`, which is the target of its tracers. */
LOFX_API lofx_instance lofx_scene_fire(lofx_scene *scene, const char *name, lofx_vec3 from,
                                       lofx_vec3 to);

/* False, and nothing changes, if the id is no longer playing. */
LOFX_API bool lofx_scene_control(lofx_scene *scene, lofx_instance id, const lofx_control *control);

/* Its commonest uses. */
LOFX_API void lofx_scene_move(lofx_scene *scene, lofx_instance id, lofx_vec3 position);
LOFX_API void lofx_scene_set_target(lofx_scene *scene, lofx_instance id, lofx_vec3 position);
LOFX_API void lofx_scene_stop(lofx_scene *scene, lofx_instance id);
LOFX_API bool lofx_scene_is_playing(lofx_scene *scene, lofx_instance id);

/* Each frame */

/* Advances every effect by `dt` seconds, or by one second at most. */
LOFX_API void lofx_scene_update(lofx_scene *scene, float dt);

/* Takes the next event that an effect file asked for in the latest update. */
LOFX_API bool lofx_scene_poll(lofx_scene *scene, lofx_event *event);

/* Adds `offset` to every position, for a game that moves its origin. */
LOFX_API void lofx_scene_shift(lofx_scene *scene, lofx_vec3 offset);

/* The scene's own list, for a renderer that is about to draw these stages of it. It is written
   again unless they carry on from earlier stages, for the same camera and moment. The camera
   becomes one of the world's viewers. Only the first call after the scene has grown allocates. */
LOFX_API const lofx_draw_list *lofx_scene_get_list(lofx_scene *scene, lofx_caps caps,
                                                   const lofx_camera *camera, unsigned stages);

/* Appends to a list of the game's instead, and changes nothing. */
LOFX_API lofx_result lofx_scene_draw(const lofx_scene *scene, const lofx_camera *camera,
                                     lofx_draw_list *list);

/* Finds the next effect that reflects the scene, from the one at `*index`, which starts at 0 and is
   moved past it. Writes the camera to draw with, and returns the surface to fill, or NULL when
   there are no more. For that camera, the scene draws no post-effects and nothing that can reflect.
 */
LOFX_API const lofx_texture *lofx_scene_next_reflection(lofx_scene *scene, int *index,
                                                        lofx_caps caps, const lofx_camera *camera,
                                                        lofx_camera *mirror);

/* What its effects can need, to size such a list. */
LOFX_API lofx_room lofx_scene_get_room(const lofx_scene *scene);

LOFX_API void lofx_scene_set_profiler(lofx_scene *scene, lofx_profiler profiler);

/* Snapshots. Neither call allocates. */

/* Saves its state and parameters, and returns the bytes needed, which follow what is alive. If
   that is more than `size`, nothing is written, so NULL and 0 only ask. */
LOFX_API size_t lofx_scene_save_state(lofx_scene *scene, void *buffer, size_t size);

/* Goes back to that moment, so that the same calls give the same bits. It refuses a buffer that is
   short or damaged, from another scene or build, or older than a change to the set of effects. */
LOFX_API lofx_result lofx_scene_restore_state(lofx_scene *scene, const void *buffer, size_t size);

#endif
