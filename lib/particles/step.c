#include "particles/step.h"

static void move_block(lofx_step *step, int index, const lofx_motion *motion, lofx_block *block,
                       int count, const lofx_block *next, lofx_outcome *outcome) {
    if (motion->defers) {
        outcome->dead = step->world->kernels->grow_older(block, count, motion->dt, next);
        return;
    }
    step->world->kernels->move(motion, block, count, NULL, next, outcome);
    if (motion->emitter->triggers) {
        lofx_trigger_outcome(step, index, block, outcome);
    }
}

/* Survivors close ranks. */
static void move_in_order(lofx_step *step, int index, const lofx_motion *motion,
                          const lofx_block *after) {
    lofx_pool *pool = &step->world->pool;
    lofx_chain *chain = &step->sources[index]->chain;
    lofx_chain_writer writer = {.block = chain->first};
    lofx_outcome outcome;
    int at = chain->first;
    for (int left = chain->count; left > 0; left -= LOFX_BLOCK) {
        const int count = i_min(left, LOFX_BLOCK);
        lofx_block *block = &pool->blocks[at];
        at = left > count ? pool->links[at].next : at;
        move_block(step, index, motion, block, count, left > count ? &pool->blocks[at] : after,
                   &outcome);
        lofx_chain_write(pool, &writer, block, lofx_block_pack(block, count, outcome.dead));
    }
    lofx_chain_truncate(pool, chain, writer.count);
}

/* A death costs one copy. Going from the end means that the particle copied has already moved. */
static void move_in_any_order(lofx_step *step, int index, const lofx_motion *motion,
                              const lofx_block *after) {
    lofx_pool *pool = &step->world->pool;
    lofx_chain *chain = &step->sources[index]->chain;
    lofx_outcome outcome;
    int at = chain->last;
    for (int left = chain->count; left > 0;) {
        const int count = (left - 1) % LOFX_BLOCK + 1;
        lofx_block *block = &pool->blocks[at];
        left -= count;
        at = left > 0 ? pool->links[at].previous : at;
        move_block(step, index, motion, block, count, left > 0 ? &pool->blocks[at] : after,
                   &outcome);
        if (outcome.dead) {
            lofx_chain_swap_out(pool, chain, block, outcome.dead);
        }
    }
}

static int room_for(const lofx_step *step, const lofx_source *source) {
    const lofx_pool *pool = &step->world->pool;
    return i_min(source->emitter->desc->capacity - source->chain.count,
                 pool->max_particles - pool->particle_count);
}

static void count_dropped(const lofx_step *step, const lofx_source *source, int count) {
    const lofx_emitter_desc *desc = source->emitter->desc;
    if (!desc->skip_when_full || source->chain.count < desc->capacity) {
        step->world->dropped_particles += (uint64_t)count;
    }
}

/* Newborns live their share of the step in a block of their own; the survivors join the chain. */
static void bear_block(lofx_step *step, int index, const lofx_births *births,
                       const lofx_motion *motion, int count) {
    lofx_world *world = step->world;
    lofx_source *source = step->sources[index];
    lofx_block block;
    lofx_outcome outcome;
    float times[LOFX_BLOCK];
    world->kernels->spawn(births, &block, count, times);
    if (source->emitter->triggers) {
        lofx_trigger_births(step, index, &block, count, times);
    }
    world->kernels->move(motion, &block, count, times, &block, &outcome);
    if (source->emitter->triggers) {
        lofx_trigger_outcome(step, index, &block, &outcome);
    }
    if (source->deferred_steps) { /* they must not get the steps from before their birth */
        const lofx_drift back = drift_undone(&source->owed);
        world->kernels->drift(&block, count, &back);
    }
    const int alive = lofx_block_pack(&block, count, outcome.dead);
    const int kept = i_min(alive, room_for(step, source)); /* triggers may have taken some room */
    lofx_chain_append(&world->pool, &source->chain, &block, kept);
    count_dropped(step, source, alive - kept);
}

void lofx_step_bear(lofx_step *step, int index, lofx_births births, double count) {
    lofx_source *source = step->sources[index];
    const lofx_playing *playing = step->playing;
    const int wanted = count < INT32_MAX ? (int)count : INT32_MAX;
    const double first_age = (double)births.first_age;
    lofx_motion motion;
    lofx_motion_prepare(&motion, step, source->emitter);
    births.emitter = source->emitter;
    births.seed = source->seed;
    births.strand = source->strand;
    births.scale = playing->scale;
    births.shares = source->schedule.shares;
    births.weather = motion.weather;
    births.target = motion.target;
    int born = 0;
    for (;;) {
        const int run = i_min(i_min(wanted - born, LOFX_BLOCK),
                              i_min(room_for(step, source), step->births_left[index]));
        if (run <= 0) {
            break;
        }
        births.first_index = source->births + (uint32_t)born;
        births.first_age = (float)(first_age - born * (double)births.age_step);
        step->births_left[index] -= run;
        bear_block(step, index, &births, &motion, run);
        born += run;
    }
    source->births += (uint32_t)wanted;
    count_dropped(step, source, wanted - born);
}

/* Adds this step to those saved up. They are all paid before undoing them for a newborn could
   cost precision. */
static void defer_or_pay(lofx_source *source, lofx_motion *motion) {
    enum { MOST_DEFERRED_STEPS = 32 };
    if (source->deferred_steps) {
        motion->drift = drift_then(&source->owed, &motion->drift);
    }
    source->owed = motion->drift;
    motion->defers = source->deferred_steps + 1 < MOST_DEFERRED_STEPS &&
                     motion->drift.decay > 0.5f && motion->drift.reach < 0.6f;
    source->deferred_steps = motion->defers ? source->deferred_steps + 1 : 0;
}

static void step_source(lofx_step *step, int index) {
    lofx_source *source = step->sources[index];
    const int most_live = i_min(source->emitter->desc->capacity, step->world->pool.max_particles);
    step->births_left[index] = 4 * most_live + 4096;
    if (source->chain.count == 0) {
        source->deferred_steps = 0;
    } else {
        lofx_motion motion;
        lofx_motion_prepare(&motion, step, source->emitter);
        if (source->emitter->can_defer) {
            defer_or_pay(source, &motion);
        }
        (source->emitter->keeps_order ? move_in_order : move_in_any_order)(
            step, index, &motion, block_after(&step->world->pool, source, step->next_effect));
    }
    if (source->schedule.emitting) {
        lofx_schedule_run(step, index);
    }
}

void lofx_step_run(lofx_step *step) {
    lofx_playing *playing = step->playing;
    int count = 0;
    for (lofx_source *source = playing->sources; source; source = source->next) {
        step->sources[count++] = source;
    }
    step->from = playing->stepped;
    for (int i = 0; i < count; i++) {
        step_source(step, playing->effect->step_order[i]);
    }
    playing->stepped = step->to;
    playing->age += (double)step->dt;
}
