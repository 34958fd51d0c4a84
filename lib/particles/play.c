/* The calls with which a game plays and controls an effect instance. */
#include "particles/births.h"
#include "particles/ribbon.h"
#include "particles/step.h"
#include "particles/sweep.h"
#include "particles/trail.h"
#include "particles/update.h"

lofx_play_desc lofx_play_defaults(void) {
    return (lofx_play_desc){.orientation.w = 1,
                            .scale = 1,
                            .tint = {1, 1, 1, 1},
                            .rate = 1,
                            .layers = 1,
                            .time_scale = 1};
}

/* These play, since the game may be about to change them, but are more often fields left out. */
static void warn_of_likely_mistakes(lofx_context *ctx, const lofx_play_desc *desc) {
    const lofx_color tint = desc->tint;
    const struct {
        bool holds;
        const char *why;
    } mistakes[] = {
        {desc->rate <= 0, "the rate is 0, so nothing spawns; the default is 1"},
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

static void warn_of_unknown_value(lofx_context *ctx, const char *call, const char *name) {
    char why[2 * LOFX_NAME_SIZE];
    snprintf(why, sizeof why, "the effect has no value called \"%.*s\"", LOFX_NAME_SIZE, name);
    lofx_mistake(ctx, call, why);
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

lofx_instance lofx_play_with(lofx_world *world, lofx_effect *effect, const lofx_play_desc *desc) {
    const char *fault = lofx_play_fault(effect, desc);
    if (fault) {
        lofx_refuse(world->ctx, "lofx_play", fault);
        return (lofx_instance){0};
    }
    warn_of_likely_mistakes(world->ctx, desc);
    for (int i = 0; i < desc->value_count; i++) {
        if (lofx_find_value(&effect->desc, desc->values[i].name) < 0) {
            warn_of_unknown_value(world->ctx, "lofx_play", desc->values[i].name);
        }
    }
    lofx_world_begin_call(world);
    lofx_allowance_swap(world);
    const lofx_effect_instance *instance = lofx_instance_start(world, effect, desc);
    lofx_allowance_swap(world);
    lofx_world_end_call(world);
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

static void set_transform(lofx_world *world, lofx_effect_instance *instance, lofx_pose pose,
                          float scale, lofx_vec3 mirror) {
    if (lofx_transform_affects_particles(instance, scale, mirror)) {
        lofx_instance_wake(world, instance);
    }
    lofx_instance_set_transform(world, instance, pose, scale, mirror);
}

void lofx_move(lofx_world *world, lofx_instance id, lofx_vec3 position) {
    lofx_effect_instance *instance = find_if_valid(world, id, v3_is_sane(position), __func__);
    if (instance) {
        set_transform(world, instance, (lofx_pose){position, instance->pose.orientation},
                      instance->scale, instance->mirror);
    }
}

void lofx_turn(lofx_world *world, lofx_instance id, lofx_quat orientation) {
    lofx_effect_instance *instance = find_if_valid(world, id, is_rotation(orientation), __func__);
    if (instance) {
        /* q and -q are one rotation. The nearer of them is the short way round. */
        const lofx_quat q = lofx_instance_orientation(world, instance->effect, orientation);
        const float sign = quat_dot(q, instance->stepped.orientation) < 0 ? -1 : 1;
        set_transform(world, instance, (lofx_pose){instance->pose.position, quat_scale(q, sign)},
                      instance->scale, instance->mirror);
        instance->aim = orientation;
    }
}

void lofx_teleport(lofx_world *world, lofx_instance id, lofx_vec3 position) {
    lofx_effect_instance *instance = find_if_valid(world, id, v3_is_sane(position), __func__);
    if (instance) {
        lofx_instance_wake(world, instance);
        lofx_move(world, id, position);
        lofx_instance_jump(world, instance);
        lofx_trails_jump(world, instance);
    }
}

void lofx_set_target(lofx_world *world, lofx_instance id, lofx_vec3 position) {
    lofx_effect_instance *instance = find_if_valid(world, id, v3_is_sane(position), __func__);
    if (instance && !(instance->has_target && v3_equal(position, instance->target))) {
        lofx_instance_wake(world, instance);
        const bool is_first = !instance->has_target;
        instance->has_target = true;
        instance->target = position;
        if (is_first) {
            lofx_sweeps_jump(world, instance);
        }
        instance->bounds_state = BOUNDS_UNKNOWN;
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

void lofx_stop(lofx_world *world, lofx_instance id) {
    lofx_effect_instance *instance = lofx_instance_find(world, id);
    if (!instance) {
        return;
    }
    instance->stopped = true;
    lofx_instance_wake(world, instance);
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (em->schedule.emitting && emits_steadily(em->emitter->desc)) {
            lofx_strand_end(world, instance, em, instance->stepped);
        }
        em->schedule.emitting = false;
    }
}

void lofx_clear(lofx_world *world, lofx_instance id) {
    lofx_effect_instance *instance = lofx_instance_find(world, id);
    if (!instance) {
        return;
    }
    lofx_instance_wake(world, instance);
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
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
        set_transform(world, instance, instance->pose, clamp_scale(scale),
                      mirror_of(instance->flips, scale < 0));
        instance->is_inverted = scale < 0;
    }
}

void lofx_set_mirror(lofx_world *world, lofx_instance id, uint32_t axes) {
    lofx_effect_instance *instance = lofx_instance_find(world, id);
    if (instance) {
        set_transform(world, instance, instance->pose, instance->scale,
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

void lofx_set_recolor(lofx_world *world, lofx_instance id, lofx_color color) {
    lofx_effect_instance *instance = find_if_valid(world, id, is_finite_color(color), __func__);
    if (instance) {
        instance->recolor = clamp_tint(color);
    }
}

void lofx_set_value(lofx_world *world, lofx_instance id, const char *name, float value) {
    lofx_effect_instance *instance = find_if_valid(world, id, isfinite(value), __func__);
    if (!instance) {
        return;
    }
    const int index = name ? lofx_find_value(&instance->effect->desc, name) : -1;
    if (index < 0) {
        warn_of_unknown_value(world->ctx, __func__, name ? name : "");
        return;
    }
    if (value != instance_value(instance, index)) {
        lofx_instance_wake(world, instance);
        instance->bounds_state = BOUNDS_UNKNOWN; /* its sprites may have grown */
    }
    lofx_instance_set_value(instance, (lofx_value){name, value});
}

void lofx_set_time_scale(lofx_world *world, lofx_instance id, float time_scale) {
    lofx_effect_instance *instance = find_if_valid(world, id, is_time_scale(time_scale), __func__);
    if (instance && clamp_time_scale(time_scale) != instance->time_scale) {
        lofx_instance_wake(world, instance);
        instance->time_scale = clamp_time_scale(time_scale);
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
