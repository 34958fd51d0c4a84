/* A kind describes one sort of effect, such as water or glow. Scenes, files and tools reach every
   effect through its kind, and a game can add kinds of its own. */
#ifndef LOFX_KIND_H
#define LOFX_KIND_H

#include <lofx/archive.h>
#include <lofx/environment.h>

#define LOFX_MAX_GAME_KINDS 32 /* registered with one context */

typedef struct lofx_kind lofx_kind;

/* What an effect is made in. All of it outlives the effect. */
typedef struct lofx_host {
    lofx_context *ctx;
    const lofx_kind *kind;
    struct lofx_scene *scene;
    lofx_world *world;
    struct lofx_chain *chain;
    const lofx_environment *environment;
    uint32_t seed;
} lofx_host;

/* The most that effects need of a world and of a draw list. */
typedef struct lofx_room {
    int64_t particles, instances, emitters;
    int64_t quads, commands,
        geometry_bytes;   /* for one camera; a particle's quad is counted for it */
    int64_t repeat_bytes; /* more geometry, for a renderer that cannot repeat a texture */
} lofx_room;

typedef enum lofx_control_type {
    LOFX_CONTROL_ASK, /* changes nothing: only asks whether it is playing */
    LOFX_CONTROL_MOVE,
    LOFX_CONTROL_TURN,
    LOFX_CONTROL_STOP,
    LOFX_CONTROL_TINT,
    LOFX_CONTROL_TIME_SCALE,
    LOFX_CONTROL_VALUE,
    LOFX_CONTROL_RECOLOR,
    LOFX_CONTROL_SCALE,
    LOFX_CONTROL_RATE,
    LOFX_CONTROL_TARGET, /* moves its target to `position`: see lofx_set_target() */
} lofx_control_type;

/* A change to something that is playing. An effect ignores the types that it does not know. */
typedef struct lofx_control {
    lofx_control_type type;
    lofx_vec3 position;    /* to move to */
    lofx_quat orientation; /* to turn to */
    lofx_color tint;       /* or the colour to recolour it with */
    const char *name;      /* of the value */
    float value;           /* that value, or the time scale, the scale or the rate */
} lofx_control;

/* Start from zero: only `name`, `summary` and `params` are needed. `effect` is the object that
   `create` gave, and `desc` is the struct that `params` describes, already checked against it.
   Only `create` may allocate. */
struct lofx_kind {
    const char *name, *summary;
    const lofx_param_table *params;
    int rank;  /* kinds are listed from the lowest, which is the order to draw them in */
    bool post; /* `create` appends to the host's chain, which draws and frees it */

    /* The simplest effect is `size` bytes of plain data that begin with its parameters. The scene
       can make, read, set, save and restore that itself, in place of each of the next five that is
       NULL. The bytes after the parameters start as zeros. */
    size_t size;
    void *(*create)(const lofx_host *host, const void *desc); /* on failure, see lofx_set_error() */
    void (*destroy)(void *effect);
    const void *(*get)(const void *effect);
    lofx_result (*set)(void *effect, const void *desc);    /* a refusal changes nothing */
    void (*snapshot)(void *effect, lofx_archive *archive); /* parameters and all */

    /* Writes the parameters that the environment decides. Each follows it from then on, until it
       is given another value. */
    void (*inherit)(void *desc, const lofx_environment *environment);
    /* Takes the rest, such as lamps. It is called after `create`, and after every change. */
    void (*set_environment)(void *effect, const lofx_environment *environment);

    void (*update)(void *effect, float dt);
    void (*draw)(const void *effect, const lofx_camera *camera, lofx_draw_list *list);
    /* Moves its parameters too, where they are places. A kind that has this has lengths in the
       world, so a flat world multiplies the scale that it is played with. */
    void (*shift)(void *effect, lofx_vec3 offset);
    void (*reserve)(const void *effect, lofx_room *room); /* adds its own to `room` */

    /* Sets something off: a mark, a ripple, a flash. The id is for `control`, with an index below
       65536, or all zeros if nothing lasts that can be controlled. */
    lofx_instance (*play)(void *effect, const lofx_play_desc *how);
    /* False, and nothing changes, if that id is no longer playing. */
    bool (*control)(void *effect, lofx_instance id, const lofx_control *control);

    /* For a surface: raises the heights in a query where it is above them, and takes a particle's
       hit if it landed there. */
    void (*raise_ground)(void *effect, const lofx_ground_query *query);
    bool (*hit)(void *effect, const lofx_event *event);

    /* For an effect that reflects the scene: as lofx_water_begin_reflection(). */
    const lofx_texture *(*begin_reflection)(void *effect, lofx_caps caps, const lofx_camera *camera,
                                            lofx_camera *mirror);

    /* Set this if `update` plays other effects of the scene, so that it runs before theirs. */
    bool plays_others;
    /* Is called when the effect is disabled, to stop what it has started elsewhere. */
    void (*disable)(void *effect);
};

/* Lets files and lofx_kind_find() name a game's own kind, which must outlive the context. */
LOFX_API lofx_result lofx_kind_register(lofx_context *ctx, const lofx_kind *kind);

/* Every kind from index 0, and NULL after the last: lofx's own by rank, and then those registered
   with `ctx`, which may be NULL. */
LOFX_API const lofx_kind *lofx_kind_at(const lofx_context *ctx, int index);

/* The kind of that name. If there is none, the error suggests the nearest. */
LOFX_API const lofx_kind *lofx_kind_find(lofx_context *ctx, const char *name);

#endif
