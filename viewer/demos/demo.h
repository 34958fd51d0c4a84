/* A demo is a simulation that can write itself into any draw list. It never calls GL, and drawing
   never changes it, so one moment can be drawn on both paths. To add one, fill a demo_type in a
   file of its own and name it in registry.c; showcase.c is the model. */
#ifndef VIEWER_DEMOS_DEMO_H
#define VIEWER_DEMOS_DEMO_H

#include "demos/settings.h"

#include <lofx/world.h>

#define DEMO_BEST_TIME (-1.0)

enum { DEMO_FPS = 60, DEMO_MAX_PARTS = 256, DEMO_MAX_CAST = 16, DEMO_MAX_CUES = 32 };

/* What time and commands are charged to, besides effects with names of their own. */
#define DEMO_OWN "scene"
#define DEMO_PARTICLES "particles"
#define DEMO_POST "post-effects"

typedef struct demo demo;

typedef enum demo_touch { DEMO_PRESS, DEMO_DRAG, DEMO_RELEASE } demo_touch;

/* The stages in which a demo's own geometry goes, ahead of the effects of that stage. */
#define DEMO_OPAQUE LOFX_STAGE_GROUND
#define DEMO_ABOVE_WATER LOFX_STAGE_TRANSPARENT

/* Takes lines through the world that show how a demo's effects work. */
typedef struct demo_guides {
    void (*line)(void *user, const lofx_vec3 *points, int count, lofx_rgba8 color);
    void *user;
} demo_guides;

typedef struct demo_type {
    const char *name, *summary;
    lofx_preview hint; /* its camera, best time and clear colour */
    size_t state_size;

    /* Builds geometry, holds and casts effects, and sets cues. The world is made afterwards. */
    bool (*create)(demo *self);

    /* Appends geometry, then effects. The clear comes before this, and the particles after. */
    void (*draw)(const demo *self, const lofx_camera *camera, lofx_draw_list *list);

    /* The rest may be NULL. */
    void (*destroy)(demo *self);          /* also follows a create that failed */
    void (*start)(demo *self);            /* once the world is made */
    void (*update)(demo *self, float dt); /* before the world moves on to `time` */
    void (*touch)(demo *self, demo_touch touch, lofx_vec3 point); /* at y = 0, unless flat */
    void (*guide)(const demo *self, const demo_guides *guides);

    bool invites_touch; /* the left button touches, and the right one orbits */
} demo_type;

/* A particle effect as the user's settings leave it, and what it was made from. */
typedef struct demo_actor {
    char name[4 * LOFX_NAME_SIZE];
    lofx_effect *original, *effect;
    lofx_effect_desc desc;
    lofx_emitter_desc *emitters;
} demo_actor;

/* Plays an effect at exactly these times, whatever the frame rate. */
typedef struct demo_cue {
    lofx_effect *effect;
    lofx_play_desc play;
    double next, repeat; /* a repeat of 0 plays once */
    lofx_vec3 aim;       /* unless zero, it sets the orientation */
    lofx_instance latest;
} demo_cue;

typedef struct demo_named_effect {
    const char *name;
    const lofx_effect *effect;
} demo_named_effect;

/* Is told whose work begins, while a demo updates or draws. */
typedef struct demo_accountant {
    void (*charge)(void *user, const char *name);
    void *user;
} demo_accountant;

struct demo {
    const demo_type *type;
    const char *what; /* its name, or the path of its file */
    lofx_context *ctx;
    const demo_settings *settings;
    void *state; /* the type's own, zeroed at first */
    double time;
    lofx_world *world; /* it has a ground at y = 0 */

    /* create may change these. */
    lofx_preview hint;
    lofx_fog fog;
    lofx_world_desc world_desc;
    lofx_draw_list_desc list_desc; /* a renderer adds a quad for each live particle */

    demo_part parts[DEMO_MAX_PARTS];
    demo_actor cast[DEMO_MAX_CAST];
    demo_cue cues[DEMO_MAX_CUES];
    demo_named_effect effects[DEMO_MAX_CAST]; /* the cast, and those that it makes itself */
    int part_count, cast_count, cue_count, effect_count;

    demo_accountant accountant; /* optional */
};

/* Using a demo. `what` and `settings` must outlive it. Failures are reported. */

demo *demo_create(lofx_context *ctx, const demo_type *type, const char *what,
                  const demo_settings *settings);
void demo_close(demo *self);

/* One step, of a second at most. */
void demo_advance(demo *self, double dt);

/* Runs on to exactly `time`, in steps that end on multiples of 1 / fps, and then what is left. */
void demo_run_to(demo *self, double time, double fps);

/* Seconds that show all it does: one play of what repeats, or twice its best moment. */
double demo_span(const demo *self);

/* Once nothing plays and nothing is due, starts the cues again after a short rest. True if it
   did. */
bool demo_replay_finished(demo *self);

void demo_touch_ground(demo *self, demo_touch touch, lofx_vec3 point);

/* Looks at the hint's target from `eye`, or from the hint's own if that is NULL. */
lofx_camera demo_camera(const demo *self, const lofx_vec3 *eye, int width, int height);
void demo_draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list);

/* The effect that it holds under that name, or NULL. */
const demo_part *demo_find_part(const demo *self, const char *name, const lofx_param_table *table);

/* Warns if the world has dropped anything. True if it has. */
bool demo_warn_dropped(const demo *self);

/* Writing a demo. */

/* Lets --set change `desc`, which lives in the demo's state. Call it before making the effect. */
bool demo_hold(demo *self, const char *name, const lofx_param_table *table, void *desc);

/* The same for an effect that follows changes to `desc` after it is made. */
bool demo_hold_live(demo *self, const char *name, const lofx_param_table *table, void *desc);

/* False if --without names the effect. */
bool demo_shows(const demo *self, const char *name);

/* `lofx cost` charges the time and the commands that follow to `name`, which must last. Each call
   of the type's update and draw begins with DEMO_OWN. */
void demo_charge(const demo *self, const char *name);

/* Gives `lofx cost` a name for a particle effect that the demo makes without demo_cast(). */
void demo_name_effect(demo *self, const char *name, const lofx_effect *effect);

/* Loads a preset or a file, applies --set and --without, and makes room for `copies` of it to
   play at once. The demo owns it. */
lofx_effect *demo_cast(demo *self, const char *what, int copies);

/* Plays a cast effect at `start` and every `repeat` seconds after, and makes room for that. Gives
   how it plays, to be adjusted. */
lofx_play_desc *demo_add_cue(demo *self, lofx_effect *effect, lofx_vec3 position, double start,
                             double repeat);

#endif
