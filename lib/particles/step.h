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
    lofx_playing *playing;
    float dt;
    float begun; /* how much of the world's step came before this one */
    lofx_pose from, to;
    lofx_vec3 wind;
    bool quiet;     /* prewarming: no events and no sub-effects */
    bool forgotten; /* so early in that, that its births need only be numbered */
    lofx_source *sources[LOFX_MAX_EMITTERS];
    int births_left[LOFX_MAX_EMITTERS]; /* so that one cannot take the whole allowance */
    lofx_ballistics ballistics; /* the latest, which the next instance of the effect can share */
} lofx_step;

lofx_pose lofx_pose_between(lofx_pose from, lofx_pose to, float share);

/* Sets the allowance to that of so many steps. */
void lofx_world_allow(lofx_world *world, int steps);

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
void lofx_playing_prewarm(lofx_world *world, lofx_playing *playing);

/* Takes the steps that it has dozed through. Call it before changing what they depend on. */
void lofx_playing_wake(lofx_world *world, lofx_playing *playing);

/* Advances `playing` by `dt` while it travels to the pose `to`. */
void lofx_step_run(lofx_step *step);

/* Bears `count` particles. The caller sets the times and the path in `births`. */
void lofx_step_bear(lofx_step *step, int index, lofx_births births, double count);

/* Works out an emitter's step in world terms. */
void lofx_motion_prepare(lofx_motion *motion, lofx_step *step, const lofx_emitter *emitter);
void lofx_ballistics_prepare(lofx_step *step, const lofx_emitter *emitter);

static inline const lofx_ballistics *step_ballistics(lofx_step *step, const lofx_emitter *emitter) {
    const lofx_ballistics *latest = &step->ballistics;
    if (latest->emitter != emitter || latest->dt != step->dt ||
        latest->scale != step->playing->scale || !v3_equal(latest->mirror, step->playing->mirror)) {
        lofx_ballistics_prepare(step, emitter);
    }
    return latest;
}

void lofx_schedule_start(lofx_source *source);
void lofx_schedule_run(lofx_step *step, int index);

/* `times` is how long before the end of the step each was born. */
void lofx_trigger_births(lofx_step *step, int index, const lofx_block *block, int count,
                         const float *times);
void lofx_trigger_outcome(lofx_step *step, int index, const lofx_block *block,
                          const lofx_outcome *outcome);

/* A whole number from a range, with each as likely as the others, times the instance's rate. */
double lofx_draw_count(lofx_range range, float rate, uint32_t seed, uint32_t index);

#endif
