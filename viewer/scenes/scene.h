/* A scene is a simulation that can write itself into any draw list. It never calls GL, and drawing
   never changes it, so one moment can be drawn on both paths. To add one, fill a scene_type in a
   file of its own and name it in registry.c; showcase.c is the model. */
#ifndef VIEWER_SCENES_SCENE_H
#define VIEWER_SCENES_SCENE_H

#include "scenes/settings.h"

#include <lofx/world.h>

#define SCENE_BEST_TIME (-1.0)

enum { SCENE_FPS = 60, SCENE_MAX_PARTS = 256, SCENE_MAX_CAST = 16, SCENE_MAX_CUES = 32 };

/* What time and commands are charged to, besides effects with names of their own. */
#define SCENE_OWN "scene"
#define SCENE_PARTICLES "particles"
#define SCENE_POST "post-effects"

typedef struct scene scene;

typedef enum scene_touch { SCENE_PRESS, SCENE_DRAG, SCENE_RELEASE } scene_touch;

/* The stages in which a scene's own geometry goes, ahead of the effects of that stage. */
#define SCENE_OPAQUE LOFX_STAGE_GROUND
#define SCENE_ABOVE_WATER LOFX_STAGE_TRANSPARENT

/* Takes lines through the world that show how a scene's effects work. */
typedef struct scene_guides {
    void (*line)(void *user, const lofx_vec3 *points, int count, lofx_rgba8 color);
    void *user;
} scene_guides;

typedef struct scene_type {
    const char *name, *summary;
    lofx_preview hint; /* its camera, best time and clear colour */
    size_t state_size;

    /* Builds geometry, holds and casts effects, and sets cues. The world is made afterwards. */
    bool (*create)(scene *self);

    /* Appends geometry, then effects. The clear comes before this, and the particles after. */
    void (*draw)(const scene *self, const lofx_camera *camera, lofx_draw_list *list);

    /* The rest may be NULL. */
    void (*destroy)(scene *self);          /* also follows a create that failed */
    void (*start)(scene *self);            /* once the world is made */
    void (*update)(scene *self, float dt); /* before the world moves on to `time` */
    void (*touch)(scene *self, scene_touch touch, lofx_vec3 point); /* at y = 0, unless flat */
    void (*guide)(const scene *self, const scene_guides *guides);

    bool invites_touch; /* the left button touches, and the right one orbits */
} scene_type;

/* A particle effect as the user's settings leave it, and what it was made from. */
typedef struct scene_actor {
    char name[4 * LOFX_NAME_SIZE];
    lofx_effect *original, *effect;
    lofx_effect_desc desc;
    lofx_emitter_desc *emitters;
} scene_actor;

/* Plays an effect at exactly these times, whatever the frame rate. */
typedef struct scene_cue {
    lofx_effect *effect;
    lofx_play_desc play;
    double next, repeat; /* a repeat of 0 plays once */
    lofx_vec3 aim;       /* unless zero, it sets the orientation */
    lofx_instance latest;
} scene_cue;

typedef struct scene_named_effect {
    const char *name;
    const lofx_effect *effect;
} scene_named_effect;

/* Is told whose work begins, while a scene updates or draws. */
typedef struct scene_accountant {
    void (*charge)(void *user, const char *name);
    void *user;
} scene_accountant;

struct scene {
    const scene_type *type;
    const char *what; /* its name, or the path of its file */
    lofx_context *ctx;
    const scene_settings *settings;
    void *state; /* the type's own, zeroed at first */
    double time;
    lofx_world *world; /* it has a ground at y = 0 */

    /* create may change these. */
    lofx_preview hint;
    lofx_fog fog;
    lofx_world_desc world_desc;
    lofx_draw_list_desc list_desc; /* a renderer adds a quad for each live particle */

    scene_part parts[SCENE_MAX_PARTS];
    scene_actor cast[SCENE_MAX_CAST];
    scene_cue cues[SCENE_MAX_CUES];
    scene_named_effect effects[SCENE_MAX_CAST]; /* the cast, and those that it makes itself */
    int part_count, cast_count, cue_count, effect_count;

    scene_accountant accountant; /* optional */
};

/* Using a scene. `what` and `settings` must outlive it. Failures are reported. */

scene *scene_create(lofx_context *ctx, const scene_type *type, const char *what,
                    const scene_settings *settings);
void scene_close(scene *self);

/* One step, of a second at most. */
void scene_advance(scene *self, double dt);

/* Runs on to exactly `time`, in steps that end on multiples of 1 / fps, and then what is left. */
void scene_run_to(scene *self, double time, double fps);

/* Seconds that show all it does: one play of what repeats, or twice its best moment. */
double scene_span(const scene *self);

/* Once nothing plays and nothing is due, starts the cues again after a short rest. True if it
   did. */
bool scene_replay_finished(scene *self);

void scene_touch_ground(scene *self, scene_touch touch, lofx_vec3 point);

/* Looks at the hint's target from `eye`, or from the hint's own if that is NULL. */
lofx_camera scene_camera(const scene *self, const lofx_vec3 *eye, int width, int height);
void scene_draw(const scene *self, const lofx_camera *camera, lofx_draw_list *list);

/* The effect that it holds under that name, or NULL. */
const scene_part *scene_find_part(const scene *self, const char *name,
                                  const lofx_param_table *table);

/* Warns if the world has dropped anything. True if it has. */
bool scene_warn_dropped(const scene *self);

/* Writing a scene. */

/* Lets --set change `desc`, which lives in the scene's state. Call it before making the effect. */
bool scene_hold(scene *self, const char *name, const lofx_param_table *table, void *desc);

/* The same for an effect that follows changes to `desc` after it is made. */
bool scene_hold_live(scene *self, const char *name, const lofx_param_table *table, void *desc);

/* False if --without names the effect. */
bool scene_shows(const scene *self, const char *name);

/* `lofx cost` charges the time and the commands that follow to `name`, which must last. Each call
   of the type's update and draw begins with SCENE_OWN. */
void scene_charge(const scene *self, const char *name);

/* Gives `lofx cost` a name for a particle effect that the scene makes without scene_cast(). */
void scene_name_effect(scene *self, const char *name, const lofx_effect *effect);

/* Loads a preset or a file, applies --set and --without, and makes room for `copies` of it to
   play at once. The scene owns it. */
lofx_effect *scene_cast(scene *self, const char *what, int copies);

/* Plays a cast effect at `start` and every `repeat` seconds after, and makes room for that. Gives
   how it plays, to be adjusted. */
lofx_play_desc *scene_add_cue(scene *self, lofx_effect *effect, lofx_vec3 position, double start,
                              double repeat);

#endif
