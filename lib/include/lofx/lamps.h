/* Spotlights and point lights, for a game with no dynamic lighting of its own. Each lamp has a pool
   of light on the level, a cone in the air, and a halo around its bulb. There are also short
   flashes of light. See docs/lamps.md. */
#ifndef LOFX_LAMPS_H
#define LOFX_LAMPS_H

#include <lofx/kind.h>

/* The effect that draws a set of lamps and flashes. */
typedef struct lofx_lamps lofx_lamps;

/* A point light that fades out, for an explosion or a muzzle flash. */
typedef struct lofx_lamp_flash {
    lofx_color color; /* Its initial colour, which can exceed 1. */
    float reach;      /* The distance at which its light has fallen to half. */
    float seconds;    /* How long it takes to fade out. */
    float height;     /* Its height above the position where it is played. */
    bool shadows;     /* Makes the level block it. That makes it far slower to start. */
} lofx_lamp_flash;

/* The settings for drawing lamps. docs/parameters.md has every range and default. */
typedef struct lofx_lamps_desc {
    float pool, cone, halo; /* The strength of each part. 0 turns that part off. */
    float halo_size;        /* The halo's radius, as a multiple of the lamp's reach. */
    float range;            /* Where the light ends, as a multiple of the lamp's reach. */
    float clearance;        /* Geometry this close to a bulb casts no shadow. */

    /* The ambient light that you draw your level with. A pool brightens the screen relative to it.
       If its `up` is zero, the `up` below is used. */
    lofx_sky_light light;
    /* The most blend passes. Each can double the brightness, and any further light is drawn
       additively. */
    int passes;
    lofx_color albedo; /* A typical surface colour, for the light that is drawn additively. */

    lofx_lamp_flash flash; /* The flash that playing the effect starts. */

    int max_lamps, max_flashes; /* The most lamps, and the most flashes at once. */
    int max_vertices;           /* The most vertices in one pool. */

    lofx_vec3 up;        /* The world's up axis. */
    float ground_height; /* The ground's height along `up`, if there is no level or callback. */
    float lift;          /* How far a pool is raised above a surface that was found by ray casts. */
    lofx_ground ground;  /* An optional callback for your terrain. It is also used with a level. */
    uint32_t layers;     /* A camera draws the lamps if it shares one of these layers. */
} lofx_lamps_desc;

/* Returns the default settings. */
LOFX_API lofx_lamps_desc lofx_lamps_defaults(void);

/* Returns the parameter table of lofx_lamps_desc. */
LOFX_API const lofx_param_table *lofx_lamps_params(void);

/* Creates the effect, or returns NULL. A NULL `desc` means the defaults. It has no lamps until you
   call lofx_lamps_set_light(). */
LOFX_API lofx_lamps *lofx_lamps_create(lofx_context *ctx, const lofx_lamps_desc *desc);

/* Frees the effect. */
LOFX_API void lofx_lamps_destroy(lofx_lamps *lamps);

/* Returns the current settings. */
LOFX_API const lofx_lamps_desc *lofx_lamps_get_desc(const lofx_lamps *lamps);

/* Changes any setting except the three that begin with `max_`. It changes nothing if it fails. */
LOFX_API lofx_result lofx_lamps_set(lofx_lamps *lamps, const lofx_lamps_desc *desc);

/* Replaces the lamps, and also the ambient `light` unless `sky` is NULL. You can call it in every
   frame, because only lamps that have moved are traced again. */
LOFX_API lofx_result lofx_lamps_set_light(lofx_lamps *lamps, const lofx_sky_light *sky,
                                          const lofx_lamp *bulbs, int count);

/* Sets the level that the lamps light, or NULL for none. Keep it alive until you replace it. The
   first call with a level allocates. */
LOFX_API lofx_result lofx_lamps_set_level(lofx_lamps *lamps, const lofx_level *level);

/* Makes every lamp cast its rays again. Call it when the geometry behind your ground callback or
   the level's caster has changed. */
LOFX_API void lofx_lamps_ground_changed(lofx_lamps *lamps);

/* Starts a flash, with the position, orientation, scale, tint and time scale in `how`. If
   `max_flashes` are already lit, it replaces the one that is closest to ending. */
LOFX_API void lofx_lamps_flash(lofx_lamps *lamps, const lofx_play_desc *how);

/* Returns a flickering lamp's current brightness, from 0 to 1, so that you can draw its bulb to
   match. It returns 0 if there is no lamp with that index. */
LOFX_API float lofx_lamps_get_brightness(const lofx_lamps *lamps, int lamp);

/* Adds `offset` to the lamps, flashes and ground, for a game that moves its origin. */
LOFX_API void lofx_lamps_shift(lofx_lamps *lamps, lofx_vec3 offset);

/* Advances the flicker and the flashes by `dt` seconds. */
LOFX_API void lofx_lamps_update(lofx_lamps *lamps, float dt);

/* Appends the pools to the ground stage, and the cones and halos to the transparent stage. It first
   traces any pools that have changed, so it may call your ground callback and your caster. */
LOFX_API void lofx_lamps_draw(const lofx_lamps *lamps, const lofx_camera *camera,
                              lofx_draw_list *list);

/* Returns the kind "lamps", whose object in a scene is a lofx_lamps. It uses the scene's lamps and
   level, and playing it starts a flash. */
LOFX_API const lofx_kind *lofx_lamps_kind(void);

#endif
