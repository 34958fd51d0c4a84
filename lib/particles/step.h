/* One step of one playing instance: step.c moves particles, schedule.c decides on births, and
   triggers.c acts on what happened. */
#ifndef LOFX_PARTICLES_STEP_H
#define LOFX_PARTICLES_STEP_H

#include "particles/world.h"

/* Gravity, wind and drag in world terms, for a step of one emitter at one scale. */
typedef struct lofx_ballistics {
    const lofx_emitter *emitter;
    float dt, scale;
    lofx_vec3 mirror;
    lofx_vec3 gravity, wind;
    lofx_drag_terms terms;
    lofx_drift drift;
} lofx_ballistics;

/* In an update of a second. */
enum { LOFX_MOST_STEPS = 15 };

typedef struct lofx_step {
    lofx_world *world;
    lofx_effect_instance *instance;
    float dt;
    float begun; /* how much of the world's step came before this one */
    lofx_pose from, to;
    lofx_vec3 wind;
    bool is_prewarming; /* prewarming: no events and no sub-effects */
    bool counts_only;   /* so early in that, that its births need only be numbered */
    lofx_emitter_instance *emitters[LOFX_MAX_EMITTERS];
    int births_left[LOFX_MAX_EMITTERS]; /* so that one cannot take the whole allowance */
    lofx_ballistics ballistics; /* the latest, which the next instance of the effect can share */
} lofx_step;

lofx_pose lofx_pose_between(lofx_pose from, lofx_pose to, float fraction);

/* Sets the allowance to that of so many steps. */
void lofx_allowance_reset(lofx_world *world, int steps);

/* Takes from the allowance what a run of up to `count` births costs, and says how many it pays for.
   Setting a run up takes about as long as eight births. */
static inline int allow_births(lofx_world *world, int count) {
    int64_t *left = &world->allowance.births;
    const int allowed = *left < count ? (int)*left : count;
    if (allowed > 0) {
        *left -= allowed + 8;
    }
    return allowed;
}

/* Runs the effect's `prewarm` seconds. */
void prewarm(lofx_world *world, lofx_effect_instance *instance);

/* Takes the steps that it has slept through. Call it before changing what they depend on. */
void lofx_instance_wake(lofx_world *world, lofx_effect_instance *instance);

/* Advances `instance` by `dt` while it travels to the pose `to`. */
void run_step(lofx_step *step);

/* Spawns `count` particles. The caller sets the times and the path in `births`. */
void spawn_particles(lofx_step *step, int index, lofx_births births, double count);

/* Works out an emitter's step in world terms. */
void lofx_motion_prepare(lofx_motion *motion, lofx_step *step, const lofx_emitter *emitter);
void lofx_ballistics_prepare(lofx_step *step, const lofx_emitter *emitter);

static inline const lofx_ballistics *step_ballistics(lofx_step *step, const lofx_emitter *emitter) {
    const lofx_ballistics *latest = &step->ballistics;
    if (latest->emitter != emitter || latest->dt != step->dt ||
        latest->scale != step->instance->scale ||
        !v3_equal(latest->mirror, step->instance->mirror)) {
        lofx_ballistics_prepare(step, emitter);
    }
    return latest;
}

void start_schedule(lofx_emitter_instance *em);
void run_schedule(lofx_step *step, int index);

/* `times` is how long before the end of the step each was born. */
void trigger_births(lofx_step *step, int index, const lofx_block *block, int count,
                    const float *times);
void trigger_hits_and_deaths(lofx_step *step, int index, const lofx_block *block,
                             const lofx_move_result *result);

/* A whole number from a range, with each as likely as the others, times the instance's rate. */
double random_count(lofx_range range, float rate, uint32_t seed, uint32_t index);

#endif
