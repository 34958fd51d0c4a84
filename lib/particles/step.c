/* Advances one effect instance: moves its particles, spawns new ones, and fires their triggers.
   These belong together because they are recursive: a spawn can fire a trigger, which spawns in a
   sub-emitter, or starts a sub-effect that prewarms by stepping. */
#include "particles/step.h"

#include "core/random.h"
#include "particles/budget.h"
#include "particles/motion.h"
#include "particles/placement.h"
#include "particles/ribbon.h"
#include "particles/surface.h"
#include "particles/sweep.h"
#include "particles/trail.h"

static void spawn_particles(lofx_step *step, int index, lofx_births births, double count);

static lofx_allowance allowance_of(const lofx_world *world, int steps) {
    const int64_t particles = world->desc.max_particles;
    const int64_t base = 256 * (int64_t)world->desc.max_emitters + 4096;
    return (lofx_allowance){.births = steps * (4 * particles + base),
                            .moves = steps * (16 * particles + base)};
}

void lofx_allowance_reset(lofx_world *world, int steps) {
    world->allowance = allowance_of(world, steps);
}

void lofx_world_begin_call(lofx_world *world) {
    if (world->call_depth++ == 0) {
        world->start_allowance = allowance_of(world, LOFX_MOST_STEPS);
    }
}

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

static double random_count(lofx_range range, float rate, uint32_t seed, uint32_t index) {
    const float choices = range.max - range.min + 1;
    const float count = f_min(range.min + floorf(choices * random_unit(seed, index)), range.max);
    return floor((double)count * (double)rate + 0.5);
}

/* ---- Triggers ----
   What a particle's birth, hit, death or arrival sets off: an event, a sub-emitter and a
   sub-effect. */

typedef struct trigger_event {
    lofx_event event; /* with its position from the instance's origin */
    uint32_t seed;
    float ago; /* seconds before the end of the step */
} trigger_event;

static trigger_event make_event(const lofx_step *step, int index, lofx_event_type type,
                                const lofx_block *block, int lane) {
    return (trigger_event){.event = {.type = type,
                                     .instance = step->instance->id,
                                     .emitter = index,
                                     .user = step->instance->user,
                                     .position = lane_vector(block->position, lane),
                                     .velocity = lane_vector(block->velocity, lane)},
                           .seed = hash_pair(block->seed[lane], type)};
}

static void queue_event(const lofx_step *step, const lofx_trigger *trigger, lofx_event event) {
    lofx_world *world = step->world;
    if (world->event_count == world->desc.max_events) {
        world->dropped_events++;
        return;
    }
    event.position = v3_add(event.position, step->instance->origin);
    event.scale = trigger->scale * step->instance->scale;
    event.requested = trigger->event;
    lofx_queued_event *queued = &world->events[world->event_count++];
    queued->event = event;
    memcpy(queued->play, trigger->play, sizeof queued->play);
}

/* What a hit sets off stands on the surface; the rest keeps the instance's orientation. */
static lofx_quat orientation_at(const lofx_step *step, const lofx_event *event) {
    const lofx_world *world = step->world;
    const lofx_vec3 normal = v3_scale(event->normal, step->instance->mirror.y);
    return event->type == LOFX_EVENT_HIT ? quat_multiply(lofx_aim(world, normal), world->upright)
                                         : step->to.orientation;
}

static void play_sub_effect(const lofx_step *step, lofx_effect *effect, const trigger_event *t) {
    const lofx_effect_instance *parent = step->instance;
    const lofx_effect_desc *declared = &parent->effect->desc;
    lofx_value values[LOFX_MAX_VALUES];
    for (int i = 0; i < declared->value_count; i++) {
        values[i] = (lofx_value){declared->values[i].name, instance_value(parent, i)};
    }
    const lofx_play_desc desc = {
        .position = v3_add(t->event.position, parent->origin),
        .orientation =
            quat_multiply(orientation_at(step, &t->event), quat_inverse(step->world->upright)),
        .scale = parent->is_inverted ? -parent->scale : parent->scale,
        .tint = parent->tint,
        .rate = parent->rate,
        .seed = t->seed | 1,
        .layers = parent->layers,
        .group = parent->group,
        .user = parent->user,
        .mirror = parent->flips,
        .time_scale = parent->time_scale,
        .recolor = parent->recolor,
        .values = values,
        .value_count = declared->value_count,
    };
    lofx_effect_instance *child = lofx_instance_start(step->world, effect, &desc);
    if (child) {
        child->is_sub_effect = true;
        child->late_start = (step->begun + step->dt - t->ago) / parent->time_scale;
    }
}

static void fire_trigger(lofx_step *step, int index, const trigger_event *t) {
    const lofx_emitter *emitter = step->emitters[index]->emitter;
    const lofx_trigger *trigger = emitter_trigger(emitter->desc, (int)t->event.type);
    const int target = emitter->targets[t->event.type];
    if (random_unit(t->seed, 0) >= trigger->chance) {
        return;
    }
    if (trigger_queues_event(trigger) && !step->is_prewarming) {
        queue_event(step, trigger, t->event);
    }
    if (trigger->effect && !step->is_prewarming) {
        play_sub_effect(step, trigger->effect, t);
    }
    if (target != LOFX_NO_EMITTER) {
        lofx_births births = {.first_age = t->ago,
                              .position = t->event.position,
                              .orientation = orientation_at(step, &t->event),
                              .velocity = t->event.velocity};
        if (t->event.type == LOFX_EVENT_HIT && step->emitters[target]->emitter->stands_on_hits) {
            births.normal = lofx_surface_pack(step->world, step->instance, step->emitters[target],
                                              t->event.normal);
        }
        const float rate =
            emitter_multipliers(step->instance, step->emitters[target]->emitter).rate;
        spawn_particles(step, target, births, random_count(trigger->count, rate, t->seed, 1));
    }
}

static uint64_t if_wanted(const lofx_emitter *emitter, lofx_event_type type, uint64_t lanes) {
    return emitter->triggers >> type & 1 ? lanes : 0;
}

static void trigger_births(lofx_step *step, int index, const lofx_block *block, int count,
                           const float *times) {
    const lofx_emitter *emitter = step->emitters[index]->emitter;
    for (uint64_t lanes = if_wanted(emitter, LOFX_EVENT_BIRTH, first_lanes(count)); lanes;
         lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        trigger_event t = make_event(step, index, LOFX_EVENT_BIRTH, block, lane);
        t.ago = times[lane];
        fire_trigger(step, index, &t);
    }
}

/* How long before the end of the step it died of age, if it did. */
static float overshoot(const lofx_step *step, const lofx_block *block, int lane) {
    return f_clamp(block->age[lane] - 1 / block->inverse_life[lane], 0, step->dt);
}

static float since_hit(const lofx_step *step, const lofx_emitter *emitter, const lofx_block *block,
                       const lofx_move_result *result, int lane) {
    const bool stopped_at_death = !emitter->is_tracer && emitter->triggers >> LOFX_EVENT_DEATH & 1;
    return f_min(result->since_hit[lane] + (stopped_at_death ? overshoot(step, block, lane) : 0),
                 step->dt);
}

static float since_arrival(const lofx_step *step, const lofx_emitter *emitter,
                           const lofx_block *block, const lofx_move_result *result, int lane) {
    const bool stopped_at_death = emitter->triggers >> LOFX_EVENT_DEATH & 1;
    return f_min(result->since_arrival[lane] +
                     (stopped_at_death ? overshoot(step, block, lane) : 0),
                 step->dt);
}

static void trigger_hits_and_deaths(lofx_step *step, int index, const lofx_block *block,
                                    const lofx_move_result *result) {
    const lofx_emitter *emitter = step->emitters[index]->emitter;
    for (uint64_t lanes = if_wanted(emitter, LOFX_EVENT_HIT, result->hit); lanes;
         lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        trigger_event t = make_event(step, index, LOFX_EVENT_HIT, block, lane);
        t.event.position = lane_vector(result->position, lane);
        t.event.velocity = lane_vector(result->velocity, lane);
        t.event.normal = lane_vector(result->normal, lane);
        t.ago = since_hit(step, emitter, block, result, lane);
        fire_trigger(step, index, &t);
    }
    for (uint64_t lanes = if_wanted(emitter, LOFX_EVENT_ARRIVAL, result->arrived); lanes;
         lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        trigger_event t = make_event(step, index, LOFX_EVENT_ARRIVAL, block, lane);
        t.ago = since_arrival(step, emitter, block, result, lane);
        fire_trigger(step, index, &t);
    }
    const bool hits_kill = emitter->desc->collision.response == LOFX_RESPONSE_DIE;
    for (uint64_t lanes = if_wanted(emitter, LOFX_EVENT_DEATH, result->dead); lanes;
         lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        trigger_event t = make_event(step, index, LOFX_EVENT_DEATH, block, lane);
        t.ago = hits_kill && result->hit >> lane & 1 ? since_hit(step, emitter, block, result, lane)
                                                     : overshoot(step, block, lane);
        if (result->arrived >> lane & 1) {
            t.ago = since_arrival(step, emitter, block, result, lane);
        }
        fire_trigger(step, index, &t);
    }
}

/* ---- Spawning ---- */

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

/* Those that have survived their first step join the chain. */
static void keep_newborns(lofx_step *step, lofx_emitter_instance *em, lofx_block *block, int count,
                          uint64_t dead) {
    lofx_world *world = step->world;
    if (em->deferred_steps) { /* they must not get the steps from before their birth */
        const lofx_drift back = drift_undone(&em->deferred);
        world->kernels->drift(block, count, &back);
    }
    const int alive = lofx_block_pack(block, count, dead);
    const int kept = i_min(alive, room_for(step, em)); /* triggers may have taken some room */
    lofx_pool_append(&world->pool, &em->chain, block, kept);
    count_dropped(step, em, alive - kept);
}

static void add_trail_points(lofx_step *step, int index, lofx_block *points, int count,
                             const float *times) {
    lofx_emitter_instance *em = step->emitters[index];
    const int allowed = allow_births(step->world, i_min(count, step->births_left[index]));
    count_dropped(step, em, count - i_max(allowed, 0));
    if (allowed > 0) {
        lofx_motion motion;
        lofx_move_result result;
        step->births_left[index] -= allowed;
        lofx_motion_prepare(&motion, step, em->emitter);
        step->world->kernels->move(&motion, points, allowed, times, NULL, &result);
        keep_newborns(step, em, points, allowed, result.dead);
    }
}

/* Moves a block, and has it leave its trails. */
static void move_leaders(lofx_step *step, const lofx_motion *motion, lofx_block *block, int count,
                         const float *times, lofx_move_result *result) {
    const lofx_block before = *block;
    const lofx_leaders leaders = {motion->emitter, &before, block, count, times, result};
    step->world->kernels->move(motion, block, count, times, NULL, result);
    for (uint64_t left = motion->emitter->trails; left; left &= left - 1) {
        const int trail = lowest_lane(left);
        if (step->births_left[trail] > 0 && step->world->allowance.births > 0) {
            lofx_trail_drop_points(step, trail, &leaders, add_trail_points);
        }
    }
}

static inline void move_block(lofx_step *step, const lofx_motion *motion, lofx_block *block,
                              int count, const float *times, lofx_move_result *result) {
    if (motion->emitter->trails) {
        move_leaders(step, motion, block, count, times, result);
    } else {
        step->world->kernels->move(motion, block, count, times, NULL, result);
    }
}

/* Newborns live their fraction of the step in a block of their own. */
static void spawn_block(lofx_step *step, int index, const lofx_births *births,
                        const lofx_motion *motion, int count) {
    lofx_world *world = step->world;
    lofx_emitter_instance *em = step->emitters[index];
    lofx_block block;
    lofx_move_result result;
    lofx_lanes times;
    world->kernels->spawn(births, &block, count, times);
    if (em->has_normals) {
        lofx_surface_mark(&block, count, births->normal != 0);
    }
    if (em->emitter->triggers) {
        trigger_births(step, index, &block, count, times);
    }
    move_block(step, motion, &block, count, times, &result);
    if (em->emitter->triggers) {
        trigger_hits_and_deaths(step, index, &block, &result);
    }
    keep_newborns(step, em, &block, count, result.dead);
}

/* The oldest die first, so newborns count for more than their number. */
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

/* The caller sets the times and the path in `births`. */
static void spawn_particles(lofx_step *step, int index, lofx_births births, double count) {
    lofx_emitter_instance *em = step->emitters[index];
    const lofx_effect_instance *instance = step->instance;
    const int most = births.age_step == 0 ? largest_burst(em->emitter) : INT32_MAX;
    const int wanted = count < most ? (int)count : most;
    const double first_age = (double)births.first_age;
    if (step->counts_only || !has_births(em->emitter->desc)) {
        em->births += (uint32_t)wanted;
        return;
    }
    lofx_motion motion;
    lofx_motion_prepare(&motion, step, em->emitter);
    births.emitter = em->emitter;
    births.seed = em->seed;
    births.strand = em->strand;
    births.scale = instance->scale;
    births.speed_scale = instance->scale * emitter_multipliers(instance, em->emitter).speed;
    births.mirror = instance->mirror;
    births.envelope = em->schedule.envelope;
    births.weather = motion.weather;
    births.target = motion.target;
    births.burst_first = em->births;
    births.burst_count = births.age_step == 0 ? (uint32_t)i_min(wanted, room_for(step, em)) : 0;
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

/* ---- The spawn schedule ----
   When particles are born. Every birth has its own moment within the step, so the frame rate
   changes neither how many there are nor where they end up. */

enum { MOST_LOOPS_A_STEP = 256, ENVELOPE_PIECES = 128 };
enum {
    LOOP_RANDOM_DELAY,
    LOOP_RANDOM_DURATION,
    LOOP_RANDOM_RATE,
    LOOP_RANDOM_BURSTS,
    LOOP_RANDOM_ENVELOPE = LOOP_RANDOM_BURSTS + LOFX_MAX_BURSTS
};

/* A stretch of one loop that falls within this step, in seconds since the delay ended. */
typedef struct window {
    double start, end;
    double step_end; /* on the same clock */
    bool ends_loop;
    float multiplier; /* of the births that the file asks for */
} window;

static uint32_t loop_seed(const lofx_emitter_instance *em) {
    return hash_pair(em->seed, em->schedule.loops);
}

/* `t` is the fraction of the duration that has gone. */
static lofx_envelope_values envelope_at(const lofx_emitter_instance *em, float t) {
    const lofx_envelope *curves = &em->emitter->desc->envelope;
    const uint32_t seed = hash_pair(loop_seed(em), LOOP_RANDOM_ENVELOPE);
    return (lofx_envelope_values){lofx_curve_at(&curves->rate, t, hash_pair(seed, 0)),
                                  lofx_curve_at(&curves->lifetime, t, hash_pair(seed, 1)),
                                  lofx_curve_at(&curves->width, t, hash_pair(seed, 2)),
                                  lofx_curve_at(&curves->height, t, hash_pair(seed, 3))};
}

static double loop_delay(const lofx_emitter_instance *em, const lofx_emitter_desc *desc) {
    return (double)random_in(desc->delay, loop_seed(em), LOOP_RANDOM_DELAY);
}

void lofx_schedule_fit(lofx_emitter_instance *em) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    lofx_schedule *schedule = &em->schedule;
    const uint32_t seed = loop_seed(em);
    schedule->duration =
        desc->duration.max > 0 ? random_in(desc->duration, seed, LOOP_RANDOM_DURATION) : INFINITY;
    schedule->rate = random_in(desc->rate, seed, LOOP_RANDOM_RATE);
    if (schedule->time > (double)schedule->duration) {
        schedule->time = (double)schedule->duration;
    }
}

static void set_envelope(lofx_emitter_instance *em, float t) {
    em->schedule.envelope =
        em->emitter->has_envelope ? envelope_at(em, t) : (lofx_envelope_values){1, 1, 1, 1};
}

static void begin_loop(lofx_emitter_instance *em) {
    em->schedule.time = -loop_delay(em, em->emitter->desc);
    lofx_schedule_fit(em);
    set_envelope(em, 0);
}

/* Whether it has births to come, in the rest of this loop or in another. */
static bool has_more_to_emit(const lofx_emitter_instance *em) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    const lofx_schedule *schedule = &em->schedule;
    if (is_trail(desc)) { /* it lasts as long as what it follows */
        return false;
    }
    return (desc->loop && desc->duration.max > 0) ||
           (schedule->time < (double)schedule->duration &&
            (emits_steadily(desc) || schedule->had_rate ||
             schedule->time <= (double)em->emitter->last_burst_time));
}

void lofx_schedule_adapt(const lofx_effect_instance *instance, lofx_emitter_instance *em,
                         const lofx_emitter_desc *old) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    lofx_schedule *schedule = &em->schedule;
    const double delay = loop_delay(em, desc);
    if (!schedule->emitting && schedule->loops == 0) { /* its own clock has stopped */
        schedule->time = fmax(schedule->time, instance->age - delay);
    } else if (schedule->time <= 0) {
        schedule->time = fmin(schedule->time + (loop_delay(em, old) - delay), 0);
    }
    /* A game that turns a rate down to 0 expects to turn it up again. What ended must still end. */
    schedule->had_rate = (schedule->had_rate || emits_steadily(old)) &&
                         (desc->duration.max > 0 || old->duration.max == 0);
    lofx_schedule_fit(em);
    if (DESC_DIFFERS(old, desc, envelope)) {
        set_envelope(em, f_max((float)schedule->time, 0) / f_max(schedule->duration, 1e-9f));
    }
    schedule->emitting |= !instance->stopped && has_more_to_emit(em);
}

/* Starting half a particle in puts each birth in the middle of its interval. So a rate of 1000
   gives exactly 10 in 10 ms, however the times round. */
static void start_schedule(lofx_emitter_instance *em) {
    em->schedule =
        (lofx_schedule){.emitting = true, .accumulator = 0.5, .distance_accumulator = 0.5};
    begin_loop(em);
}

/* Local particles are carried along with the effect, so theirs all start from its latest pose. */
static lofx_births births_on_path(const lofx_step *step, const lofx_emitter *emitter) {
    if (moves_with_effect(emitter->desc)) {
        return (lofx_births){.position =
                                 v3_sub(step->instance->pose.position, step->instance->origin),
                             .orientation = step->instance->pose.orientation};
    }
    const lofx_quat a = step->from.orientation;
    const lofx_quat b = step->to.orientation;
    const lofx_vec3 velocity =
        v3_scale(v3_sub(step->to.position, step->from.position), 1 / step->dt);
    return (lofx_births){
        .position = v3_sub(step->to.position, step->instance->origin),
        .travel = velocity,
        .orientation = b,
        .turn = quat_scale((lofx_quat){b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w}, 1 / step->dt),
        .velocity = step->instance->velocity};
}

/* Births that would be dead by the end of a long step, with nothing to show for it, are skipped. */
static double count_unseen(const lofx_emitter *emitter, double first_age, double rate) {
    const double surplus = first_age - (double)emitter->desc->lifetime.max;
    return surplus > 0 && !emitter->triggers && !emitter->is_tracer ? floor(surplus * rate) : 0;
}

static void emit_steadily(lofx_step *step, int index, const window *w, double rate,
                          double *accumulator) {
    lofx_emitter_instance *em = step->emitters[index];
    const double start = w->start > 0 ? w->start : 0;
    if (rate <= 0 || w->end <= start) {
        return;
    }
    const double first_age = w->step_end - start - (1 - *accumulator) / rate;
    *accumulator += (w->end - start) * rate;
    const double count = floor(*accumulator);
    *accumulator -= count;
    const double unseen = fmin(count_unseen(em->emitter, first_age, rate), count);
    em->births += (uint32_t)fmod(unseen, 0x1p32);
    if (count > unseen) {
        lofx_births births = births_on_path(step, em->emitter);
        births.first_age = (float)(first_age - unseen / rate);
        births.age_step = (float)fmin(1 / rate, (double)step->dt);
        spawn_particles(step, index, births, count - unseen);
    }
}

static void emit_bursts(lofx_step *step, int index, const window *w) {
    const lofx_emitter_instance *em = step->emitters[index];
    const lofx_emitter_desc *desc = em->emitter->desc;
    for (int i = 0; i < desc->burst_count; i++) {
        const double time = (double)desc->bursts[i].time;
        const bool is_spent = desc->bursts[i].once && em->schedule.loops > 0;
        if (!is_spent && time >= w->start && (time < w->end || (time == w->end && w->ends_loop))) {
            lofx_births births = births_on_path(step, em->emitter);
            births.first_age = (float)(w->step_end - time);
            spawn_particles(step, index, births,
                            random_count(desc->bursts[i].count, w->multiplier, loop_seed(em),
                                         LOOP_RANDOM_BURSTS + (uint32_t)i));
        }
    }
}

/* Spawns what `min_count` lacks, at `time` on the window's clock. */
static void top_up(lofx_step *step, int index, const window *w, double time) {
    const lofx_emitter_instance *em = step->emitters[index];
    const double wanted = floor(em->emitter->desc->min_count * (double)w->multiplier + 0.5);
    if (wanted > em->chain.count) {
        lofx_births births = births_on_path(step, em->emitter);
        births.first_age = (float)(w->step_end - time);
        spawn_particles(step, index, births, wanted - em->chain.count);
    }
}

/* Ends a ribbon's strand `ago` seconds before the end of the step. */
static void end_strand(const lofx_step *step, lofx_emitter_instance *em, double ago) {
    if (em->is_strand_open && !is_sweep(em->emitter->desc)) {
        const float fraction = f_clamp(1 - (float)ago / step->dt, 0, 1);
        lofx_strand_end(step->world, step->instance, em,
                        lofx_pose_between(step->from, step->to, fraction));
    }
}

/* Whether an emitter that has a rate has had it brought to nothing. */
static bool is_shut_off(const lofx_emitter_instance *em, float multiplier) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    const lofx_schedule *schedule = &em->schedule;
    return desc->rate_per_distance > 0
               ? multiplier == 0
               : desc->rate.max > 0 && schedule->rate * schedule->envelope.rate * multiplier == 0;
}

static void emit(lofx_step *step, int index, const window *w) {
    lofx_schedule *schedule = &step->emitters[index]->schedule;
    const lofx_emitter_desc *desc = step->emitters[index]->emitter->desc;
    const double multiplier = (double)w->multiplier;
    if (step->emitters[index]->is_strand_open &&
        is_shut_off(step->emitters[index], w->multiplier)) {
        end_strand(step, step->emitters[index], w->step_end - w->start);
    }
    emit_bursts(step, index, w);
    const bool tops_up = desc->min_count > 0 && w->end > 0;
    if (tops_up && w->start <= 0) {
        top_up(step, index, w, 0);
    }
    emit_steadily(step, index, w,
                  (double)schedule->rate * (double)schedule->envelope.rate * multiplier,
                  &schedule->accumulator);
    if (desc->rate_per_distance > 0) {
        const float distance = v3_length(v3_sub(step->to.position, step->from.position));
        const double speed = (double)(distance / step->instance->scale) / (double)step->dt;
        emit_steadily(step, index, w, (double)desc->rate_per_distance * speed * multiplier,
                      &schedule->distance_accumulator);
    }
    if (tops_up && w->end == w->step_end && !step->is_partial) {
        top_up(step, index, w, w->end);
    }
}

/* A step's first window is free. Each further one costs about as much as its runs of births. */
static bool allow_window(const lofx_step *step, const lofx_emitter_instance *em) {
    return allow_births(step->world, 1 + 8 * em->emitter->desc->burst_count) > 0;
}

/* The envelope holds still through each of a loop's equal pieces, wherever the steps fall. */
static void emit_in_pieces(lofx_step *step, int index, const window *whole) {
    lofx_emitter_instance *em = step->emitters[index];
    const double length = (double)f_max(em->schedule.duration, 1e-9f) / ENVELOPE_PIECES;
    window w = *whole;
    for (int piece = (int)(fmax(w.start, 0) / length);; piece++) {
        const bool is_last = piece >= ENVELOPE_PIECES - 1 || (piece + 1) * length >= whole->end ||
                             step->counts_only || !allow_window(step, em);
        w.end = is_last ? whole->end : fmax((piece + 1) * length, w.start);
        w.ends_loop = is_last && whole->ends_loop;
        em->schedule.envelope = envelope_at(em, ((float)piece + 0.5f) / ENVELOPE_PIECES);
        emit(step, index, &w);
        if (is_last) {
            return;
        }
        w.start = w.end;
    }
}

/* The live particles change over to a new level of detail only as they are replaced. */
static float follow_detail(const lofx_step *step, lofx_emitter_instance *em) {
    const lofx_effect_instance *instance = step->instance;
    const lofx_emitter_desc *desc = em->emitter->desc;
    const float detail = lofx_emitter_detail(step->world, instance, em->emitter);
    const float life = (desc->lifetime.min + desc->lifetime.max) / 2;
    const float replaced = em->chain.count > 0 ? 2 * step->dt / f_max(life, 2 * step->dt) : 1;
    em->detail = fabsf(detail - em->detail) < 1e-3f ? detail : f_mix(em->detail, detail, replaced);
    return instance->rate * emitter_multipliers(instance, em->emitter).rate * detail *
           (1 - step->world->cuts[instance->effect->desc.priority]);
}

/* Counts what about `seconds` of loops, which there is no time to run, would have spawned. */
static void drop_loops(const lofx_step *step, const lofx_emitter_instance *em, double seconds,
                       float multiplier) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    const double duration = (double)(desc->duration.min + desc->duration.max) / 2;
    const double cycle = duration + (double)(desc->delay.min + desc->delay.max) / 2;
    double each = duration * (double)(desc->rate.min + desc->rate.max) / 2;
    for (const lofx_burst *burst = desc->bursts; burst < desc->bursts + desc->burst_count;
         burst++) {
        each += burst->once ? 0 : (double)(burst->count.min + burst->count.max) / 2;
    }
    const double count = each * (double)multiplier * seconds / fmax(cycle, 1e-12);
    step->world->dropped_particles +=
        step->counts_only ? 0 : (uint64_t)fmin(count + 0.5, INT32_MAX);
}

static void run_schedule(lofx_step *step, int index) {
    lofx_emitter_instance *em = step->emitters[index];
    lofx_schedule *schedule = &em->schedule;
    const lofx_emitter_desc *desc = em->emitter->desc;
    const float multiplier = follow_detail(step, em);
    double left = (double)step->dt;
    for (int loops = 1;; loops++) {
        window w = {
            .start = schedule->time, .step_end = schedule->time + left, .multiplier = multiplier};
        w.ends_loop = w.step_end >= (double)schedule->duration;
        w.end = w.ends_loop ? (double)schedule->duration : w.step_end;
        (em->emitter->has_envelope && desc->duration.max > 0 ? emit_in_pieces : emit)(step, index,
                                                                                      &w);
        schedule->time = w.end;
        if (!w.ends_loop || !desc->loop) {
            schedule->emitting = has_more_to_emit(em);
            if (w.ends_loop && emits_steadily(desc)) {
                end_strand(step, em, w.step_end - w.end);
            }
            return;
        }
        left = w.step_end - w.end;
        schedule->loops++;
        begin_loop(em);
        if (schedule->time < 0) {
            end_strand(step, em, left);
        }
        if (loops == MOST_LOOPS_A_STEP || !allow_window(step, em)) {
            drop_loops(step, em, left, multiplier);
            return;
        }
    }
}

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
        trigger_hits_and_deaths(step, index, block, &result);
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
        run_schedule(step, index);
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
        start_schedule(em);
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
