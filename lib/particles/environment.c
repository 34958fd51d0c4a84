/* The table of what a scene's effects share. */
#include "core/light.h"
#include "core/params.h"
#include "core/vector.h"
#include "particles/effect.h"

#include <lofx/environment.h>

#define LOFX_OWNER lofx_sky_light
static const lofx_param light_rows[] = {
    LOFX_NUMBERS(COLOR, sky, 0, 1, "The light on surfaces that face up", 1, 1, 1, 1),
    LOFX_NUMBERS(COLOR, ground, 0, 1, "The light on surfaces that face down", 1, 1, 1, 1),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR,
                 "The direction toward the sky. Zero uses the scene's up axis", 0),
};
static const lofx_param_table light = LOFX_TABLE(light_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_sun
static const lofx_param sun_rows[] = {
    LOFX_NUMBERS(VEC3, direction, -LOFX_FAR, LOFX_FAR,
                 "The direction toward the sun. Zero means that there is no sun", 0),
    LOFX_NUMBERS(COLOR, color, 0, 1, "The colour of the sun's highlights", 1, 1, 1, 1),
};
static const lofx_param_table sun = LOFX_TABLE(sun_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_floor
static const lofx_param floor_rows[] = {
    LOFX_NUMBERS(FLOAT, height, -LOFX_FAR, LOFX_FAR, "The floor's height along the up axis", 0),
    LOFX_PLAIN(BOOL, solid, "Whether particles collide with the floor"),
};
static const lofx_param_table level_floor = LOFX_TABLE(floor_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_planet
static const lofx_param planet_rows[] = {
    LOFX_NUMBERS(VEC3, center, -LOFX_FAR, LOFX_FAR, "The point that gravity pulls toward", 0),
    LOFX_PLAIN(BOOL, attracts, "Makes gravity pull toward `center`, with the same strength"),
};
static const lofx_param_table planet = LOFX_TABLE(planet_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_flat_world
static const lofx_param flat_rows[] = {
    {LOFX_FIELD(ENUM, view), .help = "Whether a 2D game is side-on or top-down. None means 3D",
     .fixed = true, .choices = (const char *const[]){"none", "side", "top", NULL}},
    LOFX_FIXED(FLOAT, pixels_per_meter, 0.001f, 1000,
               "Multiplies the size of everything that is played", 32),
    LOFX_NUMBERS(FLOAT, slant, 0, 1,
                 "Tilts the view, so that heights show from the top, and sprites on the ground "
                 "show from the side",
                 0.6f),
};
static const lofx_param_table flat = LOFX_TABLE(flat_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_environment
static const lofx_param rows[] = {
    LOFX_FIXED(VEC3, up, -LOFX_FAR, LOFX_FAR, "The world's up axis", 0, 1, 0),
    LOFX_NUMBERS(VEC3, wind, -1e6f, 1e6f, "The wind's velocity", 0),
    LOFX_NUMBERS(VEC3, gravity, -1e6f, 1e6f, "The gravity for emitters that have a `world_gravity`",
                 0, -9.81f, 0),
    LOFX_GROUP(planet, planet, "Point gravity, which pulls toward a centre"),
    LOFX_GROUP(light, light,
               "The ambient light. While it is all white, effects use their own light"),
    LOFX_GROUP(sun, sun,
               "The directional light that casts planar shadows and makes highlights on water"),
    LOFX_LIST(lamps, lamp_count, LOFX_MAX_WORLD_LAMPS, lofx_lamp_table,
              "Spotlights and point lights"),
    LOFX_GROUP(floor, level_floor, "An infinite horizontal plane, on which shadows fall"),
    LOFX_LIST(colliders, collider_count, LOFX_MAX_SCENE_COLLIDERS, lofx_collider_table,
              "Planes and spheres that particles collide with"),
    LOFX_GROUP(flat, flat,
               "The settings for a 2D game. In a file, they also set the defaults of `up`, "
               "`gravity` and `floor`"),
};
static const lofx_param_table table = LOFX_TABLE(rows);
#undef LOFX_OWNER

const lofx_param_table *lofx_environment_params(void) { return &table; }

lofx_environment lofx_environment_defaults(void) {
    lofx_environment environment;
    lofx_params_reset(&table, &environment);
    return environment;
}

lofx_environment lofx_environment_flat(lofx_flat_view view, float pixels_per_meter) {
    lofx_environment environment = lofx_environment_defaults();
    environment.flat.view = view;
    environment.flat.pixels_per_meter = pixels_per_meter;
    const float fall = -environment.gravity.y * pixels_per_meter;
    environment.floor.solid = view == LOFX_FLAT_TOP;
    if (view != LOFX_FLAT_NONE) {
        environment.up = view == LOFX_FLAT_TOP ? v3(0, 0, -1) : v3(0, -1, 0);
        environment.gravity = view == LOFX_FLAT_TOP ? v3(0, 0, fall) : v3(0, fall, 0);
    }
    return environment;
}

float lofx_environment_get_meter(const lofx_environment *environment) {
    return environment->flat.view == LOFX_FLAT_NONE ? 1 : environment->flat.pixels_per_meter;
}

static bool is_white(lofx_color color) { return color.r == 1 && color.g == 1 && color.b == 1; }

bool lofx_environment_get_sky(const lofx_environment *environment, lofx_sky_light *sky) {
    *sky = environment->light;
    sky->up = v3_has_direction(sky->up) ? sky->up : environment->up;
    return !is_white(sky->sky) || !is_white(sky->ground);
}
