/* The particle world, which plays, simulates and draws particle effects. It allocates all its
   memory when it is created, and anything that does not fit is dropped and counted. A call with a
   stale id, or with a NaN or infinite number, does nothing. See docs/particles.md. */
#ifndef LOFX_WORLD_H
#define LOFX_WORLD_H

#include <lofx/camera.h>
#include <lofx/draw.h>
#include <lofx/effect.h>
#include <lofx/level.h>
#include <lofx/light.h>

#define LOFX_MAX_WORLD_COLLIDERS 32 /* The most colliders in a world. */
#define LOFX_MAX_SHELTERS 32        /* The most boxes that keep weather out. */
#define LOFX_MAX_WORLD_LAMPS 8      /* The most lamps that light particles. */
#define LOFX_MAX_VIEWERS 4          /* The most cameras for culling and level of detail. */
#define LOFX_GROUPS 256             /* The number of groups that instances can be in. */

/* A particle system: a pool of particles, and the effects that are playing in it. */
typedef struct lofx_world lofx_world;

/* The id (handle) of one playing effect. It is safe to use after the effect has finished. All zeros
   is never valid. */
typedef struct lofx_instance {
    uint32_t index, generation; /* Its slot, and a counter that detects a stale id. */
} lofx_instance;

/* A batch of points, for which your ground callback writes the terrain's height and normal. */
typedef struct lofx_ground_query {
    int count;              /* The length of each array. */
    const float *x, *y, *z; /* The points, in world space. */
    /* Write the ground's height along the up axis. Leave it unchanged if there is no ground. */
    float *height;
    /* Write the ground's unit normal. Leave it unchanged for straight up. */
    float *normal_x, *normal_y, *normal_z;
} lofx_ground_query;

/* A callback that describes your terrain or heightmap. */
typedef struct lofx_ground {
    void (*query)(void *user, const lofx_ground_query *query); /* It must not call the world. */
    void *user;                                                /* Passed to `query`. */
} lofx_ground;

/* Your job system, as a parallel-for. `run` must call job(data, index) for each index below
   `count`, in any order and on any threads, and return when all have finished. Results are
   bit-identical with or without it. */
typedef struct lofx_parallel {
    /* Runs `count` jobs, and waits for them all. */
    void (*run)(void *user, void (*job)(void *data, int index), void *data, int count);
    void *user; /* Passed to `run`, such as a pointer to your thread pool. */
} lofx_parallel;

/* The settings of a particle world. */
typedef struct lofx_world_desc {
    int max_particles;  /* The most live particles. */
    int max_instances;  /* The most effects that can play at once. */
    int max_emitters;   /* The most emitters, summed over all playing effects. */
    int max_events;     /* The most events in one update. */
    uint32_t seed;      /* The random seed. */
    lofx_vec3 up;       /* The up axis: {0, 0, 1} for z up, or {0, -1, 0} for pixels with y down. */
    lofx_ground ground; /* Optional: the terrain that particles collide with. */
    /* Optional: splits large emitters into jobs, which then call `ground`. */
    lofx_parallel parallel;
} lofx_world_desc;

/* Soft limits on the cost of a world's effects. See docs/quality.md. */
typedef struct lofx_budget {
    int particles; /* The most live particles to aim for. 0 is no limit. */
    float fill;    /* The most overdraw, in screens, for the world's viewers. 0 is no limit. */
    /* Optional occlusion culling: return true if the box cannot be seen, for example behind a wall.
       It is called during an update, and must not call the world. */
    bool (*is_hidden)(void *user, const lofx_box *box, void *instance_user);
    void *user; /* Passed to `is_hidden`. */
    /* Optional: the draw list that you draw the world into, so that `fill` can allow for particles
       that are drawn at low resolution. It is read only during lofx_world_set_budget(). */
    const lofx_draw_list *list;
} lofx_budget;

/* The axes along which an effect can be flipped. They are in its local space, where y is up. */
enum {
    LOFX_MIRROR_X = 1, /* Swaps left and right. */
    LOFX_MIRROR_Y = 2, /* Swaps top and bottom. */
    LOFX_MIRROR_Z = 4, /* Swaps front and back. */
};

/* A setting for one of the named values that an effect declares. See lofx_set_value(). */
typedef struct lofx_value {
    const char *name; /* The name that the effect declares, such as "intensity". */
    float value;      /* The number to give it. */
} lofx_value;

/* The options for playing an effect. Start from lofx_play_defaults(), not from zero. */
typedef struct lofx_play_desc {
    lofx_vec3 position;    /* Where it plays, in world space. */
    lofx_quat orientation; /* Its rotation. See lofx_aim(). */
    /* Multiplies all lengths, speeds and accelerations. A negative scale flips all three axes. */
    float scale;
    lofx_color tint;          /* Multiplies the particles' colour. */
    float rate;               /* Multiplies the number of particles that spawn. */
    uint32_t seed;            /* The random seed. 0 takes the next one from the world's sequence. */
    uint32_t layers;          /* A camera draws it if it shares one of these layers. */
    void *user;               /* Your own data, which events and lofx_get_user() return. */
    bool has_target;          /* Whether `target` is used. */
    lofx_vec3 target;         /* See lofx_set_target(). */
    uint32_t mirror;          /* The axes to flip it along, such as LOFX_MIRROR_X. */
    float delay;              /* The seconds to wait before it starts. */
    int group;                /* From 0 to 255. See lofx_world_set_group(). */
    float time_scale;         /* See lofx_set_time_scale(). Here, 0 means 1. */
    lofx_color recolor;       /* See lofx_set_recolor(). */
    const lofx_value *values; /* Initial named values. They are read only during the call. */
    int value_count;          /* The length of `values`. */
} lofx_play_desc;

/* What happened to a particle: it spawned, collided, died or reached its target. */
typedef enum lofx_event_type {
    LOFX_EVENT_BIRTH,   /* It has spawned. */
    LOFX_EVENT_HIT,     /* It has collided, or a tracer has reached its target. */
    LOFX_EVENT_DEATH,   /* It has died. */
    LOFX_EVENT_ARRIVAL, /* A homing particle has reached its target. */
} lofx_event_type;

/* A report that a particle's trigger fired, for example so that you can play a sound. */
typedef struct lofx_event {
    lofx_event_type type;   /* Which trigger fired. */
    lofx_instance instance; /* The effect that it belongs to, which may have finished since. */
    int emitter;            /* The index of its emitter in the effect. */
    void *user;             /* The `user` that the effect was played with. */
    lofx_vec3 position, velocity; /* The particle's position and velocity. */
    lofx_vec3 normal;             /* The normal of the surface that it hit, or zero. */
    /* The name in the trigger's `play`, or NULL. It is valid until the next update. */
    const char *play;
    float scale;    /* The trigger's scale times the instance's. */
    bool requested; /* True if the trigger has `event` set, and false if it has only `play`. */
} lofx_event;

/* Counts of what a world is playing, and of what it has had no room for. */
typedef struct lofx_world_stats {
    int instances, particles; /* The effects and particles that are alive now. */
    /* Totals since the world was created. */
    uint64_t dropped_instances, dropped_particles, dropped_events;
    int dozing;   /* Another name for `sleeping`. */
    int sleeping; /* The instances that the last update skipped because no camera saw them. */
} lofx_world_stats;

/* The current state of one particle, from lofx_world_inspect(). */
typedef struct lofx_particle {
    const char *emitter;          /* The name of its emitter. */
    float age;                    /* The seconds since it spawned. */
    lofx_vec3 position, velocity; /* In world space. */
    float size;                   /* Its full width. */
    lofx_color color;             /* Its colour at this age. */
} lofx_particle;

/* Returns the default settings, with y up and room for 16,384 particles. */
LOFX_API lofx_world_desc lofx_world_defaults(void);

/* Creates a world, or returns NULL. A NULL `desc` means the defaults. */
LOFX_API lofx_world *lofx_world_create(lofx_context *ctx, const lofx_world_desc *desc);

/* Frees a world, and everything that is playing in it. */
LOFX_API void lofx_world_destroy(lofx_world *world);

/* Grows a world. It raises each of the four `max_` limits to the value in `desc`, if that is
   higher, and ignores the other fields. All particles and ids are kept. It allocates, and changes
   nothing if it fails. */
LOFX_API lofx_result lofx_world_reserve(lofx_world *world, const lofx_world_desc *desc);

/* Advances the simulation by `dt` seconds, up to a limit of one second. With a `dt` of 0, moves
   become teleports. */
LOFX_API void lofx_world_update(lofx_world *world, float dt);

/* Appends all the playing effects to a draw list, back to front. */
LOFX_API void lofx_world_draw(const lofx_world *world, const lofx_camera *camera,
                              lofx_draw_list *list);

/* Works like lofx_world_draw(), but draws only the instances of one effect. `emitter` is the index
   of one emitter to draw, or negative for all. It is for tools that solo or profile an emitter. */
LOFX_API void lofx_world_draw_only(const lofx_world *world, const lofx_camera *camera,
                                   lofx_draw_list *list, const lofx_effect *effect, int emitter);

/* Reads the next particle event from the last update, or returns false if there are no more. */
LOFX_API bool lofx_world_poll(lofx_world *world, lofx_event *event);

/* Sets the wind's velocity, which is added to each emitter's own wind. Wind only moves particles
   that have drag. */
LOFX_API void lofx_world_set_wind(lofx_world *world, lofx_vec3 wind);

/* Sets the terrain callback that particles collide with. All zeros removes it. */
LOFX_API void lofx_world_set_ground(lofx_world *world, lofx_ground ground);

/* Sets the level that particles collide with and that weather stops at, or NULL for none. Keep it
   alive until you replace it, update it before each update of the world, and shift the two
   together. It allocates, and changes nothing if it fails. */
LOFX_API lofx_result lofx_world_set_level(lofx_world *world, const lofx_level *level);

/* Sets the gravity for emitters that have a `world_gravity`. The default is 9.81, opposite to `up`.
   You can change it in every frame. */
LOFX_API void lofx_world_set_gravity(lofx_world *world, lofx_vec3 gravity);

/* Makes the world's gravity pull each particle toward `center`, as on a planet, with the same
   strength. NULL restores its usual direction. */
LOFX_API void lofx_world_set_gravity_center(lofx_world *world, const lofx_vec3 *center);

/* Replaces the planes and spheres that particles collide with. */
LOFX_API lofx_result lofx_world_set_colliders(lofx_world *world, const lofx_collider *colliders,
                                              int count);

/* Replaces the boxes, such as rooms, inside which weather is not drawn. */
LOFX_API lofx_result lofx_world_set_shelters(lofx_world *world, const lofx_box *boxes, int count);

/* Sets the light for `lit` emitters. Their colour is multiplied by the ambient light on a surface
   that faces the camera, plus the lamps' light. With a NULL `sky` and no lamps, as by default, they
   are unlit. */
LOFX_API lofx_result lofx_world_set_light(lofx_world *world, const lofx_sky_light *sky,
                                          const lofx_lamp *lamps, int count);

/* Tells the world which cameras will draw it next, for culling and level of detail. Distant effects
   then spawn fewer particles, and unseen ones sleep and are not drawn. A count of 0 turns this
   off. */
LOFX_API lofx_result lofx_world_set_viewers(lofx_world *world, const lofx_camera *cameras,
                                            int count);

/* Returns a budget with no limits. */
LOFX_API lofx_budget lofx_budget_defaults(void);

/* Limits the world's particles or overdraw. Effects with the lowest `priority` are reduced
   first. */
LOFX_API void lofx_world_set_budget(lofx_world *world, const lofx_budget *budget);

/* Adds `offset` to every position, for a game that moves its origin. */
LOFX_API void lofx_world_shift(lofx_world *world, lofx_vec3 offset);

/* Hides or pauses a group of instances, with their sub-effects. Each is drawn only on those of its
   own layers that are also in `layers`, and is frozen while `paused` is true. By default, a group
   is on all layers. */
LOFX_API void lofx_world_set_group(lofx_world *world, int group, uint32_t layers, bool paused);

/* Removes all the instances in a group at once, with their particles. */
LOFX_API void lofx_world_clear_group(lofx_world *world, int group);

/* Restarts every instance of `old` as an instance of `with`, for example for a hot reload. Each
   keeps its id and everything that you have set on it. Instances that were stopped, or that no
   longer fit, are removed. */
LOFX_API void lofx_world_replace_effect(lofx_world *world, const lofx_effect *old,
                                        lofx_effect *with);

/* Returns the number of instances and particles, and how many have been dropped. */
LOFX_API lofx_world_stats lofx_world_get_stats(const lofx_world *world);

/* Calls `visit` for each live particle, in the order that `camera` would draw them. It allocates,
   so it is for tools and tests. */
LOFX_API lofx_result lofx_world_inspect(const lofx_world *world, const lofx_camera *camera,
                                        void (*visit)(void *user, const lofx_particle *particle),
                                        void *user);

/* Returns the default options: at the origin, unrotated, with a scale and a rate of 1 and a white
   tint. */
LOFX_API lofx_play_desc lofx_play_defaults(void);

/* Spawns an effect at a position, and returns its id. The instance frees itself when it finishes.
   The id is all zeros if there was no room. */
LOFX_API lofx_instance lofx_play(lofx_world *world, lofx_effect *effect, lofx_vec3 position);

/* Works like lofx_play(), with an orientation, a scale, a tint and other options. */
LOFX_API lofx_instance lofx_play_with(lofx_world *world, lofx_effect *effect,
                                      const lofx_play_desc *desc);

/* Spawns an effect at `from`, aimed at `to`, which becomes its target. Use it for muzzle flashes
   and tracers. */
LOFX_API lofx_instance lofx_fire(lofx_world *world, lofx_effect *effect, lofx_vec3 from,
                                 lofx_vec3 to);

/* Returns the orientation that points an effect's y axis along `normal`, so that it stands on a
   surface. */
LOFX_API lofx_quat lofx_aim(const lofx_world *world, lofx_vec3 normal);

/* Moves an instance. It travels there during the next update, spawning particles along the way. */
LOFX_API void lofx_move(lofx_world *world, lofx_instance id, lofx_vec3 position);

/* Rotates an instance to a new orientation, during the next update. */
LOFX_API void lofx_turn(lofx_world *world, lofx_instance id, lofx_quat orientation);

/* Moves an instance's target, or gives it one. Tracers and homing particles fly to the target, and
   beams and swept trails reach from the instance to it. The target is in world space, and does not
   move with the instance. */
LOFX_API void lofx_set_target(lofx_world *world, lofx_instance id, lofx_vec3 position);

/* Sets the velocity that new particles inherit. Until you call this, it is computed from the
   instance's moves. It does not move the instance. */
LOFX_API void lofx_set_velocity(lofx_world *world, lofx_instance id, lofx_vec3 velocity);

/* Moves an instance at once, without spawning particles along the way. */
LOFX_API void lofx_teleport(lofx_world *world, lofx_instance id, lofx_vec3 position);

/* Stops an instance from spawning. Its particles live out their lifetimes. */
LOFX_API void lofx_stop(lofx_world *world, lofx_instance id);

/* Pauses or resumes an instance. A paused instance is still drawn. */
LOFX_API void lofx_pause(lofx_world *world, lofx_instance id, bool paused);

/* Removes an instance's live particles, but lets it keep spawning. To kill an effect at once, stop
   it and clear it. */
LOFX_API void lofx_clear(lofx_world *world, lofx_instance id);

/* Sets the multiplier of an instance's lengths, speeds and accelerations. */
LOFX_API void lofx_set_scale(lofx_world *world, lofx_instance id, float scale);

/* Flips an instance along its own axes. `axes` is a mask of bits such as LOFX_MIRROR_X. */
LOFX_API void lofx_set_mirror(lofx_world *world, lofx_instance id, uint32_t axes);

/* Sets the colour that multiplies an instance's particles. */
LOFX_API void lofx_set_tint(lofx_world *world, lofx_instance id, lofx_color tint);

/* Sets the multiplier of the number of particles that an instance spawns. */
LOFX_API void lofx_set_rate(lofx_world *world, lofx_instance id, float rate);

/* Shows an instance only to cameras that share one of these layers. */
LOFX_API void lofx_set_layers(lofx_world *world, lofx_instance id, uint32_t layers);

/* Changes the hue of an instance's particles to that of `color`, before the tint is applied. Whites
   and greys do not change, so flames keep their hot cores. The alpha is the strength of the change,
   and is 0 by default. */
LOFX_API void lofx_set_recolor(lofx_world *world, lofx_instance id, lofx_color color);

/* Sets one of the named values that the instance's effect declares, such as "intensity". An unknown
   name is logged once. */
LOFX_API void lofx_set_value(lofx_world *world, lofx_instance id, const char *name, float value);

/* Slows an instance down or speeds it up, from 0 (frozen) to 100 times the world's speed. */
LOFX_API void lofx_set_time_scale(lofx_world *world, lofx_instance id, float time_scale);

/* Returns whether an instance is still alive: waiting to start, spawning, or with particles
   left. */
LOFX_API bool lofx_is_playing(const lofx_world *world, lofx_instance id);

/* Returns the `user` that an instance was played with, or NULL if the id is stale. */
LOFX_API void *lofx_get_user(const lofx_world *world, lofx_instance id);

/* Writes a bounding box that contains the instance's sprites from any camera, before `min_pixels`
   widens them. For weather, it is infinite along the axes that wrap. Returns false if there are no
   particles. */
LOFX_API bool lofx_get_bounds(const lofx_world *world, lofx_instance id, lofx_box *bounds);

#endif
