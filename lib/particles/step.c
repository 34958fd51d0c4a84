#include "particles/step.h"

#include "particles/share.h"

typedef struct moving {
    const lofx_particle_kernels *kernels;
    const lofx_motion *motion;
} moving;

/* Any thread can run these two: they touch only their own blocks, and note the dead in the pool's
   links. */
static void move_stretch(const void *data, lofx_reader *reader, int first) {
    const moving *m = data;
    (void)first;
    for (int at = reader->at; reader_advance(reader); at = reader->at) {
        lofx_outcome outcome;
        m->kernels->move(m->motion, reader->block, reader->count, NULL, reader->next, &outcome);
        reader->pool->links[at].dead = outcome.dead;
    }
}

static void age_stretch(const void *data, lofx_reader *reader, int first) {
    const lofx_step *step = data;
    (void)first;
    step->world->short_ways->grow_older(reader, step->dt);
}

/* On one thread, and in the order of burial, so that what the triggers set off has one order. */
static void move_and_trigger(lofx_step *step, int index, const lofx_motion *motion) {
    const lofx_pool *pool = &step->world->pool;
    const lofx_block_chain *chain = &step->sources[index]->chain;
    const bool forward = motion->emitter->keeps_order;
    int at = forward ? chain->first : chain->last;
    for (int left = chain->count; left > 0;) {
        const int count = forward ? i_min(left, LOFX_BLOCK) : (left - 1) % LOFX_BLOCK + 1;
        lofx_block *block = &pool->blocks[at];
        lofx_outcome outcome;
        step->world->kernels->move(motion, block, count, NULL, NULL, &outcome);
        lofx_trigger_outcome(step, index, block, &outcome);
        pool->links[at].dead = outcome.dead;
        at = forward ? pool->links[at].next : pool->links[at].previous;
        left -= count;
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
    lofx_lanes times;
    world->kernels->spawn(births, &block, count, times);
    if (source->emitter->triggers) {
        lofx_trigger_births(step, index, &block, count, times);
    }
    world->kernels->move(motion, &block, count, times, NULL, &outcome);
    if (source->emitter->triggers) {
        lofx_trigger_outcome(step, index, &block, &outcome);
    }
    if (source->deferred_steps) { /* they must not get the steps from before their birth */
        const lofx_drift back = drift_undone(&source->owed);
        world->kernels->drift(&block, count, &back);
    }
    const int alive = lofx_block_pack(&block, count, outcome.dead);
    const int kept = i_min(alive, room_for(step, source)); /* triggers may have taken some room */
    lofx_pool_append(&world->pool, &source->chain, &block, kept);
    count_dropped(step, source, alive - kept);
}

/* The oldest die first, so newborns count for more than their share. */
static void note_births(const lofx_step *step, int count) {
    lofx_playing *playing = step->playing;
    if (v3_equal(playing->birthplace, step->to.position)) {
        return;
    }
    int live = count;
    for (const lofx_source *source = playing->sources; source; source = source->next) {
        live += source->chain.count;
    }
    const float share = 2 * (float)count / (float)live;
    playing->birthplace =
        share < 1 ? v3_mix(playing->birthplace, step->to.position, share) : step->to.position;
}

void lofx_step_bear(lofx_step *step, int index, lofx_births births, double count) {
    lofx_source *source = step->sources[index];
    const lofx_playing *playing = step->playing;
    const int wanted = count < INT32_MAX ? (int)count : INT32_MAX;
    const double first_age = (double)births.first_age;
    if (step->forgotten) {
        source->births += (uint32_t)wanted;
        return;
    }
    lofx_motion motion;
    lofx_motion_prepare(&motion, step, source->emitter);
    births.emitter = source->emitter;
    births.seed = source->seed;
    births.strand = source->strand;
    births.scale = playing->scale;
    births.mirror = playing->mirror;
    births.shares = source->schedule.shares;
    births.weather = motion.weather;
    births.target = motion.target;
    int born = 0;
    for (;;) {
        const int room = i_min(room_for(step, source), step->births_left[index]);
        const int run = allow_births(step->world, i_min(i_min(wanted - born, LOFX_BLOCK), room));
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
    if (born > 0) {
        source->is_strand_open = source->emitter->desc->facing == LOFX_FACING_RIBBON;
        note_births(step, born);
    }
}

/* Adds this step to those saved up, and says whether they can wait. They are all paid before
   undoing them for a newborn could cost precision. */
static bool defer(lofx_step *step, lofx_source *source) {
    enum { MOST_DEFERRED_STEPS = 32 };
    const lofx_drift *drift = &step_ballistics(step, source->emitter)->drift;
    source->owed = source->deferred_steps ? drift_then(&source->owed, drift) : *drift;
    const bool waits = source->deferred_steps + 1 < MOST_DEFERRED_STEPS &&
                       source->owed.decay > 0.5f && source->owed.reach < 0.6f;
    source->deferred_steps = waits ? source->deferred_steps + 1 : 0;
    return waits;
}

static void move_now(lofx_step *step, int index, lofx_reader *reader) {
    const lofx_source *source = step->sources[index];
    lofx_motion motion;
    lofx_motion_prepare(&motion, step, source->emitter);
    if (source->emitter->can_defer) {
        motion.drift = source->owed;
    }
    if (source->emitter->triggers) {
        move_and_trigger(step, index, &motion);
    } else {
        share_out(&step->world->desc.parallel, reader, move_stretch,
                  &(moving){step->world->kernels, &motion});
    }
}

static void move_source(lofx_step *step, int index) {
    lofx_world *world = step->world;
    lofx_source *source = step->sources[index];
    lofx_reader reader = chain_reader(&world->pool, &source->chain);
    if (source->emitter->can_defer && defer(step, source)) {
        share_out(&world->desc.parallel, &reader, age_stretch, step);
    } else {
        move_now(step, index, &reader);
    }
    if (!chain_may_have_dead(&world->pool, &source->chain)) {
        return;
    }
    if (source->emitter->keeps_order) {
        lofx_pool_close_ranks(&world->pool, &source->chain);
    } else {
        lofx_pool_swap_out(&world->pool, &source->chain);
    }
}

static void step_source(lofx_step *step, int index) {
    lofx_source *source = step->sources[index];
    const int most_live = i_min(source->emitter->desc->capacity, step->world->pool.max_particles);
    step->births_left[index] = 4 * most_live + 4096;
    if (source->chain.count == 0) {
        source->deferred_steps = 0;
    } else {
        move_source(step, index);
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
    if (playing->origin_due > 0 && playing->age >= playing->origin_due) {
        lofx_playing_place(step->world, playing, playing->pose, playing->scale, playing->mirror);
    }
    step->from = playing->stepped;
    for (int i = 0; i < count; i++) {
        step_source(step, playing->effect->step_order[i]);
    }
    playing->stepped = step->to;
    playing->age += (double)step->dt;
}
