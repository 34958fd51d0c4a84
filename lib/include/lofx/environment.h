/* The environment: the up axis, wind, gravity, light and ground that all the effects of a scene
   share. */
#ifndef LOFX_ENVIRONMENT_H
#define LOFX_ENVIRONMENT_H

#include <lofx/level.h>
#include <lofx/world.h>

#define LOFX_MAX_SCENE_COLLIDERS 16 /* The most colliders in an environment. */

/* A directional light. */
typedef struct lofx_sun {
    lofx_vec3 direction; /* The direction toward the sun. Zero means that there is no sun. */
    lofx_color color;    /* The colour of its highlights. */
} lofx_sun;

/* An infinite horizontal plane, on which shadows fall. */
typedef struct lofx_floor {
    float height; /* Its height along the up axis. */
    bool solid;   /* Whether particles collide with it. */
} lofx_floor;

/* Point gravity, which pulls each particle toward a centre. */
typedef struct lofx_planet {
    lofx_vec3 center; /* The point to pull toward. */
    bool attracts;    /* Turns point gravity on. */
} lofx_planet;

/* Whether a game is 3D or 2D, and where a 2D game is seen from. */
typedef enum lofx_flat_view {
    LOFX_FLAT_NONE, /* A 3D game. */
    LOFX_FLAT_SIDE, /* A side-on 2D game, such as a platformer. */
    LOFX_FLAT_TOP,  /* A top-down 2D game. */
} lofx_flat_view;

/* The settings for a 2D game, whose world lies in the xy plane. Positions are in pixels, and
   effects are scaled to suit. They are ordered by layers, with no depth test and no fog. See
   docs/flat-worlds.md. */
typedef struct lofx_flat_world {
    lofx_flat_view view;    /* Side-on, top-down, or not 2D at all. */
    float pixels_per_meter; /* Multiplies the size of everything that is played. */
    float slant;            /* From 0 to 1: how much the view is tilted, so that depth shows. */
} lofx_flat_world;

/* The settings that a scene's effects share. docs/parameters.md has every range and default. */
typedef struct lofx_environment {
    lofx_vec3 up;       /* The up axis. It cannot change after the scene is created. */
    lofx_vec3 wind;     /* The wind's velocity. */
    lofx_vec3 gravity;  /* The gravity for emitters that have a `world_gravity`. */
    lofx_planet planet; /* Makes that gravity pull toward a point. */

    /* The ambient light. While it is all white, as by default, effects use their own light. */
    lofx_sky_light light;
    lofx_sun sun;   /* Casts planar shadows, and makes highlights on water. */
    int lamp_count; /* The number of `lamps` in use. */
    lofx_lamp lamps[LOFX_MAX_WORLD_LAMPS]; /* Spotlights and point lights. */

    lofx_floor floor;   /* A ground plane for shadows and, if it is solid, for particles. */
    int collider_count; /* The number of `colliders` in use. */
    /* Planes and spheres for particles to hit. */
    lofx_collider colliders[LOFX_MAX_SCENE_COLLIDERS];
    lofx_ground ground; /* An optional callback for your terrain. Files do not hold it. */
    /* The scene's level, or NULL. Set it only with lofx_scene_set_level(). */
    const lofx_level *level;

    /* The 2D settings. Their view and scale cannot change after the scene is created. */
    lofx_flat_world flat;
} lofx_environment;

/* Returns an environment with y up, no wind, the Earth's gravity, no lights and nothing solid. */
LOFX_API lofx_environment lofx_environment_defaults(void);

/* Returns the parameter table of lofx_environment. */
LOFX_API const lofx_param_table *lofx_environment_params(void);

/* Returns the environment for a 2D game that draws with lofx_camera_pixels(). It sets `flat`, and a
   matching `up` and `gravity`. In a top-down view, the floor is solid. */
LOFX_API lofx_environment lofx_environment_flat(lofx_flat_view view, float pixels_per_meter);

/* Returns the number of world units in a metre: `pixels_per_meter` in 2D, and otherwise 1. */
LOFX_API float lofx_environment_get_meter(const lofx_environment *environment);

/* Writes the ambient light to `sky`, using the scene's up axis if the light has none. Returns false
   if the light is all white, which means that it has not been set. */
LOFX_API bool lofx_environment_get_sky(const lofx_environment *environment, lofx_sky_light *sky);

#endif
