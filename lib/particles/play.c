/* Starting, steering and ending instances. */
#include "core/random.h"
#include "particles/step.h"

lofx_play_desc lofx_play_defaults(void) {
    return (lofx_play_desc){
        .orientation.w = 1, .scale = 1, .tint = {1, 1, 1, 1}, .rate = 1, .layers = 1};
}

lofx_effect_instance *lofx_instance_find(const lofx_world *world, lofx_instance id) {
    lofx_effect_instance *slot =
        id.index < (uint32_t)world->desc.max_instances ? &world->slots[id.index] : NULL;
    return slot && slot->effect && slot->id.generation == id.generation ? slot : NULL;
}

static bool is_rotation(lofx_quat q) { return quat_dot(q, q) > 1e-12f && quat_dot(q, q) < 1e12f; }

static float clamp_scale(float scale) { return f_clamp(fabsf(scale), 1e-4f, 1e4f); }

static lofx_vec3 mirror_of(uint32_t flips, bool is_inverted) {
    const lofx_vec3 mirror = {flips & LOFX_MIRROR_X ? -1 : 1, flips & LOFX_MIRROR_Y ? -1 : 1,
                              flips & LOFX_MIRROR_Z ? -1 : 1};
    return v3_scale(mirror, is_inverted ? -1 : 1);
}

static float clamp_rate(float rate) { return f_clamp(rate, 0, 1e4f); }

static bool is_finite_color(lofx_color c) { return isfinite(c.r + c.g + c.b + c.a); }

static float clamp_channel(float channel) { return f_flush(f_clamp(channel, 0, 1)); }

static lofx_color clamp_tint(lofx_color c) {
    return (lofx_color){clamp_channel(c.r), clamp_channel(c.g), clamp_channel(c.b),
                        clamp_channel(c.a)};
}

/* Why it cannot be played, or NULL. */
static const char *lofx_play_fault(const lofx_effect *effect, const lofx_play_desc *desc) {
    if (!effect) {
        return "the effect is NULL; did it fail to load?";
    }
    if (!is_rotation(desc->orientation)) {
        return "the orientation is zero or not finite; start from lofx_play_defaults()";
    }
    if (!v3_is_sane(desc->position) || (desc->has_target && !v3_is_sane(desc->target))) {
        return "the position or target is not finite, or is beyond 1e9";
    }
    const bool is_finite =
        isfinite(desc->scale) && isfinite(desc->rate) && is_finite_color(desc->tint);
    return is_finite ? NULL : "the scale, rate or tint is not finite";
}

/* These play, since the game may be about to change them, but are more often fields left out. */
static void warn_of_likely_mistakes(lofx_context *ctx, const lofx_play_desc *desc) {
    const lofx_color tint = desc->tint;
    const struct {
        bool holds;
        const char *why;
    } mistakes[] = {
        {desc->rate <= 0, "the rate is 0, so nothing is born; the default is 1"},
        {desc->scale == 0, "the scale is 0, so nothing shows; the default is 1"},
        {tint.r + tint.g + tint.b + tint.a == 0,
         "the tint is 0, so nothing shows; the default is white"},
        {desc->layers == 0, "the layers are 0, so no camera shows it; the default is 1"},
    };
    for (int i = 0; i < LOFX_COUNT(mistakes); i++) {
        if (mistakes[i].holds) {
            lofx_mistake(ctx, "lofx_play", mistakes[i].why);
        }
    }
}

/* The instance that `call` steers, or NULL. A stale id is no mistake, but a bad number is. */
static lofx_effect_instance *find_if_valid(lofx_world *world, lofx_instance id, bool is_valid,
                                           const char *call) {
    if (!is_valid) {
        lofx_mistake(world->ctx, call,
                     "a number is not finite, or is out of range, so it does nothing");
    }
    return is_valid ? lofx_instance_find(world, id) : NULL;
}

/* From the effect's own axes to the world's. What lofx_aim() gives has no twist: it says which way
   a surface faces, and not which way up to put things on it. So decals are then turned upright. */
static lofx_quat own_orientation(const lofx_world *world, const lofx_effect *effect,
                                 lofx_quat given) {
    const lofx_quat unit = quat_unit(given);
    const lofx_quat turn = quat_multiply(unit, world->upright);
    const lofx_vec3 up = world->surfaces.up;
    if (!effect->has_decals || effect->has_planar || fabsf(v3_dot(quat_axis(unit), up)) > 1e-5f) {
        return turn;
    }
    const lofx_vec3 normal = quat_rotate(turn, v3(0, 1, 0));
    const lofx_vec3 level = quat_rotate(turn, v3(0, 0, -1));
    const lofx_vec3 top = v3_top_on(normal, up, level);
    const float cosine = v3_dot(level, top);
    const float sine = v3_dot(v3_cross(level, top), normal);
    const lofx_quat twist =
        cosine > 0 ? (lofx_quat){0, sine, 0, 1 + cosine} : (lofx_quat){0, 1 - cosine, 0, sine};
    return v3_equal(top, level) ? turn : quat_multiply(turn, quat_unit(twist));
}

static void take_emitters(lofx_world *world, lofx_effect_instance *instance) {
    for (int i = instance->effect->desc.emitter_count - 1; i >= 0; i--) {
        lofx_emitter_instance *em = world->free_emitters;
        world->free_emitters = em->next;
        world->free_emitter_count--;
        *em = (lofx_emitter_instance){.next = instance->emitters,
                                      .emitter = &instance->effect->emitters[i],
                                      .seed = hash_pair(instance->seed, (uint32_t)i + 1),
                                      .detail = 1};
        instance->emitters = em;
        start_schedule(em);
    }
}

lofx_effect_instance *lofx_instance_start(lofx_world *world, lofx_effect *effect,
                                          const lofx_play_desc *desc) {
    if (lofx_play_fault(effect, desc)) {
        return NULL;
    }
    if (world->instance_count == world->desc.max_instances ||
        world->free_emitter_count < effect->desc.emitter_count) {
        world->dropped_instances++;
        return NULL;
    }
    lofx_effect_instance *instance = world_instance(world, world->instance_count++);
    const lofx_pose pose = {desc->position, own_orientation(world, effect, desc->orientation)};
    const lofx_vec3 origin = first_origin(pose.position, clamp_scale(desc->scale));
    *instance = (lofx_effect_instance){
        .id = {instance->id.index, instance->id.generation % UINT32_MAX + 1},
        .effect = effect,
        .pose = pose,
        .stepped = pose,
        .origin = origin,
        .eddies = {v3_sub(world->shifted, origin), pose.orientation},
        .spawn_center = pose.position,
        .scale = clamp_scale(desc->scale),
        .flips = desc->mirror,
        .is_inverted = desc->scale < 0,
        .mirror = mirror_of(desc->mirror, desc->scale < 0),
        .rate = clamp_rate(desc->rate),
        .tint = clamp_tint(desc->tint),
        .seed = desc->seed ? desc->seed : hash_pair(world->desc.seed, world->plays++),
        .layers = desc->layers,
        .user = desc->user,
        .has_target = desc->has_target,
        .target = desc->target,
    };
    lofx_resource_retain(effect);
    take_emitters(world, instance);
    prewarm(world, instance);
    return instance;
}

lofx_instance lofx_play_with(lofx_world *world, lofx_effect *effect, const lofx_play_desc *desc) {
    const char *fault = lofx_play_fault(effect, desc);
    if (fault) {
        lofx_refuse(world->ctx, "lofx_play", fault);
        return (lofx_instance){0};
    }
    warn_of_likely_mistakes(world->ctx, desc);
    lofx_allowance_reset(world, LOFX_MOST_STEPS);
    const lofx_effect_instance *instance = lofx_instance_start(world, effect, desc);
    return instance ? instance->id : (lofx_instance){0};
}

lofx_instance lofx_play(lofx_world *world, lofx_effect *effect, lofx_vec3 position) {
    lofx_play_desc desc = lofx_play_defaults();
    desc.position = position;
    return lofx_play_with(world, effect, &desc);
}

lofx_instance lofx_fire(lofx_world *world, lofx_effect *effect, lofx_vec3 from, lofx_vec3 to) {
    lofx_play_desc desc = lofx_play_defaults();
    desc.position = from;
    desc.orientation = lofx_aim(world, v3_sub(to, from));
    desc.has_target = true;
    desc.target = to;
    return lofx_play_with(world, effect, &desc);
}

lofx_quat lofx_aim(const lofx_world *world, lofx_vec3 normal) {
    return quat_between(world->surfaces.up, v3_unit_or(normal, world->surfaces.up));
}

static void free_slot(lofx_world *world, lofx_effect_instance *instance) {
    while (instance->emitters) {
        lofx_emitter_instance *em = instance->emitters;
        instance->emitters = em->next;
        em->next = world->free_emitters;
        world->free_emitters = em;
        world->free_emitter_count++;
    }
    lofx_effect_destroy(instance->effect);
    instance->effect = NULL;
}

void lofx_instances_free_from(lofx_world *world, int kept) {
    for (int place = kept; place < world->instance_count; place++) {
        free_slot(world, world_instance(world, place));
    }
    world->instance_count = kept;
}

void lofx_move(lofx_world *world, lofx_instance id, lofx_vec3 position) {
    lofx_effect_instance *instance = find_if_valid(world, id, v3_is_sane(position), __func__);
    if (instance) {
        lofx_instance_set_transform(world, instance,
                                    (lofx_pose){position, instance->pose.orientation},
                                    instance->scale, instance->mirror);
    }
}

void lofx_turn(lofx_world *world, lofx_instance id, lofx_quat orientation) {
    lofx_effect_instance *instance = find_if_valid(world, id, is_rotation(orientation), __func__);
    if (instance) {
        /* q and -q are one rotation. The nearer of them is the short way round. */
        const lofx_quat q = own_orientation(world, instance->effect, orientation);
        const float sign = quat_dot(q, instance->stepped.orientation) < 0 ? -1 : 1;
        lofx_instance_set_transform(world, instance,
                                    (lofx_pose){instance->pose.position, quat_scale(q, sign)},
                                    instance->scale, instance->mirror);
    }
}

void lofx_teleport(lofx_world *world, lofx_instance id, lofx_vec3 position) {
    lofx_effect_instance *instance = find_if_valid(world, id, v3_is_sane(position), __func__);
    if (instance) {
        lofx_instance_wake(world, instance);
        lofx_move(world, id, position);
        lofx_instance_jump(world, instance);
    }
}

void lofx_set_velocity(lofx_world *world, lofx_instance id, lofx_vec3 velocity) {
    lofx_effect_instance *instance = find_if_valid(world, id, v3_is_sane(velocity), __func__);
    if (instance) {
        if (instance->effect->timing.inheritance > 0 &&
            !v3_is_zero(v3_sub(velocity, instance->velocity))) {
            lofx_instance_wake(world, instance);
        }
        instance->velocity = velocity;
        instance->is_velocity_stated = true;
    }
}

static lofx_emitter_instance *woken_emitters(lofx_world *world, lofx_instance id) {
    lofx_effect_instance *instance = lofx_instance_find(world, id);
    if (!instance) {
        return NULL;
    }
    lofx_instance_wake(world, instance);
    return instance->emitters;
}

void lofx_stop(lofx_world *world, lofx_instance id) {
    const lofx_effect_instance *instance = lofx_instance_find(world, id);
    for (lofx_emitter_instance *em = woken_emitters(world, id); em; em = em->next) {
        if (em->schedule.emitting && emits_steadily(em->emitter->desc)) {
            lofx_strand_end(world, instance, em, instance->stepped);
        }
        em->schedule.emitting = false;
    }
}

void lofx_clear(lofx_world *world, lofx_instance id) {
    for (lofx_emitter_instance *em = woken_emitters(world, id); em; em = em->next) {
        lofx_pool_truncate(&world->pool, &em->chain, 0);
    }
}

void lofx_pause(lofx_world *world, lofx_instance id, bool paused) {
    lofx_effect_instance *instance = lofx_instance_find(world, id);
    if (instance && paused != instance->paused) {
        lofx_instance_wake(world, instance);
        instance->paused = paused;
    }
}

void lofx_set_scale(lofx_world *world, lofx_instance id, float scale) {
    lofx_effect_instance *instance = find_if_valid(world, id, isfinite(scale), __func__);
    if (instance) {
        lofx_instance_set_transform(world, instance, instance->pose, clamp_scale(scale),
                                    mirror_of(instance->flips, scale < 0));
        instance->is_inverted = scale < 0;
    }
}

void lofx_set_mirror(lofx_world *world, lofx_instance id, uint32_t axes) {
    lofx_effect_instance *instance = lofx_instance_find(world, id);
    if (instance) {
        lofx_instance_set_transform(world, instance, instance->pose, instance->scale,
                                    mirror_of(axes, instance->is_inverted));
        instance->flips = axes;
    }
}

void lofx_set_tint(lofx_world *world, lofx_instance id, lofx_color tint) {
    lofx_effect_instance *instance = find_if_valid(world, id, is_finite_color(tint), __func__);
    if (instance) {
        instance->tint = clamp_tint(tint);
    }
}

void lofx_set_rate(lofx_world *world, lofx_instance id, float rate) {
    lofx_effect_instance *instance = find_if_valid(world, id, isfinite(rate), __func__);
    if (instance && clamp_rate(rate) != instance->rate) {
        lofx_instance_wake(world, instance);
        instance->rate = clamp_rate(rate);
    }
}

void lofx_set_layers(lofx_world *world, lofx_instance id, uint32_t layers) {
    lofx_effect_instance *instance = lofx_instance_find(world, id);
    if (instance) {
        instance->layers = layers;
    }
}

bool lofx_is_playing(const lofx_world *world, lofx_instance id) {
    const lofx_effect_instance *instance = lofx_instance_find(world, id);
    return instance && !instance_is_finished(instance);
}

void *lofx_get_user(const lofx_world *world, lofx_instance id) {
    const lofx_effect_instance *instance = lofx_instance_find(world, id);
    return instance ? instance->user : NULL;
}
