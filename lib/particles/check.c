/* What the parameter table cannot refuse: values that are in range, but contradict each other. */
#include "core/context.h"
#include "core/vector.h"
#include "particles/emitter.h"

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

static const char *find_contradiction(const lofx_emitter_desc *desc) {
    const float rounding = 1e-4f;
    if (desc->duration.max > 0 && last_burst_time(desc) > desc->duration.max) {
        return "bursts: one comes after the duration is over";
    }
    if (desc->loop && desc->duration.max == 0 && desc->burst_count > 0) {
        return "loop: to repeat the bursts it needs a duration";
    }
    if (!range_is_zero(desc->speed.from)) {
        return "speed: it takes no \"from\"; course.speed does";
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
