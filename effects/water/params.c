#include "core/params.h"
#include "core/vector.h"

#include <lofx/water.h>

#define LARGE 1e6f

#define LOFX_OWNER lofx_water_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(VEC3, center, -LOFX_FAR, LOFX_FAR, "The middle of the calm surface", 0),
    LOFX_NUMBERS(VEC3, up, -LARGE, LARGE, "The calm surface's normal", 0, 1, 0),
    LOFX_NUMBERS(VEC3, across, -LARGE, LARGE, "The direction of its width", 1, 0, 0),
    LOFX_NUMBERS(FLOAT, width, 0.001f, LARGE, "Its size along `across`", 8),
    LOFX_NUMBERS(FLOAT, length, 0.001f, LARGE, "Its size the other way", 8),
    LOFX_NUMBERS(INT, resolution, 8, 1024, "Points along the longer side", 128),
    LOFX_PLAIN(BOOL, flat, "Ripples a 2D picture in place, with no displacement or depth test"),
    LOFX_NUMBERS(FLOAT, wave_speed, 0.001f, LARGE, "How far a ripple travels in a second", 1.2f),
    LOFX_NUMBERS(FLOAT, damping, 0.01f, 20, "Waves shrink by exp(-damping) each second", 0.5f),
    LOFX_NUMBERS(FLOAT, viscosity, 0, LARGE, "Adds 20 viscosity / wavelength^2 to a wave's damping",
                 0.002f),
    LOFX_CHOICE(edges, "What the rim does to waves", "reflect", "absorb"),
    LOFX_NUMBERS(INT, max_steps, 1, 1000, "The most steps in one update; more time is dropped", 8),
    LOFX_NUMBERS(FLOAT, swell_height, 0, LARGE, "The most that ambient waves lift the surface", 0),
    LOFX_NUMBERS(FLOAT, swell_length, 0.001f, LARGE, "The longest ambient wave", 2),
    LOFX_NUMBERS(FLOAT, hit_radius, 0, LARGE, "The radius of the dent that a particle makes",
                 0.15f),
    LOFX_NUMBERS(FLOAT, hit_depth, 0, 10, "That dent's depth, for each unit of speed", 0.005f),
    LOFX_NUMBERS(FLOAT, refraction, 0, LARGE,
                 "How far a slope of 1 shifts what is below: a quarter of the depth", 0.4f),
    LOFX_NUMBERS(COLOR, tint, 0, 1, "Multiplies what is below", 0.62f, 0.9f, 0.95f, 1),
    LOFX_NUMBERS(COLOR, murk, 0, 1, "Covers what is below, by its alpha", 0, 0.45f, 0.6f, 0.15f),
    LOFX_NUMBERS(FLOAT, reflection, 0, 1, "The share of sky seen from straight above", 0.04f),
    LOFX_NUMBERS(COLOR, horizon, 0, 1, "The reflected sky, low down", 0.85f, 0.93f, 1, 1),
    LOFX_NUMBERS(COLOR, zenith, 0, 1, "The reflected sky, overhead", 0.3f, 0.55f, 0.9f, 1),
    LOFX_NUMBERS(COLOR, sun, 0, 1, "The colour of highlights", 1, 0.96f, 0.85f, 1),
    LOFX_NUMBERS(VEC3, toward_sun, -LARGE, LARGE, "Where the sun is", 0.3f, 0.7f, -0.65f),
    LOFX_NUMBERS(FLOAT, shading, 0, 10, "Brightens slopes that face the sun", 0.8f),
    LOFX_NUMBERS(FLOAT, highlights, 0, 10, "The brightness of the sun's reflection", 1),
    LOFX_NUMBERS(FLOAT, highlight_size, 1, 90, "That reflection's radius, in degrees", 2.5f),
};

const lofx_param_table *lofx_water_params(void) {
    static const lofx_param_table table = LOFX_TABLE(rows);
    return &table;
}

lofx_water_desc lofx_water_defaults(void) {
    lofx_water_desc desc;
    lofx_params_reset(lofx_water_params(), &desc);
    desc.layers = 1;
    return desc;
}

lofx_water_desc lofx_water_flat_defaults(lofx_rect area) {
    lofx_water_desc desc = lofx_water_defaults();
    const float metre = f_max(area.width, area.height) / desc.width; /* in pixels */
    desc.flat = true;
    desc.center = v3(area.x + area.width / 2, area.y + area.height / 2, 0);
    desc.up = v3(0, 0, -1);
    desc.toward_sun = v3(-0.35f, -0.45f, -0.8f);
    desc.width = area.width;
    desc.length = area.height;
    desc.wave_speed *= metre;
    desc.viscosity *= metre * metre;
    desc.swell_length *= metre;
    desc.hit_radius *= metre;
    desc.refraction *= metre;
    desc.tint = (lofx_color){1, 1, 1, 1};
    desc.murk.a = 0;
    desc.reflection = 0;
    return desc;
}
