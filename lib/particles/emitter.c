#include "particles/emitter.h"

#include "core/context.h"
#include "core/vector.h"

static lofx_vec3 launch_axis(const lofx_emitter_desc *desc) {
    const lofx_vec3 direction = desc->direction;
    return v3_unit_or(v3(direction.x, direction.y, desc->planar ? 0 : direction.z), v3(0, 0, 0));
}

static const char *find_missing_direction(const lofx_emitter_desc *desc) {
    const lofx_vec3 none = {0};
    if (v3_is_zero(launch_axis(desc))) {
        return desc->planar ? "direction: a planar emitter's needs an x or a y"
                            : "direction: it must not be zero";
    }
    if (v3_is_zero(v3_unit_or(desc->axis, none))) {
        return "axis: it must not be zero";
    }
    if (v3_is_zero(v3_unit_or(desc->vortex.axis, none))) {
        return "vortex.axis: it must not be zero";
    }
    for (int i = 0; i < desc->collision.collider_count; i++) {
        const lofx_collider *collider = &desc->collision.colliders[i];
        if (collider->type == LOFX_COLLIDER_PLANE &&
            v3_is_zero(v3_unit_or(collider->normal, none))) {
            return "collision.colliders: a plane's normal must not be zero";
        }
    }
    return NULL;
}

static float last_burst_time(const lofx_emitter_desc *desc) {
    float last = 0;
    for (int i = 0; i < desc->burst_count; i++) {
        last = f_max(last, desc->bursts[i].time);
    }
    return last;
}

static const char *find_contradiction(const lofx_emitter_desc *desc) {
    const float rounding = 1e-4f;
    if (desc->duration.max > 0 && last_burst_time(desc) > desc->duration.max) {
        return "bursts: one comes after the duration is over";
    }
    if (desc->loop && desc->duration.max == 0 && desc->burst_count > 0) {
        return "loop: to repeat the bursts it needs a duration";
    }
    if (desc->region.x + desc->region.width > 1 + rounding ||
        desc->region.y + desc->region.height > 1 + rounding) {
        return "region: it reaches outside the image";
    }
    return find_missing_direction(desc);
}

lofx_result lofx_emitter_check(lofx_context *ctx, const lofx_emitter_desc *desc, const char *path) {
    if (lofx_params_check(ctx, lofx_emitter_params(), desc, path) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    const char *fault = find_contradiction(desc);
    return fault ? lofx_fail(ctx, LOFX_ERROR_INVALID, "%s.%s", path, fault) : LOFX_OK;
}

static void prepare_motion(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    emitter->direction = launch_axis(desc);
    emitter->side = v3_perpendicular(emitter->direction);
    emitter->third = v3_cross(emitter->side, emitter->direction);
    emitter->is_tracer = desc->tracer.speed > 1e-6f;
    emitter->is_weather = !v3_is_zero(desc->weather);
    emitter->has_pace = desc->speed.key_count > 0;
    emitter->has_forces = desc->turbulence.strength > 0 || desc->flutter.strength.max > 0 ||
                          desc->attractor.strength != 0 || desc->vortex.strength != 0 ||
                          desc->vortex.pull != 0 || !range_is_zero(desc->radial_acceleration) ||
                          !range_is_zero(desc->tangential_acceleration);
    /* The ballistic kernel does not flush, so it is for velocities that cannot decay that far. */
    const bool decays_far = desc->drag.max * desc->lifetime.max > 20;
    emitter->is_ballistic = !emitter->has_forces && !emitter->has_pace && !emitter->is_tracer &&
                            desc->drag.min == desc->drag.max && !decays_far;
    lofx_curve pace = desc->speed;
    pace.value = (lofx_range){1, 1};
    lofx_ramp_from_curve(&emitter->pace, &pace, RANDOM_PACE);
}

static uint16_t pack_edge(float fraction) { return (uint16_t)lrintf(f_min(fraction, 1) * 65535); }

static void prepare_look(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    const lofx_rect region = desc->region;
    const bool can_rotate = desc->facing == LOFX_FACING_CAMERA || desc->facing == LOFX_FACING_FLAT;
    emitter->keeps_order =
        desc->blend != LOFX_PARTICLE_ADDITIVE || desc->facing == LOFX_FACING_RIBBON;
    emitter->has_rotation = !range_is_zero(desc->rotation) || !range_is_zero(desc->spin.value);
    emitter->has_frames = desc->flipbook.columns * desc->flipbook.rows > 1;
    emitter->has_one_form = can_rotate && !emitter->has_rotation && !emitter->has_frames;
    /* A soft sprite must be two pixels wide for its bright middle to always cover one. */
    emitter->min_pixels = f_max(desc->min_pixels, emitter->is_tracer ? 2 : 0);
    emitter->region =
        (lofx_region){{pack_edge(region.x), pack_edge(region.y), pack_edge(region.x + region.width),
                       pack_edge(region.y + region.height)}};
    lofx_ramp_from_curve(&emitter->size, &desc->size, RANDOM_SIZE);
    lofx_ramp_from_curve(&emitter->spin, &desc->spin, RANDOM_SPIN);
    lofx_ramp_from_gradient(&emitter->color, &desc->color, RANDOM_COLOR);
    emitter->is_plain =
        emitter->has_one_form && !emitter->size.has_random_keys && !emitter->color.has_random_keys;
}

void lofx_emitter_prepare(lofx_emitter *emitter, const lofx_emitter_desc *desc) {
    emitter->desc = desc;
    emitter->last_burst_time = last_burst_time(desc);
    prepare_motion(emitter, desc);
    prepare_look(emitter, desc);
    lofx_emitter_estimate(emitter);
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        const lofx_trigger *trigger = emitter_trigger(desc, type);
        if (trigger->emitter[0] || trigger->effect || trigger->event) {
            emitter->triggers |= 1U << type;
        }
    }
}
