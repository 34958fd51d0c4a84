/* Faked shadows of falling snow, which scurry over the ground toward the middle of each lamp's
   pool of light. They have no link to real flakes. */
#ifndef LOFX_SNOW_SHADOWS_H
#define LOFX_SNOW_SHADOWS_H

#include <lofx/kind.h>

typedef struct lofx_snow_shadows lofx_snow_shadows;

typedef enum lofx_snow_shadows_method {
    LOFX_SNOW_SHADOWS_SPRITES, /* a quad for each shadow */
    LOFX_SNOW_SHADOWS_BUFFER,  /* a small screen-space buffer; sprites if there are no targets */
    LOFX_SNOW_SHADOWS_BAKED,   /* a looping texture, whose cost does not depend on the count */
} lofx_snow_shadows_method;

/* Sizes and distances in the cone are fractions of its radius, so they suit any lamp. */
typedef struct lofx_snow_shadows_desc {
    lofx_snow_shadows_method method;
    int count; /* the most shadows under one lamp */
    int max_lamps;
    lofx_range lifetime;
    lofx_range start; /* how far out they are born */
    float center;     /* the radius of the area in which they end */
    float wander, surge;
    int turns;
    lofx_range radius;
    float growth;
    lofx_range opacity;
    float drift; /* seconds of wind by which the centre area moves */

    float buffer_scale;
    int baked_size, baked_frames;

    lofx_vec3 up;
    float ground_height; /* along the up axis, when `ground` has no query */
    float lift;          /* how far above the ground they are drawn */
    lofx_ground ground;
    uint32_t seed, layers;

    /* The ambient light on the ground, which shadows leave. Its colours may exceed 1, as a lamp's
       do, and an `up` of zero is the one above. */
    lofx_sky_light light;

    /* These count only with a level, and mean what they do in <lofx/lamps.h>. */
    float range, clearance;
    int max_vertices;
} lofx_snow_shadows_desc;

typedef struct lofx_snow_shadow {
    lofx_vec3 position; /* on the ground */
    float radius;       /* as a fraction of the cone's */
    float opacity;      /* the part of the lamp's light that its middle takes away */
    float age;          /* the fraction of its life gone; 1 while it waits to be born again */
} lofx_snow_shadow;

LOFX_API lofx_snow_shadows_desc lofx_snow_shadows_defaults(void);
LOFX_API const lofx_param_table *lofx_snow_shadows_params(void);

/* A NULL `desc` means the defaults. There are no lamps at first. */
LOFX_API lofx_snow_shadows *lofx_snow_shadows_create(lofx_context *ctx,
                                                     const lofx_snow_shadows_desc *desc);
LOFX_API void lofx_snow_shadows_destroy(lofx_snow_shadows *shadows);

LOFX_API const lofx_snow_shadows_desc *lofx_snow_shadows_get_desc(const lofx_snow_shadows *shadows);

/* Changes any parameter but `method`, `baked_size`, `baked_frames` and the `max_` ones, and keeps
   the lamps, wind and time. It allocates nothing, and a refusal changes nothing. With the baked
   method, a change to the shadows' motion or looks paints every frame again. */
LOFX_API lofx_result lofx_snow_shadows_set(lofx_snow_shadows *shadows,
                                           const lofx_snow_shadows_desc *desc);

/* Adds `offset` to the lamps and the ground, for a game that moves its origin. */
LOFX_API void lofx_snow_shadows_shift(lofx_snow_shadows *shadows, lofx_vec3 offset);

/* Replaces the lamps, and the description's `light`; a NULL `sky` is black. A lamp's shadows go
   with its index. Call it each frame if need be: only lamps that moved query the ground. */
LOFX_API lofx_result lofx_snow_shadows_set_light(lofx_snow_shadows *shadows,
                                                 const lofx_sky_light *sky, const lofx_lamp *lamps,
                                                 int count);

/* Shadows then fall on the level's surfaces, and on the ground only if it has a callback. The level
   must last until it is replaced; NULL is none. The first one allocates. */
LOFX_API lofx_result lofx_snow_shadows_set_level(lofx_snow_shadows *shadows,
                                                 const lofx_level *level);

/* Queries the ground again, under every lamp. */
LOFX_API void lofx_snow_shadows_ground_changed(lofx_snow_shadows *shadows);

/* The air's velocity. The shadows follow a change over about a second. */
LOFX_API void lofx_snow_shadows_set_wind(lofx_snow_shadows *shadows, lofx_vec3 wind);

LOFX_API void lofx_snow_shadows_update(lofx_snow_shadows *shadows, float dt);

/* Appends to the ground stage, so call it after the opaque geometry. The buffer method also
   appends to the prepare stage. With a level, it first follows any change in that, and so may call
   the game's ground and caster. */
LOFX_API void lofx_snow_shadows_draw(const lofx_snow_shadows *shadows, const lofx_camera *camera,
                                     lofx_draw_list *list);

/* For tools and tests: writes up to `room` of a lamp's shadows, each always in the same place in
   the array, and returns how many. Those that the quality leaves out have no radius. */
LOFX_API int lofx_snow_shadows_inspect(const lofx_snow_shadows *shadows, int lamp,
                                       lofx_snow_shadow *out, int room);

/* For tools: `count` points, 2 at least, along the whole spline of the shadow in that place of the
   array, or round the centre area. False if there is no such lamp or shadow. */
LOFX_API bool lofx_snow_shadows_trace(const lofx_snow_shadows *shadows, int lamp, int slot,
                                      lofx_vec3 *points, int count);
LOFX_API bool lofx_snow_shadows_trace_center(const lofx_snow_shadows *shadows, int lamp,
                                             lofx_vec3 *points, int count);

/* "snow_shadows", for scenes. Its object is a lofx_snow_shadows, under the scene's lamps. */
LOFX_API const lofx_kind *lofx_snow_shadows_kind(void);

#endif
