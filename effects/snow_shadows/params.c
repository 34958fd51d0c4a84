#include "core/params.h"
#include "core/vector.h"

#include <lofx/snow_shadows.h>

#define LOFX_OWNER lofx_snow_shadows_desc
static const lofx_param rows[] = {
    LOFX_CHOICE(method, "How the shadows reach the ground", "sprites", "buffer", "baked"),
    LOFX_NUMBERS(INT, count, 1, LOFX_MAX_COMMAND_QUADS, "The most shadows under one lamp", 400),
    LOFX_NUMBERS(INT, max_lamps, 1, 256, "The most lamps", 8),
    LOFX_NUMBERS(RANGE, lifetime, 0.1f, 60, "Seconds that a shadow lives", 1.4f, 2),
    LOFX_NUMBERS(RANGE, start, 0, 1, "How far out it is born, over the cone's radius", 0.8f, 1),
    LOFX_NUMBERS(FLOAT, center, 0, 0.5f,
                 "The radius of the area in which it ends, over the cone's radius", 0.22f),
    LOFX_NUMBERS(FLOAT, wander, 0, 1, "How far it strays sideways, over its journey's length",
                 0.14f),
    LOFX_NUMBERS(FLOAT, surge, 0, 1, "How far it runs ahead or drops back, likewise", 0.15f),
    LOFX_NUMBERS(INT, turns, 1, 64, "The pieces of its spline", 7),
    LOFX_NUMBERS(RANGE, radius, 0.001f, 0.2f, "Its radius at birth, over the cone's", 0.014f,
                 0.03f),
    LOFX_NUMBERS(FLOAT, growth, 1, 8, "Its last radius over its first", 2.6f),
    LOFX_NUMBERS(RANGE, opacity, 0, 1, "The most of the lamp's light that it takes", 0.25f, 0.55f),
    LOFX_NUMBERS(FLOAT, drift, 0, 60, "Seconds of wind by which the centre area moves", 0.4f),
    LOFX_NUMBERS(FLOAT, buffer_scale, 0.05f, 1, "The buffer's sides over the viewport's", 0.5f),
    LOFX_NUMBERS(INT, baked_size, 16, 512, "The side of a baked frame, a power of two", 128),
    LOFX_NUMBERS(INT, baked_frames, 2, 256, "Frames in the loop, which is the longest lifetime",
                 64),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR, "The world's up axis", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, ground_height, -LOFX_FAR, LOFX_FAR,
                 "The height of a level ground, when the game gives no callback", 0),
    LOFX_NUMBERS(FLOAT, lift, 0, 1000, "How far above the ground the shadows are drawn", 0.02f),
};
static const lofx_param_table table = LOFX_TABLE(rows);

const lofx_param_table *lofx_snow_shadows_params(void) { return &table; }

lofx_snow_shadows_desc lofx_snow_shadows_defaults(void) {
    lofx_snow_shadows_desc desc;
    lofx_params_reset(&table, &desc);
    desc.layers = 1;
    return desc;
}
