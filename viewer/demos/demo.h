/* A demo plays a lofx_scene as a game would: it adds meshes, and actors that talk to the scene by
   name. It never calls GL, and drawing never changes it, so one moment can be drawn on both paths.
   To add one, write media/scenes/NAME.json, fill a demo_type in a file of its own and name that in
   registry.c; firefight.c is the model. */
#ifndef VIEWER_DEMOS_DEMO_H
#define VIEWER_DEMOS_DEMO_H

#include "plan.h"

#define DEMO_BEST_TIME (-1.0)

enum { DEMO_FPS = 60, MAX_SETTINGS = 64 };

/* What a profiler is told, besides the names of effects. */
#define DEMO_OWN "scene"
#define DEMO_PARTICLES "particles"
#define DEMO_POST "post-effects"

/* What plays a lone effect. */
#define DEMO_LONE_CUE "cue"

/* The stages in which a demo's own geometry goes, ahead of the effects of that stage. */
#define DEMO_OPAQUE LOFX_STAGE_GROUND
#define DEMO_ABOVE_WATER LOFX_STAGE_TRANSPARENT

typedef struct demo demo;

typedef enum demo_touch { DEMO_PRESS, DEMO_DRAG, DEMO_RELEASE } demo_touch;

/* Takes lines through the world that show how a demo's effects work. */
typedef struct demo_guides {
    void (*line)(void *user, const lofx_vec3 *points, int count, lofx_rgba8 color);
    void *user;
} demo_guides;

/* The user may remove any effect, so a demo looks each one up when it needs it. */
typedef struct demo_type {
    const char *name, *summary;
    size_t state_size;

    /* Appends its meshes. The clear comes before this, and the scene after. It is called for each
       reflection too, with a `mirrored` camera. */
    void (*draw)(const demo *self, const lofx_camera *camera, lofx_draw_list *list);

    /* The rest may be NULL. */
    bool (*create)(demo *self);  /* builds its meshes */
    void (*destroy)(demo *self); /* also follows a create that failed */
    void (*prepare)(plan *next); /* adds what no file holds, before a scene takes it */
    bool (*attach)(demo *self);  /* gives them to effects; again if those or the preview change */
    void (*update)(demo *self,
                   float dt); /* before the scene moves on to `time`; 0 after a change */
    void (*touch)(demo *self, demo_touch touch, lofx_vec3 point); /* at y = 0, unless flat */
    void (*guide)(const demo *self, const demo_guides *guides);

    const lofx_kind *actor; /* a kind of its own, of which it adds one to the scene */
    uint32_t unreflected;   /* the layers that its mirrors leave out */
    bool invites_touch;     /* the left button touches, and the right one orbits */
} demo_type;

/* Each list ends at its first NULL. */
typedef struct demo_settings {
    uint32_t seed;
    const char *set[MAX_SETTINGS + 1];     /* "EFFECT.PARAMETER=VALUE" */
    const char *without[MAX_SETTINGS + 1]; /* names of effects, or "particles" */

    /* Optional: gives a new plan with the user's edits, in place of what would be loaded. */
    plan *(*edited)(void *user);
    void *user;
} demo_settings;

/* What a demo's snapshot holds besides its scene and its type's state. */
typedef struct demo_playback {
    double replay_time; /* when a lone effect that has finished plays again; 0 if not */
    lofx_instance held; /* what follows the pointer */
} demo_playback;

struct demo {
    const demo_type *type;
    const char *what; /* its name, or the path of its file */
    lofx_context *ctx;
    const demo_settings *settings;
    struct plan *plan; /* what the scene was last given */
    lofx_scene *scene;
    lofx_world *world; /* the scene's */
    void *state;       /* the type's own, zeroed at first */
    double time;
    demo_playback playback;
    lofx_preview hint;             /* its camera, best time and clear colour */
    lofx_fog fog;                  /* create may set it */
    lofx_draw_list_desc list_desc; /* for its meshes; a renderer adds what the scene needs */
    lofx_profiler profiler;
    const lofx_texture *background; /* optional: a picture in place of a file's backdrop */
};

/* It takes over the plan, which may be NULL. `what` and `settings` must outlive it. Failures are
   reported. */
demo *demo_create(lofx_context *ctx, const demo_type *type, const char *what,
                  const demo_settings *settings, plan *first);
void demo_close(demo *self);

/* Adds to a plan what the demo needs and takes out what --without names, as demo_create() does. */
bool demo_complete_plan(const demo *self, plan *next);

/* Follows a change to its scene and its plan. With `attach`, it hands out its meshes again. */
bool demo_refresh(demo *self, bool attach);

/* One step, of a second at most. */
void demo_advance(demo *self, double dt);

/* Runs on to exactly `time`, in steps that end on multiples of 1 / fps, and then what is left. */
void demo_run_to(demo *self, double time, double fps);

/* Seconds that show all it does: one play of what repeats, or twice its best moment. */
double demo_span(const demo *self);

/* Once a lone effect has finished, plays it again after a short rest. True when the rest begins. */
bool demo_replay_finished(demo *self);

/* Plays the effect called `name` at a press, moves it with a drag, and stops it at the release. */
void demo_play_effect(demo *self, demo_touch touch, lofx_vec3 point, const char *name);

/* The same, unless the demo has a touch of its own. */
void demo_touch_ground(demo *self, demo_touch touch, lofx_vec3 point, const char *name);

/* Whether it is a 2D game's world, whose camera is orthographic and faces the xy plane. */
bool demo_is_flat(const demo *self);

/* The camera of `view`, or of the demo's hint if that is NULL. */
lofx_camera demo_camera(const demo *self, const lofx_preview *view, int width, int height);
void demo_draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list);

/* The most times that demo_draw() draws it: once, and once more for each reflection. */
int demo_count_views(const demo *self);

/* The profiler is also told when the demo's own work begins. */
void demo_set_profiler(demo *self, lofx_profiler profiler);

/* False if --without names it. */
bool demo_shows(const demo *self, const char *name);

/* The typed object of an effect of that name and kind, or NULL, which is no error. */
void *demo_find_object(const demo *self, const char *name, const lofx_kind *kind);

/* The parameters of an enabled effect of that name and kind, or NULL. */
const void *demo_find_desc(const demo *self, const char *name, const lofx_kind *kind);

/* Warns if the world has dropped anything. True if it has. */
bool demo_warn_dropped(const demo *self);

#endif
