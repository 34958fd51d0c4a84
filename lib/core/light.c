#include "core/wide/light.h"
#include "core/params.h"
#include "core/random.h"
#include "core/vector.h"

#include <stdio.h>

#define LOFX_OWNER lofx_sky_light
static const lofx_param sky_rows[] = {
    LOFX_NUMBERS(COLOR, sky, 0, 1, "The light on surfaces that face up", 0.85f, 0.92f, 1, 1),
    LOFX_NUMBERS(COLOR, ground, 0, 1, "The light on surfaces that face down", 0.3f, 0.24f, 0.18f,
                 1),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR, "The direction toward the sky, in world space", 0,
                 1, 0),
};
const lofx_param_table lofx_sky_light_table = LOFX_TABLE(sky_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_lamp
static const lofx_param lamp_rows[] = {
    LOFX_NUMBERS(VEC3, position, -LOFX_FAR, LOFX_FAR, "The bulb's position", 0, 4, 0),
    LOFX_NUMBERS(VEC3, direction, -LOFX_FAR, LOFX_FAR,
                 "The direction in which the spotlight points", 0, -1, 0),
    LOFX_NUMBERS(COLOR, color, 0, 1000, "The light's colour at the bulb, which can exceed 1", 1, 1,
                 1, 1),
    LOFX_NUMBERS(FLOAT, angle, 1, 80, "The cone's half-angle, in degrees", 40),
    LOFX_NUMBERS(FLOAT, softness, 0, 1,
                 "The fraction of the cone's angle over which the light fades out", 0.3f),
    LOFX_NUMBERS(FLOAT, reach, 1e-3f, 1e6f, "The distance at which the light has fallen to half",
                 5),
    LOFX_PLAIN(BOOL, point, "Makes it a point light instead of a spotlight"),
    LOFX_NUMBERS(FLOAT, flicker, 0, 1,
                 "The largest fraction of its light that the lamp loses as it flickers", 0),
    LOFX_NUMBERS(FLOAT, flicker_rate, 0, 1000, "The number of flickers per second. 0 means 10", 0),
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

bool lofx_ambients_equal(const lofx_ambient *a, const lofx_ambient *b) {
    return v3_equal(a->level, b->level) && v3_equal(a->rise, b->rise) && v3_equal(a->up, b->up);
}

lofx_spot lofx_spot_from(const lofx_lamp *lamp) {
    const float turns = lamp->angle / 360;
    const float rim = wf_cos_turns(turns);
    const float full = wf_cos_turns(turns * (1 - lamp->softness));
    return (lofx_spot){.position = v3_flush(lamp->position),
                       .axis = v3_flush(v3_unit_or(lamp->direction, v3(0, -1, 0))),
                       .color = channels(lamp->color),
                       .rim_cosine = lamp->point ? -2 : rim,
                       .rim_tangent = wf_sin_turns(turns) / rim,
                       .edge_rate = lamp->point ? 1 : 1 / f_max(full - rim, 1e-6f),
                       .reach = lamp->reach,
                       .inverse_reach_squared = 1 / (lamp->reach * lamp->reach),
                       .flicker = lamp->flicker,
                       .flicker_rate = lamp->flicker_rate > 0 ? lamp->flicker_rate : 10};
}

/* Runs smoothly through a random number from 0 to 1 at each whole `place`. */
static float value_noise(uint32_t seed, double place) {
    const uint32_t knot = (uint32_t)fmod(place, 0x1p32);
    return f_mix(random_unit(seed, knot), random_unit(seed, knot + 1),
                 f_ease((float)(place - floor(place))));
}

float lofx_spot_brightness(const lofx_spot *spot, int index, double seconds) {
    if (spot->flicker == 0) {
        return 1;
    }
    const double place = seconds * (double)spot->flicker_rate;
    const float dip = 0.6f * value_noise(2 * (uint32_t)index, place) +
                      0.4f * value_noise(2 * (uint32_t)index + 1, place * 0.27);
    return 1 - spot->flicker * f_ease(1.6f * dip - 0.45f);
}

lofx_color lofx_lamp_light(const lofx_lamp *lamp, lofx_vec3 point) {
    const lofx_spot spot = lofx_spot_from(lamp);
    const w3 light = spot_light(&spot, w3_set(point));
    return (lofx_color){light.x, light.y, light.z, 1};
}
