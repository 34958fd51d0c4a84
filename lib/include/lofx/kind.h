/* Kinds, which are the types of effect, such as water or glow. Scenes, files and tools use every
   effect through its kind, so you can add custom effects by defining your own. See
   docs/kinds.md. */
#ifndef LOFX_KIND_H
#define LOFX_KIND_H

#include <lofx/archive.h>
#include <lofx/environment.h>

#define LOFX_MAX_GAME_KINDS 32 /* The most custom kinds in one context. */

/* A type of effect. It is defined below. */
typedef struct lofx_kind lofx_kind;

/* The scene that an effect is being created in. Everything here outlives the effect. */
typedef struct lofx_host {
    lofx_context *ctx;        /* The context to create resources in, and to report errors to. */
    const lofx_kind *kind;    /* The kind of the new effect. */
    struct lofx_scene *scene; /* The scene itself. */
    lofx_world *world;        /* The scene's particle world. */
    struct lofx_chain *chain; /* The scene's chain of post-effects. */
    const lofx_environment *environment; /* The scene's up axis, wind, light and ground. */
    uint32_t seed;                       /* The seed for the effect's random numbers. */
} lofx_host;

/* The most capacity that effects can need, in a particle world and in a draw list. */
typedef struct lofx_room {
    int64_t particles, instances, emitters; /* Capacity in the world. */
    /* Capacity in the draw list, for one camera. Do not count particles' quads: the scene adds
       those. */
    int64_t quads, commands, geometry_bytes;
    int64_t repeat_bytes; /* Extra geometry bytes, for a renderer that cannot repeat textures. */
} lofx_room;

/* What a lofx_control changes. */
typedef enum lofx_control_type {
    LOFX_CONTROL_ASK,        /* Changes nothing, and only asks whether it is playing. */
    LOFX_CONTROL_MOVE,       /* Moves it to `position`. */
    LOFX_CONTROL_TURN,       /* Rotates it to `orientation`. */
    LOFX_CONTROL_STOP,       /* Stops it. */
    LOFX_CONTROL_TINT,       /* Sets its tint to `tint`. */
    LOFX_CONTROL_TIME_SCALE, /* Sets its time scale to `value`. */
    LOFX_CONTROL_VALUE,      /* Sets the named value `name` to `value`. */
    LOFX_CONTROL_RECOLOR,    /* Changes its hue to that of `tint`. */
    LOFX_CONTROL_SCALE,      /* Sets its scale to `value`. */
    LOFX_CONTROL_RATE,       /* Sets the multiplier of its spawn rate to `value`. */
    LOFX_CONTROL_TARGET,     /* Moves its target to `position`. See lofx_set_target(). */
} lofx_control_type;

/* A change to a playing effect, for lofx_scene_control(). Set `type`, and the fields that it uses.
   An effect ignores types that it does not support. */
typedef struct lofx_control {
    lofx_control_type type; /* What to change. */
    lofx_vec3 position;     /* For a move, or a target. */
    lofx_quat orientation;  /* For a turn. */
    lofx_color tint;        /* For a tint, or a new hue. */
    const char *name;       /* The name of a named value. */
    float value;            /* The named value, time scale, scale or rate. */
} lofx_control;

/* A type of effect: its name, its parameters and its callbacks. Zero-initialise it; only `name`,
   `summary` and `params` are required. In the callbacks, `effect` is the object that `create`
   returned, and `desc` is the struct that `params` describes, already validated. Only `create` may
   allocate. */
struct lofx_kind {
    const char *name, *summary;     /* Its name in files, and a line that describes it in tools. */
    const lofx_param_table *params; /* The table of its parameters. */
    int rank; /* Kinds are listed from the lowest rank, which is the best order to draw them in. */
    /* Set for a post-effect: `create` adds it to the host's chain, which draws and frees it. */
    bool post;

    /* The size of an effect that is a plain struct, starting with its parameters. The scene then
       supplies any of the next five callbacks that is NULL. The bytes after the parameters start as
       zeros. */
    size_t size;
    /* Creates an effect. On failure, call lofx_set_error() and return NULL. */
    void *(*create)(const lofx_host *host, const void *desc);
    void (*destroy)(void *effect);          /* Frees an effect. */
    const void *(*get)(const void *effect); /* Returns its current parameters. */
    /* Changes its parameters. It must change nothing if it fails. */
    lofx_result (*set)(void *effect, const void *desc);
    /* Saves or restores all its state, including its parameters. */
    void (*snapshot)(void *effect, lofx_archive *archive);

    /* Writes the parameters that come from the environment. Each then follows the environment until
       it is given a different value. */
    void (*inherit)(void *desc, const lofx_environment *environment);
    /* Receives the rest of the environment, such as lamps. It is called after `create`, and after
       every change to the environment. */
    void (*set_environment)(void *effect, const lofx_environment *environment);

    void (*update)(void *effect, float dt); /* Advances it by `dt` seconds. */
    /* Appends its commands to a draw list. */
    void (*draw)(const void *effect, const lofx_camera *camera, lofx_draw_list *list);
    /* Moves it by `offset`, including any parameters that are positions. If a kind has this, a 2D
       world also multiplies the scale that it is played with by `pixels_per_meter`. */
    void (*shift)(void *effect, lofx_vec3 offset);
    /* Adds the capacity that it needs to `room`. */
    void (*reserve)(const void *effect, lofx_room *room);

    /* Spawns something, such as a decal, a ripple or a flash. It returns an id for `control`, whose
       index must be below 65536, or all zeros if there is nothing to control. */
    lofx_instance (*play)(void *effect, const lofx_play_desc *how);
    /* Changes a playing instance. It returns false, and changes nothing, if that has finished. */
    bool (*control)(void *effect, lofx_instance id, const lofx_control *control);

    /* For a surface that particles land on: raises each height in the query that is below it. */
    void (*raise_ground)(void *effect, const lofx_ground_query *query);
    /* For such a surface: handles a particle's hit, and returns true if it landed there. */
    bool (*hit)(void *effect, const lofx_event *event);

    /* For an effect that reflects the scene. See lofx_water_begin_reflection(). */
    const lofx_texture *(*begin_reflection)(void *effect, lofx_caps caps, const lofx_camera *camera,
                                            lofx_camera *mirror);

    /* Set this if `update` plays other effects of the scene, so that it is updated before them. */
    bool plays_others;
    /* Called when the effect is disabled, to stop any other effects that it started. */
    void (*disable)(void *effect);
};

/* Registers a custom kind, so that scene files and lofx_kind_find() can use its name. The kind must
   outlive the context. */
LOFX_API lofx_result lofx_kind_register(lofx_context *ctx, const lofx_kind *kind);

/* Lists the kinds. It starts at index 0, and returns NULL after the last. The built-in kinds come
   first, by rank, and then those registered with `ctx`, which can be NULL. */
LOFX_API const lofx_kind *lofx_kind_at(const lofx_context *ctx, int index);

/* Returns the kind with this name. If there is none, it returns NULL, and the error suggests the
   closest name. */
LOFX_API const lofx_kind *lofx_kind_find(lofx_context *ctx, const char *name);

#endif
