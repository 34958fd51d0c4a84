/* One step of one effect instance. */
#ifndef LOFX_PARTICLES_STEP_H
#define LOFX_PARTICLES_STEP_H

#include "particles/world.h"

/* In seconds. Anything shorter counts as no time, so that dividing by a step is safe. */
#define LOFX_SHORTEST_STEP 1e-7f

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
    float begun; /* how much of the world's step came before this one, in the instance's seconds */
    lofx_pose from, to;
    lofx_vec3 wind;
    bool keeps_time;    /* with the world's update; otherwise the level's bodies stand still */
    bool is_prewarming; /* prewarming: no events and no sub-effects */
    bool counts_only;   /* so early in that, that its births need only be numbered */
    bool is_partial;    /* it was cut short for the sake of forces, and more follow */
    lofx_emitter_instance *emitters[LOFX_MAX_EMITTERS];
    int births_left[LOFX_MAX_EMITTERS]; /* so that one cannot take the whole allowance */
    lofx_ballistics ballistics; /* the latest, which the next instance of the effect can share */
    /* For sub-effects, which prewarm by taking steps of their own. lofx_run_steps() sets it. */
    lofx_effect_instance *(*start_instance)(lofx_world *world, lofx_effect *effect,
                                            const lofx_play_desc *desc);
} lofx_step;

static inline int steps_in(float seconds, float step) {
    return i_max((int)ceilf(seconds / step), 1);
}

/* Runs the effect's `prewarm` seconds, within what is left of the allowance. */
void lofx_instance_prewarm(lofx_world *world, lofx_effect_instance *instance);

/* Starts its emitters, and prewarms it unless it has a delay. */
void lofx_instance_begin(lofx_world *world, lofx_effect_instance *instance);

/* Creates an instance, and begins it. It may return NULL. */
lofx_effect_instance *lofx_instance_start(lofx_world *world, lofx_effect *effect,
                                          const lofx_play_desc *desc);

/* How many steps follow its motion closely for that long. */
int lofx_steps_wanted(const lofx_effect_instance *instance, float seconds);

/* Travels to `step->to` in as many of the `wanted` steps as the allowance is sure to pay for. */
void lofx_run_steps(lofx_step *step, float seconds, int wanted);

#endif
