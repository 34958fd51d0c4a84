/* The state of a playing effect: one effect instance, with an emitter instance for each emitter. */
#ifndef LOFX_PARTICLES_INSTANCE_H
#define LOFX_PARTICLES_INSTANCE_H

#include "particles/effect.h"
#include "particles/kernels.h"

/* An instance's velocity, from the places that the game gives it. Where the game moves it less
   often than it updates, or at another rate, it lurches, and only an average is its velocity. */

/* A weighted sum of velocities. */
typedef struct lofx_average {
    lofx_vec3 sum;
    float weight;
} lofx_average;

/* All zeros is at rest. Times are in seconds. */
typedef struct lofx_velocity_filter {
    float speed; /* over the latest step */
    float still; /* since it last moved */
    float jerk;  /* the latest sudden change of speed */
    float since_jerk;
    float uneven; /* for this much longer, the average is used */
    lofx_average stages[2];
} lofx_velocity_filter;

/* When an emitter spawns particles. Times are doubles so that a day of frames adds up exactly. */
typedef struct lofx_schedule {
    double time; /* since the delay ended */
    /* Fractions of a particle, carried to the next step. */
    double accumulator, distance_accumulator;
    uint32_t loops;
    float duration, rate; /* drawn for this loop */
    lofx_envelope_values envelope;
    bool had_rate; /* before lofx_effect_set(), so a rate of 0 does not end it */
    bool emitting;
} lofx_schedule;

/* One emitter of one playing instance. */
typedef struct lofx_emitter_instance {
    struct lofx_emitter_instance *next;
    const lofx_emitter *emitter;
    lofx_block_chain chain;
    lofx_schedule schedule;
    uint32_t seed, births, strand;
    uint32_t rest; /* a hash of what held its resting particles still, in its latest step */
    lofx_vec3 tip; /* from the last joint of the strand before, to where that ended */
    float detail;  /* the fraction of its particles that are live, of those at full quality */
    int deferred_steps;
    lofx_drift deferred; /* by those steps */
    bool has_normals;    /* some of its particles may; see surface.h */
    bool is_strand_open; /* a ribbon has joints that its next will be joined to */
} lofx_emitter_instance;

/* What an instance's latest step left known about where its particles are. */
typedef enum lofx_bounds_state {
    BOUNDS_UNKNOWN,  /* so it counts as seen */
    BOUNDS_IN_SIGHT, /* of every viewer, so measuring can wait */
    BOUNDS_MEASURED,
} lofx_bounds_state;

/* A snapshot copies from `age` to `hidden` in one piece. So that this holds no padding, the widest
   fields come first and the bools last, here and in the structs above. */
typedef struct lofx_effect_instance {
    lofx_effect *effect; /* NULL while the slot is free */
    lofx_emitter_instance *emitters;
    double age;
    double delay;      /* seconds until it starts */
    double origin_due; /* the age at which `origin` follows it after a long jump, or 0 */
    void *user;
    lofx_instance id;

    lofx_pose pose;    /* where the game last put it */
    lofx_pose stepped; /* where the latest step left it */
    lofx_quat aim;     /* its orientation, as the game gave it */
    lofx_vec3 origin;  /* of its particles' positions */
    lofx_pose eddies;  /* its turbulence: the world's first zero, from the origin, and its turn */
    lofx_vec3 spawn_center; /* where it was, on average, when its live particles were born */
    float scale, rate;
    uint32_t flips;   /* as the game asked for them */
    lofx_vec3 mirror; /* -1 along each of its own axes that is flipped, and otherwise 1 */
    lofx_color tint, recolor;
    float time_scale; /* its ages, steps and velocities are in its own seconds */
    float values[LOFX_MAX_VALUES];
    uint32_t values_set; /* a bit for each; the others follow the effect's `initial` */
    uint32_t seed, layers;
    int group;
    lofx_vec3 target;
    float late_start; /* the part of the world's step before a trigger or its delay started it */
    float held;       /* seconds for which its frame rate has held it still */

    lofx_vec3 velocity; /* for particles to inherit */
    lofx_velocity_filter velocity_filter;

    float slept;            /* seconds by which it has fallen behind while unseen */
    lofx_vec3 slept_travel; /* from `stepped` meanwhile, straight and steady */
    lofx_vec3 slept_wind;   /* the world's, on average */
    lofx_bounds_state bounds_state;
    lofx_extent extent; /* after its latest step, if it is measured */

    bool is_inverted; /* by a scale below 0 */
    bool is_sub_effect, has_target, is_velocity_stated;
    bool paused, stopped;
    bool hidden;
} lofx_effect_instance;

/* Why it cannot be played, or NULL. */
const char *lofx_play_fault(const lofx_effect *effect, const lofx_play_desc *desc);

/* Takes a free slot and fills it in. NULL if there is none, or `desc` has a fault. */
lofx_effect_instance *lofx_instance_create(lofx_world *world, lofx_effect *effect,
                                           const lofx_play_desc *desc);

/* Takes an instance with no emitters back to its start, as a play of `effect`. False if that does
   not fit. */
bool lofx_instance_reset(lofx_world *world, lofx_effect_instance *instance, lofx_effect *effect);

/* Gives it an emitter instance for each emitter of its effect. The caller knows that they fit. */
void lofx_instance_take_emitters(lofx_world *world, lofx_effect_instance *instance);

/* Gives them back, with their particles. */
void lofx_instance_free_emitters(lofx_world *world, lofx_effect_instance *instance);

/* NULL if the id is stale. */
lofx_effect_instance *lofx_instance_find(const lofx_world *world, lofx_instance id);

/* Frees the instances that come after the first `kept` in the order. */
void lofx_instances_free_from(lofx_world *world, int kept);

/* Frees those that have no emitters. The rest keep their order. */
void lofx_instances_free_empty(lofx_world *world);

/* Gives it a new pose, scale and mirror, and takes its local particles there. */
void lofx_instance_set_transform(lofx_world *world, lofx_effect_instance *instance, lofx_pose pose,
                                 float scale, lofx_vec3 mirror);

/* Takes it at once to where the game has put it, which breaks its ribbons. */
void lofx_instance_jump(const lofx_world *world, lofx_effect_instance *instance);

/* Whether a transform with this scale and mirror changes its live particles. */
bool lofx_transform_affects_particles(const lofx_effect_instance *instance, float scale,
                                      lofx_vec3 mirror);

/* From the effect's own axes to the world's, for the orientation that the game gave. */
lofx_quat lofx_instance_orientation(const lofx_world *world, const lofx_effect *effect,
                                    lofx_quat given);

/* Sets a named value, if the effect has it. */
void lofx_instance_set_value(lofx_effect_instance *instance, lofx_value value);

/* Keeps by name the values that the game has set, for an effect that is about to be `next`. */
void lofx_instance_remap_values(lofx_effect_instance *instance, const lofx_effect_desc *next);

/* What its named values make of an emitter that has mappings. */
lofx_multipliers lofx_instance_map_values(const lofx_effect_instance *instance,
                                          const lofx_emitter *emitter);

lofx_pose lofx_pose_between(lofx_pose from, lofx_pose to, float fraction);

/* Takes in a step, and returns the velocity during it. */
lofx_vec3 lofx_velocity_filter_update(lofx_velocity_filter *filter, lofx_vec3 travel, float dt);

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

static inline float instance_value(const lofx_effect_instance *instance, int index) {
    return instance->values_set >> index & 1 ? instance->values[index]
                                             : instance->effect->desc.values[index].initial;
}

static inline lofx_multipliers emitter_multipliers(const lofx_effect_instance *instance,
                                                   const lofx_emitter *emitter) {
    return emitter->desc->mapping_count ? lofx_instance_map_values(instance, emitter)
                                        : (lofx_multipliers){1, 1, 1, {1, 1, 1, 1}};
}

static inline bool instance_is_waiting(const lofx_effect_instance *instance) {
    return instance->delay > 0;
}

static inline bool instance_is_finished(const lofx_effect_instance *instance) {
    const lofx_emitter_instance *em = instance->emitters;
    while (em && !em->schedule.emitting && em->chain.count == 0) {
        em = em->next;
    }
    return !em;
}

/* The limits on what the game sets. */

static inline bool is_rotation(lofx_quat q) {
    return quat_dot(q, q) > 1e-12f && quat_dot(q, q) < 1e12f;
}

static inline bool is_group(int group) { return group >= 0 && group < LOFX_GROUPS; }

static inline bool is_finite_color(lofx_color c) { return isfinite(c.r + c.g + c.b + c.a); }

static inline float clamp_scale(float scale) { return f_clamp(fabsf(scale), 1e-4f, 1e4f); }

static inline float clamp_rate(float rate) { return f_clamp(rate, 0, 1e4f); }

static inline bool is_time_scale(float time_scale) {
    return isfinite(time_scale) && time_scale >= 0;
}

static inline float clamp_time_scale(float time_scale) {
    return time_scale < 1e-4f ? 0 : f_min(time_scale, 100);
}

static inline float clamp_channel(float channel) { return f_flush(f_clamp(channel, 0, 1)); }

static inline lofx_color clamp_tint(lofx_color c) {
    return (lofx_color){clamp_channel(c.r), clamp_channel(c.g), clamp_channel(c.b),
                        clamp_channel(c.a)};
}

static inline lofx_vec3 mirror_of(uint32_t flips, bool is_inverted) {
    const lofx_vec3 mirror = {flips & LOFX_MIRROR_X ? -1 : 1, flips & LOFX_MIRROR_Y ? -1 : 1,
                              flips & LOFX_MIRROR_Z ? -1 : 1};
    return v3_scale(mirror, is_inverted ? -1 : 1);
}

#endif
