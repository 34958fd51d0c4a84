/* What a particle's birth, hit or death sets off: an event, a sub-emitter and a sub-effect. */
#include "core/random.h"
#include "particles/step.h"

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

static void queue_event(lofx_world *world, lofx_event event, lofx_vec3 origin) {
    event.position = v3_add(event.position, origin);
    if (world->event_count < world->desc.max_events) {
        world->events[world->event_count++] = event;
    } else {
        world->dropped_events++;
    }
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
    const lofx_play_desc desc = {
        .position = v3_add(t->event.position, parent->origin),
        .orientation =
            quat_multiply(orientation_at(step, &t->event), quat_inverse(step->world->upright)),
        .scale = parent->is_inverted ? -parent->scale : parent->scale,
        .tint = parent->tint,
        .rate = parent->rate,
        .seed = t->seed | 1,
        .layers = parent->layers,
        .user = parent->user,
        .mirror = parent->flips,
    };
    lofx_effect_instance *child = lofx_instance_start(step->world, effect, &desc);
    if (child) {
        child->late_start = step->begun + step->dt - t->ago;
    }
}

static void fire_trigger(lofx_step *step, int index, const trigger_event *t) {
    const lofx_emitter *emitter = step->emitters[index]->emitter;
    const lofx_trigger *trigger = emitter_trigger(emitter->desc, (int)t->event.type);
    const int target = emitter->targets[t->event.type];
    if (random_unit(t->seed, 0) >= trigger->chance) {
        return;
    }
    if (trigger->event && !step->is_prewarming) {
        queue_event(step->world, t->event, step->instance->origin);
    }
    if (trigger->effect && !step->is_prewarming) {
        play_sub_effect(step, trigger->effect, t);
    }
    if (target != LOFX_NO_EMITTER) {
        const lofx_births births = {.first_age = t->ago,
                                    .position = t->event.position,
                                    .orientation = orientation_at(step, &t->event),
                                    .velocity = t->event.velocity};
        spawn_particles(step, target, births, random_count(trigger->count, 1, t->seed, 1));
    }
}

static uint64_t if_wanted(const lofx_emitter *emitter, lofx_event_type type, uint64_t lanes) {
    return emitter->triggers >> type & 1 ? lanes : 0;
}

void trigger_births(lofx_step *step, int index, const lofx_block *block, int count,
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

void trigger_hits_and_deaths(lofx_step *step, int index, const lofx_block *block,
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
    const bool hits_kill = emitter->desc->collision.response == LOFX_RESPONSE_DIE;
    for (uint64_t lanes = if_wanted(emitter, LOFX_EVENT_DEATH, result->dead); lanes;
         lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        trigger_event t = make_event(step, index, LOFX_EVENT_DEATH, block, lane);
        t.ago = hits_kill && result->hit >> lane & 1 ? since_hit(step, emitter, block, result, lane)
                                                     : overshoot(step, block, lane);
        fire_trigger(step, index, &t);
    }
}
