/* What all the effects of a scene share. */
#ifndef LOFX_ENVIRONMENT_H
#define LOFX_ENVIRONMENT_H

#include <lofx/level.h>
#include <lofx/world.h>

#define LOFX_MAX_SCENE_COLLIDERS 16

/* A light so far away that only its direction matters. */
typedef struct lofx_sun {
    lofx_vec3 direction; /* toward it; zero means that there is no sun */
    lofx_color color;
} lofx_sun;

/* A level plane across `up`. Shadows fall on it. */
typedef struct lofx_floor {
    float height;
    bool solid; /* particles collide with it */
} lofx_floor;

/* Turns gravity toward a point, from wherever each particle is. */
typedef struct lofx_planet {
    lofx_vec3 center;
    bool attracts;
} lofx_planet;

typedef enum lofx_flat_view {
    LOFX_FLAT_NONE, /* a 3D world */
    LOFX_FLAT_SIDE,
    LOFX_FLAT_TOP,
} lofx_flat_view;

/* A 2D game's world, which lies in the xy plane. Places are in its pixels, and what is played is
   scaled to suit. Its effects are ordered by layers, with no depth test and no fog. */
typedef struct lofx_flat_world {
    lofx_flat_view view;
    float pixels_per_meter;
    float slant; /* from 0 to 1: how much shows of what lies along the line of sight */
} lofx_flat_world;

/* docs/parameters.md has every range and default. */
typedef struct lofx_environment {
    lofx_vec3 up; /* fixed once the scene is made */
    lofx_vec3 wind;
    lofx_vec3 gravity; /* for emitters that opt in */
    lofx_planet planet;

    /* While the sky is white all over, as at first, effects keep their own light. */
    lofx_sky_light light;
    lofx_sun sun;
    int lamp_count;
    lofx_lamp lamps[LOFX_MAX_WORLD_LAMPS];

    lofx_floor floor;
    int collider_count;
    lofx_collider colliders[LOFX_MAX_SCENE_COLLIDERS];
    lofx_ground ground;      /* optional: the game's terrain, which no file holds */
    const lofx_level *level; /* NULL, or the scene's own: only lofx_scene_set_level() sets it */

    lofx_flat_world flat; /* its view and scale are fixed once the scene is made */
} lofx_environment;

/* y up, still air, the Earth's gravity, no light, and nothing solid. */
LOFX_API lofx_environment lofx_environment_defaults(void);
LOFX_API const lofx_param_table *lofx_environment_params(void);

/* The defaults for a 2D game that draws with lofx_camera_pixels(): `flat`, and an `up` and a
   `gravity` to suit it. From the top, the floor is solid. */
LOFX_API lofx_environment lofx_environment_flat(lofx_flat_view view, float pixels_per_meter);

/* The world's units in a metre: `pixels_per_meter` if it is flat, and otherwise 1. */
LOFX_API float lofx_environment_get_meter(const lofx_environment *environment);

/* Writes its `light`, with the scene's up if that has none. False while it is white all over. */
LOFX_API bool lofx_environment_get_sky(const lofx_environment *environment, lofx_sky_light *sky);

#endif
