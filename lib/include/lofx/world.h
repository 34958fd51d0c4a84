/* A world plays effects. It takes all its memory when created; what does not fit is dropped and
   counted. Calls with a stale id, or with numbers that are not finite, do nothing. */
#ifndef LOFX_WORLD_H
#define LOFX_WORLD_H

#include <lofx/camera.h>
#include <lofx/draw.h>
#include <lofx/effect.h>
#include <lofx/level.h>
#include <lofx/light.h>

#define LOFX_MAX_WORLD_COLLIDERS 32
#define LOFX_MAX_SHELTERS 32
#define LOFX_MAX_WORLD_LAMPS 8
#define LOFX_MAX_VIEWERS 4
#define LOFX_GROUPS 256

typedef struct lofx_world lofx_world;

/* The id of an effect instance. All zeros is never valid. */
typedef struct lofx_instance {
    uint32_t index, generation;
} lofx_instance;

/* A batch of points to find the ground under. */
typedef struct lofx_ground_query {
    int count;
    const float *x, *y, *z;
    float *height;                         /* along the up axis; left alone, there is no ground */
    float *normal_x, *normal_y, *normal_z; /* of unit length; left alone, straight up */
} lofx_ground_query;

typedef struct lofx_ground {
    void (*query)(void *user, const lofx_ground_query *query); /* must not call into the world */
    void *user;
} lofx_ground;

/* The game's own threads. `run` calls job(data, index) for each index below `count`, in any order
   and on any threads, and returns when all are done. The results are the same bits without it. */
typedef struct lofx_parallel {
    void (*run)(void *user, void (*job)(void *data, int index), void *data, int count);
    void *user;
} lofx_parallel;

typedef struct lofx_world_desc {
    int max_particles;
    int max_instances;
    int max_emitters; /* summed over the playing instances */
    int max_events;   /* in one update */
    uint32_t seed;
    lofx_vec3 up; /* {0, 0, 1} for z up; {0, -1, 0} for pixels with y down */
    lofx_ground ground;
    lofx_parallel parallel; /* optional: splits up big emitters, and so calls `ground` from jobs */
} lofx_world_desc;

/* Soft limits on what a world's effects cost. */
typedef struct lofx_budget {
    int particles; /* 0 has no cap */
    float fill;    /* in screens, as the viewers see it; 0 has no cap */
    /* Optional: whether the game knows that a box cannot be seen, as behind a wall. It is asked
       during an update, and must not call into the world. */
    bool (*is_hidden)(void *user, const lofx_box *box, void *instance_user);
    void *user;
    /* Optional: the list that the world is drawn into, so that `fill` allows for soft particles
       that its renderer draws small. It is only read by lofx_world_set_budget(). */
    const lofx_draw_list *list;
} lofx_budget;

/* An effect's own axes, in which y is up. */
enum { LOFX_MIRROR_X = 1, LOFX_MIRROR_Y = 2, LOFX_MIRROR_Z = 4 };

/* One of the named values that an effect declares. */
typedef struct lofx_value {
    const char *name;
    float value;
} lofx_value;

typedef struct lofx_play_desc {
    lofx_vec3 position;
    lofx_quat orientation;
    float scale; /* of every length, speed and acceleration; below 0 mirrors all three axes */
    lofx_color tint;
    float rate;    /* multiplies how many particles are born */
    uint32_t seed; /* 0 takes the next from the world's sequence */
    uint32_t layers;
    void *user;
    bool has_target;
    lofx_vec3 target;         /* see lofx_set_target() */
    uint32_t mirror;          /* LOFX_MIRROR_ bits: the axes along which it is flipped */
    float delay;              /* seconds for which it waits, with no particles, before it starts */
    int group;                /* from 0 to 255: see lofx_world_set_group() */
    float time_scale;         /* see lofx_set_time_scale(); here 0 means 1 */
    lofx_color recolor;       /* see lofx_set_recolor() */
    const lofx_value *values; /* to start with; they are read only during the call */
    int value_count;
} lofx_play_desc;

typedef enum lofx_event_type {
    LOFX_EVENT_BIRTH,
    LOFX_EVENT_HIT,
    LOFX_EVENT_DEATH,
    LOFX_EVENT_ARRIVAL, /* a homing particle has reached its target */
} lofx_event_type;

typedef struct lofx_event {
    lofx_event_type type;
    lofx_instance instance; /* may have finished since */
    int emitter;            /* its place in the effect */
    void *user;
    lofx_vec3 position, velocity;
    lofx_vec3 normal; /* of the surface hit; otherwise zero */
    const char *play; /* the name in the trigger's `play`, or NULL; valid until the next update */
    float scale;      /* the trigger's, times the instance's */
    bool requested;   /* the trigger's `event` is set; otherwise this is only for `play` */
} lofx_event;

typedef struct lofx_world_stats {
    int instances, particles;
    uint64_t dropped_instances, dropped_particles, dropped_events; /* since creation */
    int dozing;                                                    /* the same as `sleeping` */
    int sleeping; /* instances that the latest update skipped as unseen */
} lofx_world_stats;

typedef struct lofx_particle {
    const char *emitter; /* its name */
    float age;
    lofx_vec3 position, velocity;
    float size;
    lofx_color color;
} lofx_particle;

LOFX_API lofx_world_desc lofx_world_defaults(void);

/* A NULL `desc` means the defaults. */
LOFX_API lofx_world *lofx_world_create(lofx_context *ctx, const lofx_world_desc *desc);
LOFX_API void lofx_world_destroy(lofx_world *world);

/* Raises the world's four `max_` limits to those in `desc`, where they are higher, and ignores the
   rest of it. Every particle and id stays as it is. It allocates, and a failure changes nothing. */
LOFX_API lofx_result lofx_world_reserve(lofx_world *world, const lofx_world_desc *desc);

/* Advances by `dt` seconds, or by one second at most. With a `dt` of 0, moves become jumps. */
LOFX_API void lofx_world_update(lofx_world *world, float dt);

/* Appends the effects to `list`, back to front. */
LOFX_API void lofx_world_draw(const lofx_world *world, const lofx_camera *camera,
                              lofx_draw_list *list);

/* The same, for the instances of one effect alone: all of its emitters if `emitter` is negative,
   or the one at that place. For tools that show an emitter by itself, or find what it costs. */
LOFX_API void lofx_world_draw_only(const lofx_world *world, const lofx_camera *camera,
                                   lofx_draw_list *list, const lofx_effect *effect, int emitter);

/* Takes the next event of the latest update. False when there are no more. */
LOFX_API bool lofx_world_poll(lofx_world *world, lofx_event *event);

/* The air's velocity, added to each emitter's own wind. */
LOFX_API void lofx_world_set_wind(lofx_world *world, lofx_vec3 wind);

/* Replaces the ground that particles collide with. All zeros is none. */
LOFX_API void lofx_world_set_ground(lofx_world *world, lofx_ground ground);

/* Replaces the level that particles collide with and weather stops at; NULL is none. It must last
   until it is replaced. Update it before each update of the world, and shift the two together. This
   allocates, and a failure changes nothing. */
LOFX_API lofx_result lofx_world_set_level(lofx_world *world, const lofx_level *level);

/* The acceleration of emitters that have a `world_gravity`, along the world's axes. At first it is
   9.81 against `up`. It may change in every frame. */
LOFX_API void lofx_world_set_gravity(lofx_world *world, lofx_vec3 gravity);

/* Points that gravity at `center` from wherever each particle is, as on a planet. It keeps its
   length. NULL gives it back its own direction. */
LOFX_API void lofx_world_set_gravity_center(lofx_world *world, const lofx_vec3 *center);

/* Replaces the planes and spheres that particles collide with. */
LOFX_API lofx_result lofx_world_set_colliders(lofx_world *world, const lofx_collider *colliders,
                                              int count);

/* Replaces the boxes, such as rooms, in which weather is not drawn. */
LOFX_API lofx_result lofx_world_set_shelters(lofx_world *world, const lofx_box *boxes, int count);

/* Replaces the light that multiplies the colour of `lit` emitters: the sky's, on a surface that
   faces the eye, plus the lamps'. With a NULL `sky` and no lamps, as at first, they are unlit. */
LOFX_API lofx_result lofx_world_set_light(lofx_world *world, const lofx_sky_light *sky,
                                          const lofx_lamp *lamps, int count);

/* Tells the world which cameras will draw it next. From then on distant effects emit less, and
   unseen ones are not drawn and take fewer steps. A count of 0 turns that off. */
LOFX_API lofx_result lofx_world_set_viewers(lofx_world *world, const lofx_camera *cameras,
                                            int count);

LOFX_API lofx_budget lofx_budget_defaults(void);
LOFX_API void lofx_world_set_budget(lofx_world *world, const lofx_budget *budget);

/* Adds `offset` to every position, for a game that moves its origin. */
LOFX_API void lofx_world_shift(lofx_world *world, lofx_vec3 offset);

/* A group's instances, with their sub-effects, are drawn only on those of their own layers that are
   among these, and are frozen while it is paused. A group starts on all layers. */
LOFX_API void lofx_world_set_group(lofx_world *world, int group, uint32_t layers, bool paused);

/* Ends all of a group's instances at once, with their particles. */
LOFX_API void lofx_world_clear_group(lofx_world *world, int group);

/* Starts every instance of `old` again as `with`. Each keeps its id, and all that the game has set
   on it. One that has been stopped ends, and so does one that no longer fits. */
LOFX_API void lofx_world_replace_effect(lofx_world *world, const lofx_effect *old,
                                        lofx_effect *with);

LOFX_API lofx_world_stats lofx_world_get_stats(const lofx_world *world);

/* Calls `visit` for each live particle, in the order that `camera` would draw them. For tools
   and tests: it allocates. */
LOFX_API lofx_result lofx_world_inspect(const lofx_world *world, const lofx_camera *camera,
                                        void (*visit)(void *user, const lofx_particle *particle),
                                        void *user);

LOFX_API lofx_play_desc lofx_play_defaults(void);

/* Starts an effect, which frees itself when it finishes. The id is all zeros if it did not fit. */
LOFX_API lofx_instance lofx_play(lofx_world *world, lofx_effect *effect, lofx_vec3 position);
LOFX_API lofx_instance lofx_play_with(lofx_world *world, lofx_effect *effect,
                                      const lofx_play_desc *desc);

/* Starts an effect at `from`, aimed at `to`, which is the target of its tracers. */
LOFX_API lofx_instance lofx_fire(lofx_world *world, lofx_effect *effect, lofx_vec3 from,
                                 lofx_vec3 to);

/* The orientation that stands an effect on a surface with this normal. */
LOFX_API lofx_quat lofx_aim(const lofx_world *world, lofx_vec3 normal);

/* Travels there during the next update, and spreads births along the way. */
LOFX_API void lofx_move(lofx_world *world, lofx_instance id, lofx_vec3 position);
LOFX_API void lofx_turn(lofx_world *world, lofx_instance id, lofx_quat orientation);

/* Moves its target, or gives it one. Tracers and homing particles fly to the target, and beams and
   swept trails reach from the effect's position to it. It is a place in the world, and does not
   follow the effect. */
LOFX_API void lofx_set_target(lofx_world *world, lofx_instance id, lofx_vec3 position);

/* States the velocity that particles inherit from now on. Until then it is worked out from the
   moves. It does not move the effect. */
LOFX_API void lofx_set_velocity(lofx_world *world, lofx_instance id, lofx_vec3 velocity);

/* Jumps there, leaving nothing in between. */
LOFX_API void lofx_teleport(lofx_world *world, lofx_instance id, lofx_vec3 position);

/* Ends emission; live particles carry on. */
LOFX_API void lofx_stop(lofx_world *world, lofx_instance id);

/* Freezes or resumes it; it is still drawn. */
LOFX_API void lofx_pause(lofx_world *world, lofx_instance id, bool paused);

/* Removes its live particles; emission carries on. Stop and clear to end it at once. */
LOFX_API void lofx_clear(lofx_world *world, lofx_instance id);

LOFX_API void lofx_set_scale(lofx_world *world, lofx_instance id, float scale);
LOFX_API void lofx_set_mirror(lofx_world *world, lofx_instance id, uint32_t axes);
LOFX_API void lofx_set_tint(lofx_world *world, lofx_instance id, lofx_color tint);
LOFX_API void lofx_set_rate(lofx_world *world, lofx_instance id, float rate);
LOFX_API void lofx_set_layers(lofx_world *world, lofx_instance id, uint32_t layers);

/* Changes the hue of its particles to this colour's, before the tint. Whites and greys stay, and so
   do hot cores. The alpha is how far to go: 0, as at first, leaves them as they are. */
LOFX_API void lofx_set_recolor(lofx_world *world, lofx_instance id, lofx_color color);

/* Sets one of the named values that its effect declares. The log hears once of a wrong name. */
LOFX_API void lofx_set_value(lofx_world *world, lofx_instance id, const char *name, float value);

/* The seconds that pass for it in each of the world's, from 0, which freezes it, to 100. */
LOFX_API void lofx_set_time_scale(lofx_world *world, lofx_instance id, float time_scale);

LOFX_API bool lofx_is_playing(const lofx_world *world, lofx_instance id);
LOFX_API void *lofx_get_user(const lofx_world *world, lofx_instance id);

/* A box round every quad, from any camera, before any widening to `min_pixels`. It is endless
   where weather wraps. False if there are no particles. */
LOFX_API bool lofx_get_bounds(const lofx_world *world, lofx_instance id, lofx_box *bounds);

#endif
