/* A world's state. */
#ifndef LOFX_PARTICLES_WORLD_H
#define LOFX_PARTICLES_WORLD_H

#include "particles/instance.h"

#include <lofx/archive.h>

/* The work that is left for this step of the world, or this call. Sub-effects, their prewarming and
   short loops multiply one another, so only a limit that all share can bound them. */
typedef struct lofx_allowance {
    int64_t births; /* a run of births costs a few more, and so does a schedule's extra window */
    int64_t moves;  /* of one particle, in steps beyond its instance's first */
} lofx_allowance;

/* It holds a copy of the trigger's name, since the effect may be freed before the game polls. */
typedef struct lofx_queued_event {
    lofx_event event;
    char play[LOFX_NAME_SIZE];
} lofx_queued_event;

/* A new field that lasts from one call to the next belongs in snapshot.c too. */
struct lofx_world {
    lofx_context *ctx;
    lofx_world *next; /* of the context's */
    lofx_world_desc desc;
    const lofx_particle_kernels *kernels;
    const lofx_plain_kernels *plain_kernels;
    lofx_quat upright; /* turns y to the world's up */
    /* Its scene sets these. The second is the fraction of its height that shows of a sprite which
       lies edge-on, in a flat world that is seen from the side. */
    bool is_flat;
    float level_sprite_height;
    lofx_pool pool;

    lofx_effect_instance *slots;
    uint32_t *order; /* the slots that are playing, oldest first */
    int instance_count;
    uint32_t first_free_slot; /* none before it is free */
    int opaque_mesh_count;    /* of the instances that have emitters, those with opaque meshes */
    lofx_emitter_instance *emitters, *free_emitters;
    int free_emitter_count;
    uint32_t plays, last_generation;
    lofx_allowance allowance;
    lofx_allowance start_allowance; /* for prewarming what the outermost call under way starts */
    int call_depth;

    lofx_queued_event *events;
    int event_count, events_polled;
    uint64_t dropped_instances, dropped_particles, dropped_events;

    lofx_vec3 shifted; /* where its first zero now is */
    lofx_vec3 wind;
    lofx_vec3 gravity, gravity_center;
    bool has_gravity_center;
    lofx_surfaces surfaces;
    lofx_roofs roofs; /* with its level */
    float progress;   /* the fraction of an update that came before this step; between updates, 1 */
    float update_dt;
    lofx_box shelters[LOFX_MAX_SHELTERS];
    int shelter_count;
    bool has_light;
    lofx_lighting lighting;

    lofx_budget budget;
    float cuts[LOFX_PRIORITIES];             /* the fraction of births that the budget takes away */
    float hidden_fractions[LOFX_PRIORITIES]; /* and of sprites, for its cap on fill */
    lofx_draw_list_desc budget_list;         /* of the list that it measures fill for */
    uint32_t *walk_scratch;                  /* for that */
    lofx_view viewers[LOFX_MAX_VIEWERS];
    int viewer_count, sleeping_count;

    uint32_t hidden_layers[LOFX_GROUPS];
    bool paused_groups[LOFX_GROUPS];
    int group_count; /* the later ones have never been set */
};

/* All that starts between these two shares one allowance for its prewarming. They nest. */
void lofx_world_begin_call(lofx_world *world);
static inline void lofx_world_end_call(lofx_world *world) { world->call_depth--; }

/* Uses up the seed that a play would have taken. */
static inline void lofx_world_skip_seed(lofx_world *world) { world->plays++; }

/* The seconds for which one play can last, with its sub-effects, or INFINITY. A tracer counts as
   flying its range. */
static inline double lofx_effect_longest_run(const lofx_effect *effect) {
    return effect->longest_run;
}

/* Saves or restores all of its state but its callbacks. Check a snapshot before restoring it. */
void lofx_world_snapshot(lofx_world *world, lofx_archive *archive);

/* Reads ahead from the archive's position, and refuses a snapshot that can no longer be restored.
 */
lofx_result lofx_world_check_snapshot(const lofx_world *world, const lofx_archive *archive);

static inline lofx_effect_instance *world_instance(const lofx_world *world, int place) {
    return &world->slots[world->order[place]];
}

static inline uint32_t instance_layers(const lofx_world *world,
                                       const lofx_effect_instance *instance) {
    return instance->layers & ~world->hidden_layers[instance->group];
}

static inline bool instance_is_paused(const lofx_world *world,
                                      const lofx_effect_instance *instance) {
    return instance->paused || instance->time_scale == 0 || world->paused_groups[instance->group];
}

/* Whether each of its particles falls its own way, toward the centre of gravity. */
static inline bool falls_to_center(const lofx_world *world, const lofx_emitter *emitter) {
    return world->has_gravity_center && emitter->desc->world_gravity != 0;
}

/* An emitter's weather volume along the world's axes. */
static inline lofx_vec3 world_weather(const lofx_world *world, const lofx_emitter *emitter,
                                      float scale) {
    const lofx_vec3 sides = v3_scale(emitter->desc->weather, scale);
    const lofx_vec3 turned = v3_abs(quat_rotate(world->upright, sides));
    const float rounding = 1e-5f * v3_length(sides) + 1e-12f; /* a side of 0 must stay 0 */
    return v3(turned.x > rounding ? turned.x : 0, turned.y > rounding ? turned.y : 0,
              turned.z > rounding ? turned.z : 0);
}

#endif
