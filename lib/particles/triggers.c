/* What a particle's birth, hit or death sets off: an event, a sub-emitter and a sub-effect. */
#include "core/random.h"
#include "particles/step.h"

typedef struct happening {
    lofx_event event; /* with its position from the instance's origin */
    uint32_t seed;
    float ago; /* seconds before the end of the step */
} happening;

static happening describe(const lofx_step *step, int index, lofx_event_type type,
                          const lofx_block *block, int lane) {
    return (happening){.event = {.type = type,
                                 .instance = step->playing->id,
                                 .emitter = index,
                                 .user = step->playing->user,
                                 .position = lane_vector(block->position, lane),
                                 .velocity = lane_vector(block->velocity, lane)},
                       .seed = hash_pair(block->seed[lane], type)};
}

static void report(lofx_world *world, lofx_event event, lofx_vec3 origin) {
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
    const lofx_vec3 normal = v3_scale(event->normal, step->playing->mirror.y);
    return event->type == LOFX_EVENT_HIT ? quat_multiply(lofx_aim(world, normal), world->upright)
                                         : step->to.orientation;
}

static void play_sub_effect(const lofx_step *step, lofx_effect *effect, const happening *h) {
    const lofx_playing *parent = step->playing;
    const lofx_play_desc desc = {
        .position = v3_add(h->event.position, parent->origin),
        .orientation =
            quat_multiply(orientation_at(step, &h->event), quat_inverse(step->world->upright)),
        .scale = parent->is_inverted ? -parent->scale : parent->scale,
        .tint = parent->tint,
        .rate = parent->rate,
        .seed = h->seed | 1,
        .layers = parent->layers,
        .user = parent->user,
        .mirror = parent->flips,
    };
    lofx_playing *child = lofx_world_start(step->world, effect, &desc);
    if (child) {
        child->late_start = step->begun + step->dt - h->ago;
    }
}

static void set_off(lofx_step *step, int index, const happening *h) {
    const lofx_emitter *emitter = step->sources[index]->emitter;
    const lofx_trigger *trigger = emitter_trigger(emitter->desc, (int)h->event.type);
    const int target = emitter->targets[h->event.type];
    if (random_unit(h->seed, 0) >= trigger->chance) {
        return;
    }
    if (trigger->event && !step->quiet) {
        report(step->world, h->event, step->playing->origin);
    }
    if (trigger->effect && !step->quiet) {
        play_sub_effect(step, trigger->effect, h);
    }
    if (target != LOFX_NO_EMITTER) {
        const lofx_births births = {.first_age = h->ago,
                                    .position = h->event.position,
                                    .orientation = orientation_at(step, &h->event),
                                    .velocity = h->event.velocity};
        lofx_step_bear(step, target, births, lofx_draw_count(trigger->count, 1, h->seed, 1));
    }
}

static uint64_t if_wanted(const lofx_emitter *emitter, lofx_event_type type, uint64_t lanes) {
    return emitter->triggers >> type & 1 ? lanes : 0;
}

void lofx_trigger_births(lofx_step *step, int index, const lofx_block *block, int count,
                         const float *times) {
    const lofx_emitter *emitter = step->sources[index]->emitter;
    for (uint64_t lanes = if_wanted(emitter, LOFX_EVENT_BIRTH, first_lanes(count)); lanes;
         lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        happening h = describe(step, index, LOFX_EVENT_BIRTH, block, lane);
        h.ago = times[lane];
        set_off(step, index, &h);
    }
}

/* How long before the end of the step it died of age, if it did. */
static float overshoot(const lofx_step *step, const lofx_block *block, int lane) {
    return f_clamp(block->age[lane] - 1 / block->inverse_life[lane], 0, step->dt);
}

static float since_hit(const lofx_step *step, const lofx_emitter *emitter, const lofx_block *block,
                       const lofx_outcome *outcome, int lane) {
    const bool stopped_at_death = !emitter->is_tracer && emitter->triggers >> LOFX_EVENT_DEATH & 1;
    return f_min(outcome->since_hit[lane] + (stopped_at_death ? overshoot(step, block, lane) : 0),
                 step->dt);
}

void lofx_trigger_outcome(lofx_step *step, int index, const lofx_block *block,
                          const lofx_outcome *outcome) {
    const lofx_emitter *emitter = step->sources[index]->emitter;
    for (uint64_t lanes = if_wanted(emitter, LOFX_EVENT_HIT, outcome->hit); lanes;
         lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        happening h = describe(step, index, LOFX_EVENT_HIT, block, lane);
        h.event.position = lane_vector(outcome->position, lane);
        h.event.velocity = lane_vector(outcome->velocity, lane);
        h.event.normal = lane_vector(outcome->normal, lane);
        h.ago = since_hit(step, emitter, block, outcome, lane);
        set_off(step, index, &h);
    }
    const bool hits_kill = emitter->desc->collision.response == LOFX_RESPONSE_DIE;
    for (uint64_t lanes = if_wanted(emitter, LOFX_EVENT_DEATH, outcome->dead); lanes;
         lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        happening h = describe(step, index, LOFX_EVENT_DEATH, block, lane);
        h.ago = hits_kill && outcome->hit >> lane & 1
                    ? since_hit(step, emitter, block, outcome, lane)
                    : overshoot(step, block, lane);
        set_off(step, index, &h);
    }
}
