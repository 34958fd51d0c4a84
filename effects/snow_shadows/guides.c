/* Lines that show a tool's user how the shadows move. */
#include "snow_shadows/model.h"

#include "core/wide.h"

static lofx_vec3 on_ground(const lofx_snow_shadows *shadows, int lamp, float x, float y) {
    const lofx_vec3 lifted = pool_sample(&shadows->pools[lamp], x, y).point;
    return v3_add_scaled(lifted, shadows->desc.up, -shadows->desc.lift);
}

static bool can_trace(const lofx_snow_shadows *shadows, int lamp, int count) {
    return lamp >= 0 && lamp < shadows->pool_count && count >= 2;
}

bool lofx_snow_shadows_trace(const lofx_snow_shadows *shadows, int lamp, int slot,
                             lofx_vec3 *points, int count) {
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    if (!can_trace(shadows, lamp, count) || slot < 0 || slot >= desc->count) {
        return false;
    }
    snow_moment moment = lofx_snow_moment(shadows, lamp);
    const float stagger = fmodf((float)slot * SNOW_STAGGER, 1);
    const float birth = floorf(stagger + moment.phase) - stagger;

    /* Its age at a moment when every shadow still lives gives its lifetime, in cycles. */
    const float early = desc->lifetime.min / desc->lifetime.max / 2;
    blot_block blots;
    moment.phase = birth + early;
    shadows->motion->find(&moment, slot, &blots);
    const float lifetime = early / f_max(blots.age[0], 1e-6f);

    for (int i = 0; i < count; i++) {
        /* Rounding must not carry either end into another shadow's cycle. */
        moment.phase = birth + f_clamp(lifetime * (float)i / (float)(count - 1), 1e-5f, 1 - 1e-5f);
        shadows->motion->find(&moment, slot, &blots);
        points[i] = on_ground(shadows, lamp, blots.x[0], blots.y[0]);
    }
    return true;
}

bool lofx_snow_shadows_trace_center(const lofx_snow_shadows *shadows, int lamp, lofx_vec3 *points,
                                    int count) {
    if (!can_trace(shadows, lamp, count)) {
        return false;
    }
    const float radius = shadows->desc.center;
    const disc_point lean = lofx_snow_moment(shadows, lamp).lean;
    const float blown = 1 - radius * radius;
    for (int i = 0; i < count; i++) {
        const float turns = (float)i / (float)(count - 1);
        points[i] = on_ground(shadows, lamp, radius * wf_cos_turns(turns) + lean.x * blown,
                              radius * wf_sin_turns(turns) + lean.y * blown);
    }
    return true;
}
