#include "particles/spawn.h"

#include "particles/births.h"
#include "particles/motion.h"
#include "particles/placement.h"
#include "particles/surface.h"
#include "particles/trail.h"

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
    lofx_effect_instance *child = step->start_instance(step->world, effect, &desc);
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
        lofx_spawn(step, target, births, random_count(trigger->count, rate, t->seed, 1));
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

void lofx_trigger_hits_and_deaths(lofx_step *step, int index, const lofx_block *block,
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
        lofx_trigger_hits_and_deaths(step, index, &block, &result);
    }
    lofx_keep_newborns(step, em, &block, count, result.dead);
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

void lofx_spawn(lofx_step *step, int index, lofx_births births, double count) {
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
