#include "core/wide/light.h"
#include "core/params.h"
#include "core/vector.h"

#include <stdio.h>

#define LOFX_OWNER lofx_sky_light
static const lofx_param sky_rows[] = {
    LOFX_NUMBERS(COLOR, sky, 0, 1, "The light on what faces up", 0.85f, 0.92f, 1, 1),
    LOFX_NUMBERS(COLOR, ground, 0, 1, "The light on what faces down", 0.3f, 0.24f, 0.18f, 1),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR, "Toward the sky, in the world", 0, 1, 0),
};
const lofx_param_table lofx_sky_light_table = LOFX_TABLE(sky_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_lamp
static const lofx_param lamp_rows[] = {
    LOFX_NUMBERS(VEC3, position, -LOFX_FAR, LOFX_FAR, "Of the bulb", 0, 4, 0),
    LOFX_NUMBERS(VEC3, direction, -LOFX_FAR, LOFX_FAR, "The cone's axis", 0, -1, 0),
    LOFX_NUMBERS(COLOR, color, 0, 1000, "The light at the bulb", 1, 1, 1, 1),
    LOFX_NUMBERS(FLOAT, angle, 1, 80, "The cone's half-angle, in degrees", 40),
    LOFX_NUMBERS(FLOAT, softness, 0, 1, "The fraction of that angle over which light fades", 0.3f),
    LOFX_NUMBERS(FLOAT, reach, 1e-3f, 1e6f, "Where the light has fallen to half", 5),
};
const lofx_param_table lofx_lamp_table = LOFX_TABLE(lamp_rows);
#undef LOFX_OWNER

lofx_lamp lofx_lamp_defaults(void) {
    lofx_lamp lamp;
    lofx_params_reset(&lofx_lamp_table, &lamp);
    return lamp;
}

static lofx_result check_axis(lofx_context *ctx, lofx_vec3 axis, const char *owner,
                              const char *name) {
    return !v3_has_direction(axis)
               ? lofx_fail(ctx, LOFX_ERROR_INVALID, "%s.%s: it must not be zero", owner, name)
               : LOFX_OK;
}

lofx_result lofx_light_check(lofx_context *ctx, const lofx_sky_light *sky, const lofx_lamp *lamps,
                             int count, int most) {
    if (count < 0 || count > most) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "%d lamps; there is room for %d", count, most);
    }
    if (sky && (lofx_params_check(ctx, &lofx_sky_light_table, sky, "sky") != LOFX_OK ||
                check_axis(ctx, sky->up, "sky", "up") != LOFX_OK)) {
        return LOFX_ERROR_INVALID;
    }
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "lamps[%d]", i);
        if (lofx_params_check(ctx, &lofx_lamp_table, &lamps[i], name) != LOFX_OK ||
            check_axis(ctx, lamps[i].direction, name, "direction") != LOFX_OK) {
            return LOFX_ERROR_INVALID;
        }
    }
    return LOFX_OK;
}

static lofx_vec3 channels(lofx_color color) { return v3_flush(v3(color.r, color.g, color.b)); }

lofx_ambient lofx_ambient_from(const lofx_sky_light *sky) {
    if (!sky) {
        return (lofx_ambient){0};
    }
    const lofx_vec3 rise = v3_scale(v3_sub(channels(sky->sky), channels(sky->ground)), 0.5f);
    return (lofx_ambient){v3_add(channels(sky->ground), rise), rise,
                          v3_flush(v3_unit_or(sky->up, v3(0, 1, 0)))};
}

lofx_spot lofx_spot_from(const lofx_lamp *lamp) {
    const float turns = lamp->angle / 360;
    const float rim = wf_cos_turns(turns);
    const float full = wf_cos_turns(turns * (1 - lamp->softness));
    return (lofx_spot){.position = v3_flush(lamp->position),
                       .axis = v3_flush(v3_unit_or(lamp->direction, v3(0, -1, 0))),
                       .color = channels(lamp->color),
                       .rim_cosine = rim,
                       .rim_tangent = wf_sin_turns(turns) / rim,
                       .edge_rate = 1 / f_max(full - rim, 1e-6f),
                       .reach = lamp->reach,
                       .inverse_reach_squared = 1 / (lamp->reach * lamp->reach)};
}

lofx_color lofx_lamp_light(const lofx_lamp *lamp, lofx_vec3 point) {
    const lofx_spot spot = lofx_spot_from(lamp);
    const w3 light = spot_light(&spot, w3_set(point));
    return (lofx_color){light.x, light.y, light.z, 1};
}
