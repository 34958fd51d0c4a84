#include "particles/step.h"

#include "particles/share.h"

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
        step->world->kernels->move(motion, block, count, NULL, NULL, &result);
        trigger_hits_and_deaths(step, index, block, &result);
        pool->links[at].dead = result.dead;
        at = forward ? pool->links[at].next : pool->links[at].previous;
        left -= count;
    }
}

static int room_for(const lofx_step *step, const lofx_emitter_instance *em) {
    const lofx_pool *pool = &step->world->pool;
    return i_min(em->emitter->desc->capacity - em->chain.count,
                 pool->max_particles - pool->particle_count);
}

static void count_dropped(const lofx_step *step, const lofx_emitter_instance *em, int count) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    if (!desc->skip_when_full || em->chain.count < desc->capacity) {
        step->world->dropped_particles += (uint64_t)count;
    }
}

/* Newborns live their fraction of the step in a block of their own; the survivors join the chain.
 */
static void spawn_block(lofx_step *step, int index, const lofx_births *births,
                        const lofx_motion *motion, int count) {
    lofx_world *world = step->world;
    lofx_emitter_instance *em = step->emitters[index];
    lofx_block block;
    lofx_move_result result;
    lofx_lanes times;
    world->kernels->spawn(births, &block, count, times);
    if (em->emitter->triggers) {
        trigger_births(step, index, &block, count, times);
    }
    world->kernels->move(motion, &block, count, times, NULL, &result);
    if (em->emitter->triggers) {
        trigger_hits_and_deaths(step, index, &block, &result);
    }
    if (em->deferred_steps) { /* they must not get the steps from before their birth */
        const lofx_drift back = drift_undone(&em->deferred);
        world->kernels->drift(&block, count, &back);
    }
    const int alive = lofx_block_pack(&block, count, result.dead);
    const int kept = i_min(alive, room_for(step, em)); /* triggers may have taken some room */
    lofx_pool_append(&world->pool, &em->chain, &block, kept);
    count_dropped(step, em, alive - kept);
}

/* The oldest die first, so newborns count for more than their share. */
static void update_spawn_center(const lofx_step *step, int count) {
    lofx_effect_instance *instance = step->instance;
    if (v3_equal(instance->spawn_center, step->to.position)) {
        return;
    }
    int live = count;
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        live += em->chain.count;
    }
    const float fraction = 2 * (float)count / (float)live;
    instance->spawn_center = fraction < 1
                                 ? v3_mix(instance->spawn_center, step->to.position, fraction)
                                 : step->to.position;
}

void spawn_particles(lofx_step *step, int index, lofx_births births, double count) {
    lofx_emitter_instance *em = step->emitters[index];
    const lofx_effect_instance *instance = step->instance;
    const int wanted = count < INT32_MAX ? (int)count : INT32_MAX;
    const double first_age = (double)births.first_age;
    if (step->counts_only) {
        em->births += (uint32_t)wanted;
        return;
    }
    lofx_motion motion;
    lofx_motion_prepare(&motion, step, em->emitter);
    births.emitter = em->emitter;
    births.seed = em->seed;
    births.strand = em->strand;
    births.scale = instance->scale;
    births.mirror = instance->mirror;
    births.envelope = em->schedule.envelope;
    births.weather = motion.weather;
    births.target = motion.target;
    int born = 0;
    for (;;) {
        const int room = i_min(room_for(step, em), step->births_left[index]);
        const int run = allow_births(step->world, i_min(i_min(wanted - born, LOFX_BLOCK), room));
        if (run <= 0) {
            break;
        }
        births.first_index = em->births + (uint32_t)born;
        births.first_age = (float)(first_age - born * (double)births.age_step);
        step->births_left[index] -= run;
        spawn_block(step, index, &births, &motion, run);
        born += run;
    }
    em->births += (uint32_t)wanted;
    count_dropped(step, em, wanted - born);
    if (born > 0) {
        em->is_strand_open = em->emitter->desc->facing == LOFX_FACING_RIBBON;
        update_spawn_center(step, born);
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

static void move_now(lofx_step *step, int index, lofx_reader *reader) {
    const lofx_emitter_instance *em = step->emitters[index];
    lofx_motion motion;
    lofx_motion_prepare(&motion, step, em->emitter);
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
    if (em->emitter->can_defer && defer(step, em)) {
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
    } else {
        move_emitter(step, index);
    }
    if (em->schedule.emitting) {
        run_schedule(step, index);
    }
}

void run_step(lofx_step *step) {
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
