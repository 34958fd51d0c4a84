/* Snow shadows: fake shadows of falling snowflakes, which scurry over the ground under each lamp.
   They are not linked to any real particles. See docs/snow-shadows.md. */
#ifndef LOFX_SNOW_SHADOWS_H
#define LOFX_SNOW_SHADOWS_H

#include <lofx/kind.h>

/* The effect that draws snow shadows under a set of lamps. */
typedef struct lofx_snow_shadows lofx_snow_shadows;

/* How snow shadows are drawn. */
typedef enum lofx_snow_shadows_method {
    LOFX_SNOW_SHADOWS_SPRITES, /* One quad for each shadow. */
    LOFX_SNOW_SHADOWS_BUFFER,  /* A small render target, or sprites if the renderer has none. */
    LOFX_SNOW_SHADOWS_BAKED,   /* A looping texture, whose cost does not depend on `count`. */
} lofx_snow_shadows_method;

/* The settings of snow shadows. Sizes and distances inside the light are fractions of the cone's
   radius, so they suit any lamp. */
typedef struct lofx_snow_shadows_desc {
    lofx_snow_shadows_method method; /* How the shadows are drawn. */
    int count;                       /* The most shadows under one lamp. */
    int max_lamps;                   /* The most lamps. */
    lofx_range lifetime;             /* The seconds that a shadow lasts. */
    lofx_range start;                /* How far from the centre a shadow appears. */
    float center;                    /* The radius of the area that shadows run toward. */
    float wander, surge;             /* How far a shadow strays sideways, and ahead or behind. */
    int turns;                       /* The number of segments in a shadow's path. */
    lofx_range radius;               /* A shadow's initial radius. */
    float growth;                    /* Its final radius divided by its initial radius. */
    lofx_range opacity;              /* The largest fraction of the lamp's light that it blocks. */
    float drift; /* Wind moves the centre area by this many seconds of travel. */

    float buffer_scale;           /* The render target's size, as a fraction of the viewport's. */
    int baked_size, baked_frames; /* The baked loop's width in texels, and its frames. */

    lofx_vec3 up;          /* The world's up axis. */
    float ground_height;   /* The ground's height along `up`, if there is no callback. */
    float lift;            /* How far above the ground the shadows are drawn. */
    lofx_ground ground;    /* An optional callback for your terrain. */
    uint32_t seed, layers; /* The random seed, and the layers that the shadows are on. */

    /* The ambient light on the ground, which shadows do not block. Its colours can exceed 1, like a
       lamp's. If its `up` is zero, the `up` above is used. */
    lofx_sky_light light;

    float range, clearance; /* Used only with a level. See lofx_lamps_desc. */
    int max_vertices;       /* With a level, the most vertices under one lamp. */
} lofx_snow_shadows_desc;

/* The current state of one shadow, from lofx_snow_shadows_inspect(). */
typedef struct lofx_snow_shadow {
    lofx_vec3 position; /* Its position on the ground. */
    float radius;       /* Its radius, as a fraction of the cone's. */
    float opacity;      /* The fraction of the lamp's light that its centre blocks. */
    /* The fraction of its lifetime that has passed. It is 1 while it waits to respawn. */
    float age;
} lofx_snow_shadow;

/* Returns the default settings. */
LOFX_API lofx_snow_shadows_desc lofx_snow_shadows_defaults(void);

/* Returns the parameter table of lofx_snow_shadows_desc. */
LOFX_API const lofx_param_table *lofx_snow_shadows_params(void);

/* Creates the effect, or returns NULL. A NULL `desc` means the defaults. It has no lamps until you
   call lofx_snow_shadows_set_light(). */
LOFX_API lofx_snow_shadows *lofx_snow_shadows_create(lofx_context *ctx,
                                                     const lofx_snow_shadows_desc *desc);

/* Frees the effect. */
LOFX_API void lofx_snow_shadows_destroy(lofx_snow_shadows *shadows);

/* Returns the current settings. */
LOFX_API const lofx_snow_shadows_desc *lofx_snow_shadows_get_desc(const lofx_snow_shadows *shadows);

/* Changes any setting except `method`, `baked_size`, `baked_frames` and those that begin with
   `max_`. It keeps the lamps, wind and time, does not allocate, and changes nothing if it fails.
   With the baked method, a change to the shadows' motion or look bakes every frame again. */
LOFX_API lofx_result lofx_snow_shadows_set(lofx_snow_shadows *shadows,
                                           const lofx_snow_shadows_desc *desc);

/* Adds `offset` to the lamps and the ground, for a game that moves its origin. */
LOFX_API void lofx_snow_shadows_shift(lofx_snow_shadows *shadows, lofx_vec3 offset);

/* Replaces the lamps and the ambient `light`. A NULL `sky` is black. Each lamp's shadows are tied
   to its index. You can call it in every frame, because only lamps that have moved query the
   ground. */
LOFX_API lofx_result lofx_snow_shadows_set_light(lofx_snow_shadows *shadows,
                                                 const lofx_sky_light *sky, const lofx_lamp *lamps,
                                                 int count);

/* Makes the shadows fall on a level, or NULL for none. They then fall on the ground only if it has
   a callback. Keep the level alive until you replace it. The first call with a level allocates. */
LOFX_API lofx_result lofx_snow_shadows_set_level(lofx_snow_shadows *shadows,
                                                 const lofx_level *level);

/* Queries the ground again under every lamp. Call it when your terrain has changed. */
LOFX_API void lofx_snow_shadows_ground_changed(lofx_snow_shadows *shadows);

/* Sets the wind's velocity. The shadows take about a second to follow a change. */
LOFX_API void lofx_snow_shadows_set_wind(lofx_snow_shadows *shadows, lofx_vec3 wind);

/* Advances the shadows by `dt` seconds. */
LOFX_API void lofx_snow_shadows_update(lofx_snow_shadows *shadows, float dt);

/* Appends the shadows to the ground stage, so call it after your opaque geometry. The buffer method
   also uses the prepare stage. With a level, it first picks up any changes in that, so it may call
   your ground callback and your caster. */
LOFX_API void lofx_snow_shadows_draw(const lofx_snow_shadows *shadows, const lofx_camera *camera,
                                     lofx_draw_list *list);

/* For tools and tests: writes up to `room` of a lamp's shadows to `out`, and returns how many. Each
   shadow keeps its index. Those that the quality setting removes have a radius of 0. */
LOFX_API int lofx_snow_shadows_inspect(const lofx_snow_shadows *shadows, int lamp,
                                       lofx_snow_shadow *out, int room);

/* For tools: writes `count` points (at least 2) along the whole path of the shadow with index
   `slot`. Returns false if there is no such lamp or shadow. */
LOFX_API bool lofx_snow_shadows_trace(const lofx_snow_shadows *shadows, int lamp, int slot,
                                      lofx_vec3 *points, int count);

/* For tools: writes `count` points (at least 2) around a lamp's centre area. Returns false if there
   is no such lamp. */
LOFX_API bool lofx_snow_shadows_trace_center(const lofx_snow_shadows *shadows, int lamp,
                                             lofx_vec3 *points, int count);

/* Returns the kind "snow_shadows", whose object in a scene is a lofx_snow_shadows. It uses the
   scene's lamps. */
LOFX_API const lofx_kind *lofx_snow_shadows_kind(void);

#endif
