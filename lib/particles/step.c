/* Advances one effect instance: cuts its time into steps, and in each moves its particles and runs
   its schedules. */
#include "particles/step.h"

#include "particles/motion.h"
#include "particles/schedule.h"
#include "particles/spawn.h"
#include "particles/sweep.h"
#include "particles/trail.h"

/* ---- Moving ---- */

typedef struct moving {
    const lofx_particle_kernels *kernels;
    const lofx_motion *motion;
} moving;

/* Any thread can run these two: they touch only their own blocks, and note the dead in the pool's
   links. */
static void move_range(const void *data, lofx_reader *reader, int first) {
    const moving *m = data;
    (void)first;
    for (int at = reader->at; reader_advance(reader); at = reader->at) {
        lofx_move_result result;
        m->kernels->move(m->motion, reader->block, reader->count, NULL, reader->next, &result);
        reader->pool->links[at].dead = result.dead;
    }
}

static void age_range(const void *data, lofx_reader *reader, int first) {
    const lofx_step *step = data;
    (void)first;
    step->world->plain_kernels->age_particles(reader, step->dt);
}

/* On one thread, and in the order of burial, so that what the triggers set off has one order. */
static void move_and_trigger(lofx_step *step, int index, const lofx_motion *motion) {
    const lofx_pool *pool = &step->world->pool;
    const lofx_block_chain *chain = &step->emitters[index]->chain;
    const bool forward = motion->emitter->keeps_order;
    int at = forward ? chain->first : chain->last;
    for (int left = chain->count; left > 0;) {
        const int count = forward ? i_min(left, LOFX_BLOCK) : (left - 1) % LOFX_BLOCK + 1;
        lofx_block *block = &pool->blocks[at];
        lofx_move_result result;
        move_block(step, motion, block, count, NULL, &result);
        lofx_trigger_hits_and_deaths(step, index, block, &result);
        pool->links[at].dead = result.dead;
        at = forward ? pool->links[at].next : pool->links[at].previous;
        left -= count;
    }
}

/* Adds this step to those saved up, and says whether they can wait. They are all paid before
   undoing them for a newborn could cost precision. */
static bool defer(lofx_step *step, lofx_emitter_instance *em) {
    enum { MOST_DEFERRED_STEPS = 32 };
    const lofx_drift *drift = &step_ballistics(step, em->emitter)->drift;
    em->deferred = em->deferred_steps ? drift_then(&em->deferred, drift) : *drift;
    const bool waits = em->deferred_steps + 1 < MOST_DEFERRED_STEPS && em->deferred.decay > 0.5f &&
                       em->deferred.reach < 0.6f;
    em->deferred_steps = waits ? em->deferred_steps + 1 : 0;
    return waits;
}

static void apply_deferred(const lofx_world *world, lofx_emitter_instance *em) {
    for (lofx_reader r = chain_reader(&world->pool, &em->chain);
         em->deferred_steps && reader_advance(&r);) {
        world->kernels->drift(r.block, r.count, &em->deferred);
    }
    em->deferred_steps = 0;
}

static void move_now(lofx_step *step, int index, lofx_reader *reader) {
    lofx_emitter_instance *em = step->emitters[index];
    lofx_motion motion;
    lofx_motion_prepare(&motion, step, em->emitter);
    if (level_exists(motion.level)) {
        lofx_motion_allow_rest(&motion, em);
    }
    if (em->emitter->can_defer) {
        motion.drift = em->deferred;
    }
    if (em->emitter->triggers) {
        move_and_trigger(step, index, &motion);
    } else {
        parallel_for(&step->world->desc.parallel, reader, move_range,
                     &(moving){step->world->kernels, &motion});
    }
}

static void move_emitter(lofx_step *step, int index) {
    lofx_world *world = step->world;
    lofx_emitter_instance *em = step->emitters[index];
    lofx_reader reader = chain_reader(&world->pool, &em->chain);
    if (falls_to_center(world, em->emitter) || em->emitter->trails) {
        apply_deferred(world, em);
        move_now(step, index, &reader);
    } else if (em->emitter->can_defer && defer(step, em)) {
        parallel_for(&world->desc.parallel, &reader, age_range, step);
    } else {
        move_now(step, index, &reader);
    }
    if (!chain_may_have_dead(&world->pool, &em->chain)) {
        return;
    }
    if (em->emitter->keeps_order) {
        lofx_pool_compact(&world->pool, &em->chain);
    } else {
        lofx_pool_swap_remove(&world->pool, &em->chain);
    }
}

static void step_emitter(lofx_step *step, int index) {
    lofx_emitter_instance *em = step->emitters[index];
    const int most_live = i_min(em->emitter->desc->capacity, step->world->pool.max_particles);
    step->births_left[index] = 4 * most_live + 4096;
    if (em->chain.count == 0) {
        em->deferred_steps = 0;
    } else if (is_sweep(em->emitter->desc)) {
        lofx_sweep_age(step->world, em, step->dt);
    } else {
        move_emitter(step, index);
    }
    if (em->schedule.emitting) {
        lofx_schedule_run(step, index);
    }
}

static void run_step(lofx_step *step) {
    lofx_effect_instance *instance = step->instance;
    int count = 0;
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        step->emitters[count++] = em;
    }
    if (instance->origin_due > 0 && instance->age >= instance->origin_due) {
        lofx_instance_set_transform(step->world, instance, instance->pose, instance->scale,
                                    instance->mirror);
    }
    step->from = instance->stepped;
    for (int i = 0; i < count; i++) {
        step_emitter(step, instance->effect->step_order[i]);
    }
    instance->stepped = step->to;
    instance->age += (double)step->dt;
}

/* ---- Substeps and prewarming ---- */

enum { USUAL_PREWARM_STEPS = 64 };

/* A step costs each emitter as much as moving a few dozen particles would. */
static int64_t moves_in_step(const lofx_world *world, const lofx_effect_instance *instance,
                             bool if_full) {
    int64_t particles = 0;
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        particles += if_full ? em->emitter->desc->capacity : em->chain.count;
    }
    const int64_t most = world->desc.max_particles;
    return (particles < most ? particles : most) +
           32 * (int64_t)instance->effect->desc.emitter_count;
}

/* Emitters that have finished have no say. */
int lofx_steps_wanted(const lofx_effect_instance *instance, float seconds) {
    const lofx_timing *timing = &instance->effect->timing;
    if (seconds <= timing->longest_step) {
        return 1;
    }
    float longest = INFINITY;
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (em->chain.count > 0 || em->schedule.emitting || timing->has_sub_emitters) {
            longest = f_min(longest, em->emitter->longest_step);
        }
    }
    return steps_in(seconds, longest);
}

static void run_equal_steps(lofx_step *step, float seconds, int wanted) {
    lofx_world *world = step->world;
    step->dt = seconds;
    if (wanted > 1) {
        const int64_t extra = world->allowance.moves / moves_in_step(world, step->instance, true);
        const int steps = extra < wanted ? (int)extra + 1 : wanted;
        const lofx_pose end = step->to;
        step->dt = seconds / (float)steps;
        step->is_partial = true;
        for (int left = steps; left > 1; left--) {
            step->to = lofx_pose_between(step->instance->stepped, end, 1 / (float)left);
            run_step(step);
            step->begun += step->dt;
            world->allowance.moves -= moves_in_step(world, step->instance, false);
        }
        step->is_partial = false;
        step->to = end;
    }
    run_step(step);
}

/* `min_count` is topped up as each frame ends, so that none shows too few, and within a frame on
   the ticks of a game at 60 Hz. A time within `tick_margin` of a tick is on it. */
static const double tick = (double)(1.0f / 60);
static const double tick_margin = 1e-4;

static double next_tick(double age) { return (floor((age + tick_margin) / tick) + 1) * tick; }

static void run_from_tick_to_tick(lofx_step *step, float seconds) {
    const lofx_effect_instance *instance = step->instance;
    int64_t *moves = &step->world->allowance.moves;
    const lofx_pose end = step->to;
    while (*moves >= moves_in_step(step->world, instance, true)) {
        const float wait = (float)(next_tick(instance->age) - instance->age);
        if (wait > seconds - (float)tick_margin) {
            break;
        }
        step->to = lofx_pose_between(instance->stepped, end, wait / seconds);
        run_equal_steps(step, wait, lofx_steps_wanted(instance, wait));
        step->begun += step->dt;
        *moves -= moves_in_step(step->world, instance, false);
        seconds -= wait;
    }
    step->to = end;
    run_equal_steps(step, seconds, lofx_steps_wanted(instance, seconds));
}

void lofx_run_steps(lofx_step *step, float seconds, int wanted) {
    step->start_instance = lofx_instance_start;
    if (step->instance->effect->timing.has_min_count) {
        run_from_tick_to_tick(step, seconds);
    } else {
        run_equal_steps(step, seconds, wanted);
    }
}

/* Only the end of a long prewarming leaves anything behind, so that gets all the steps. */
void lofx_instance_prewarm(lofx_world *world, lofx_effect_instance *instance) {
    float seconds = instance->effect->desc.prewarm;
    if (seconds < LOFX_SHORTEST_STEP) {
        return;
    }
    lofx_step step = {.world = world,
                      .instance = instance,
                      .to = instance->pose,
                      .wind = world->wind,
                      .is_prewarming = true};
    const float lasting = instance->effect->timing.longest_life + LOFX_LONGEST_STEP;
    if (seconds > f_max(USUAL_PREWARM_STEPS * LOFX_LONGEST_STEP, lasting)) {
        step.counts_only = true;
        lofx_run_steps(&step, seconds - lasting, 1);
        step.counts_only = false;
        seconds = lasting;
    }
    const int usual = i_min(steps_in(seconds, LOFX_LONGEST_STEP), USUAL_PREWARM_STEPS);
    lofx_run_steps(&step, seconds, i_max(usual, lofx_steps_wanted(instance, seconds)));
}

void lofx_instance_begin(lofx_world *world, lofx_effect_instance *instance) {
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        lofx_schedule_start(em);
    }
    if (!instance_is_waiting(instance)) {
        lofx_instance_prewarm(world, instance);
        lofx_sweeps_record(world, instance);
    }
}

lofx_effect_instance *lofx_instance_start(lofx_world *world, lofx_effect *effect,
                                          const lofx_play_desc *desc) {
    lofx_effect_instance *instance = lofx_instance_create(world, effect, desc);
    if (instance) {
        lofx_instance_begin(world, instance);
    }
    return instance;
}
