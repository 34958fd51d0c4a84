#include "chain/instance.h"

#include "core/vector.h"

static lofx_color clamped(lofx_color color) {
    return (lofx_color){f_clamp(color.r, 0, 1), f_clamp(color.g, 0, 1), f_clamp(color.b, 0, 1),
                        f_clamp(color.a, 0, 1)};
}

lofx_instance lofx_post_instance_start(lofx_post_instance *instance, const lofx_play_desc *how) {
    instance->generation = instance->generation % UINT32_MAX + 1; /* 0 is never valid */
    instance->playing = true;
    instance->age = how->delay > 0 ? -how->delay : 0;
    instance->time_scale = 1;
    instance->position = how->position;
    instance->scale = f_min(fabsf(how->scale), LOFX_FAR);
    instance->tint = clamped(how->tint);
    return (lofx_instance){0, instance->generation};
}

void lofx_post_instance_update(lofx_post_instance *instance, float dt, float lifetime) {
    if (instance->playing) {
        instance->age = f_min(instance->age + dt * instance->time_scale, LOFX_FAR);
        instance->playing = instance->age < lifetime;
    }
}

bool lofx_post_instance_control(lofx_post_instance *instance, lofx_instance id,
                                const lofx_control *control) {
    if (!instance->playing || id.index != 0 || id.generation != instance->generation) {
        return false;
    }
    switch (control->type) {
    case LOFX_CONTROL_MOVE: instance->position = control->position; break;
    case LOFX_CONTROL_STOP: instance->playing = false; break;
    case LOFX_CONTROL_TINT: instance->tint = clamped(control->tint); break;
    case LOFX_CONTROL_TIME_SCALE: instance->time_scale = control->value; break;
    default: break;
    }
    return true;
}
