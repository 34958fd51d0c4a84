#ifndef LOFX_PARTICLES_WORLD_H
#define LOFX_PARTICLES_WORLD_H

#include "particles/effect.h"
#include "particles/kernels.h"
#include "particles/speedometer.h"

typedef struct lofx_pose {
    lofx_vec3 position;
    lofx_quat orientation; /* from the effect's y-up axes to the world's */
} lofx_pose;

/* When an emitter spawns particles. Times are doubles so that a day of frames adds up exactly. */
typedef struct lofx_schedule {
    bool emitting;
    uint32_t loops;
    float duration, rate; /* drawn for this loop */
    double time;          /* since the delay ended */
    double accumulator,
        distance_accumulator; /* fractions of a particle, carried to the next step */
    lofx_envelope_values envelope;
} lofx_schedule;

/* One emitter of one playing instance. */
typedef struct lofx_emitter_instance {
    struct lofx_emitter_instance *next;
    const lofx_emitter *emitter;
    lofx_block_chain chain;
    lofx_schedule schedule;
    uint32_t seed, births, strand;
    bool is_strand_open; /* a ribbon has joints that its next will be joined to */
    lofx_vec3 tip;       /* from the last joint of the strand before, to where that ended */
    float detail;        /* the fraction of its particles that are live, of those at full quality */
    int deferred_steps;
    lofx_drift deferred; /* by those steps */
} lofx_emitter_instance;

/* What an instance's latest step left known about where its particles are. */
typedef enum lofx_bounds_state {
    BOUNDS_UNKNOWN,  /* so it counts as seen */
    BOUNDS_IN_SIGHT, /* of every viewer, so measuring can wait */
    BOUNDS_MEASURED,
} lofx_bounds_state;

typedef struct lofx_effect_instance {
    lofx_instance id;
    lofx_effect *effect; /* NULL while the slot is free */
    lofx_emitter_instance *emitters;
    lofx_pose pose;    /* where the game last put it */
    lofx_pose stepped; /* where the latest step left it */
    lofx_vec3 origin;  /* of its particles' positions */
    double origin_due; /* the age at which that follows it after a long jump, or 0 */
    lofx_pose eddies;  /* its turbulence: the world's first zero, from the origin, and its turn */
    lofx_vec3 spawn_center; /* where it was, on average, when its live particles were born */
    float scale, rate;
    uint32_t flips;   /* as the game asked for them */
    bool is_inverted; /* by a scale below 0 */
    lofx_vec3 mirror; /* -1 along each of its own axes that is flipped, and otherwise 1 */
    lofx_color tint;
    uint32_t seed, layers;
    void *user;
    bool paused, has_target;
    lofx_vec3 target;
    double age;
    float late_start; /* how much of this step came before a trigger started it */

    lofx_vec3 velocity; /* for particles to inherit */
    bool is_velocity_stated;
    lofx_velocity_filter velocity_filter;

    float slept;            /* seconds by which it has fallen behind while unseen */
    lofx_vec3 slept_travel; /* from `stepped` meanwhile, straight and steady */
    lofx_vec3 slept_wind;   /* the world's, on average */
    bool hidden;
    lofx_bounds_state bounds_state;
    lofx_extent extent; /* after its latest step, if it is measured */
} lofx_effect_instance;

/* The work that is left for this step of the world, or this call. Sub-effects, their prewarming and
   short loops multiply one another, so only a limit that all share can bound them. */
typedef struct lofx_allowance {
    int64_t births; /* a run of births costs a few more, and so does a schedule's extra window */
    int64_t moves;  /* of one particle, in steps beyond its instance's first */
} lofx_allowance;

struct lofx_world {
    lofx_context *ctx;
    lofx_world_desc desc;
    const lofx_particle_kernels *kernels;
    const lofx_plain_kernels *plain_kernels;
    lofx_quat upright; /* turns y to the world's up */
    lofx_pool pool;

    lofx_effect_instance *slots;
    uint32_t *order; /* of the slots: those playing, oldest first, and then the free ones */
    int instance_count;
    lofx_emitter_instance *emitters, *free_emitters;
    int free_emitter_count;
    uint32_t plays;
    lofx_allowance allowance;

    lofx_event *events;
    int event_count, events_polled;
    uint64_t dropped_instances, dropped_particles, dropped_events;

    lofx_vec3 shifted; /* where its first zero now is */
    lofx_vec3 wind;
    lofx_surfaces surfaces;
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
};

/* budget.c */

/* What makes up for the particles that an emitter leaves out. */
typedef struct lofx_boost {
    float size, opacity;
} lofx_boost;

void lofx_budget_limit_particles(lofx_world *world);

/* The fraction of what is wanted that fits in what is left of a cap. */
static inline float fraction_within(float left, float wanted) {
    return wanted > left ? f_max(left, 0) / f_max(wanted, 1e-9f) : 1;
}

/* The fraction of an emitter's births that quality and distance leave. */
float lofx_emitter_detail(const lofx_world *world, const lofx_effect_instance *instance,
                          const lofx_emitter *emitter);

/* Opacity costs no fill, so it takes up to half of the load, and size takes the rest. */
static inline lofx_boost detail_boost(const lofx_emitter_instance *em) {
    if (em->detail == 1) {
        return (lofx_boost){1, 1};
    }
    const float opacity = f_min(1 / sqrtf(em->detail), 1 / em->emitter->peak_opacity);
    return (lofx_boost){1 / sqrtf(em->detail * opacity), opacity};
}

/* fill.c */

/* Call it after the particles have moved on by `dt`. */
void lofx_budget_limit_fill(lofx_world *world, float dt);

/* visibility.c */

/* Whether nothing of it can be seen by the end of a step of `dt`. */
bool lofx_instance_is_unseen(const lofx_world *world, lofx_effect_instance *instance, float dt);
void lofx_instance_update_bounds(const lofx_world *world, lofx_effect_instance *instance);
bool lofx_instance_is_in_view(const lofx_world *world, const lofx_effect_instance *instance,
                              const lofx_view *view);

/* play.c */

/* Plays an effect within what is left of the allowance. */
lofx_effect_instance *lofx_instance_start(lofx_world *world, lofx_effect *effect,
                                          const lofx_play_desc *desc);

/* NULL if the id is stale. */
lofx_effect_instance *lofx_instance_find(const lofx_world *world, lofx_instance id);

/* Frees the instances that come after the first `kept` in the order. */
void lofx_instances_free_from(lofx_world *world, int kept);

/* carry.c */

lofx_vec3 first_origin(lofx_vec3 position, float scale);

/* Gives it a new pose, scale and mirror, and carries its local particles there. */
void lofx_instance_set_transform(lofx_world *world, lofx_effect_instance *instance, lofx_pose pose,
                                 float scale, lofx_vec3 mirror);

/* strand.c */

/* Fills in the joint that a ribbon would spawn now. False if it is not being drawn on to one. */
bool lofx_strand_head(const lofx_world *world, const lofx_effect_instance *instance,
                      const lofx_emitter_instance *em, lofx_block *head);

/* Ends a ribbon's strand with its emitter at `pose`. Its next joint begins another. */
void lofx_strand_end(const lofx_world *world, const lofx_effect_instance *instance,
                     lofx_emitter_instance *em, lofx_pose pose);

/* Takes it at once to where the game has put it, which breaks its ribbons. */
void lofx_instance_jump(const lofx_world *world, lofx_effect_instance *instance);

static inline lofx_effect_instance *world_instance(const lofx_world *world, int place) {
    return &world->slots[world->order[place]];
}

/* Takes a direction from an instance's own axes to the world's. */
static inline lofx_vec3 own_to_world(const lofx_effect_instance *instance, lofx_quat turn,
                                     lofx_vec3 own) {
    return quat_rotate(turn, v3_mul(own, instance->mirror));
}

/* -1 if it is a mirror image, in which whatever goes round goes the other way. */
static inline float instance_handedness(const lofx_effect_instance *instance) {
    return instance->mirror.x * instance->mirror.y * instance->mirror.z;
}

static inline const lofx_drift *deferred_drift(const lofx_emitter_instance *em) {
    return em->deferred_steps ? &em->deferred : NULL;
}

/* Where one particle is now, from its instance's origin. `deferred` may be NULL. */
static inline lofx_vec3 drifted_position(const lofx_drift *deferred, const lofx_block *block,
                                         int lane) {
    const lofx_vec3 stored = lane_vector(block->position, lane);
    return deferred
               ? v3_add(stored, v3_add_scaled(deferred->fallen, lane_vector(block->velocity, lane),
                                              deferred->reach))
               : stored;
}

static inline bool instance_has_particles(const lofx_effect_instance *instance) {
    const lofx_emitter_instance *em = instance->emitters;
    while (em && em->chain.count == 0) {
        em = em->next;
    }
    return em != NULL;
}

static inline bool instance_is_finished(const lofx_effect_instance *instance) {
    const lofx_emitter_instance *em = instance->emitters;
    while (em && !em->schedule.emitting && em->chain.count == 0) {
        em = em->next;
    }
    return !em;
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
