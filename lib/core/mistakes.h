/* Checks of what a game passes in every frame. Each names a mistake once, through the log. */
#ifndef LOFX_CORE_MISTAKES_H
#define LOFX_CORE_MISTAKES_H

#include "core/context.h"
#include "core/vector.h"

/* Whether time moves on. A `dt` of 0 is a pause, and no mistake. */
static inline bool check_dt(lofx_context *ctx, const char *call, float dt) {
    const bool valid = dt >= 0 && isfinite(dt);
    if (!valid) {
        lofx_mistake(ctx, call, "dt is negative or not finite");
    }
    return valid && dt > 0;
}

/* Whether `position` can be shifted by `offset`. */
static inline bool check_shift(lofx_context *ctx, const char *call, lofx_vec3 position,
                               lofx_vec3 offset) {
    const bool valid = v3_is_sane(offset) && v3_is_sane(v3_add(position, offset));
    if (!valid) {
        lofx_mistake(ctx, call, "the offset is not finite, or leads beyond 1e9");
    }
    return valid;
}

#endif
