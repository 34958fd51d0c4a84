/* Water: a rectangular height field with ripples, simulated on the CPU. Positions are in world
   space. A call with a position off the water, or with a NaN or infinite number, does nothing. See
   docs/water.md. */
#ifndef LOFX_WATER_H
#define LOFX_WATER_H

#include <lofx/kind.h>

/* A pool of water. */
typedef struct lofx_water lofx_water;

/* What happens to waves at the edge of the water. */
typedef enum lofx_water_edges {
    LOFX_WATER_REFLECT, /* They bounce back, as from a wall. */
    LOFX_WATER_ABSORB,  /* They leave, as if the water continued. */
} lofx_water_edges;

/* The settings of water. docs/parameters.md has every range and default. */
typedef struct lofx_water_desc {
    /* The centre and normal of the calm surface, and the direction of its width. Its length runs
       along cross(across, up). */
    lofx_vec3 center, up, across;
    float width, length; /* Its size along `across`, and perpendicular to that. */
    int resolution;      /* The number of grid points along the longer side. */
    bool flat; /* 2D water, which distorts the screen with no displacement or depth test. */

    /* Motion */
    float wave_speed;       /* How far a ripple travels in a second. */
    float damping;          /* Waves shrink by exp(-damping * seconds). */
    float viscosity;        /* Damps short waves faster than long ones. */
    lofx_water_edges edges; /* Whether waves bounce off the rim or leave. */
    int max_steps;          /* The most steps in one update. Any time left over is dropped. */
    float swell_height, swell_length; /* The size of the ambient waves. */
    /* The dent that a particle makes. The depth is multiplied by the particle's speed. */
    float hit_radius, hit_depth;

    /* Appearance */
    float refraction; /* How far a slope of 1 shifts the image below. Use a quarter of the depth. */
    lofx_color tint;  /* Multiplies the colour of what is under the water. */
    lofx_color murk;  /* Covers what is under the water. Its alpha is the opacity. */
    float reflection; /* How reflective the water is from straight above, from 0 to 1. */
    lofx_color horizon, zenith, sun; /* The reflected sky's colours, and the highlights' colour. */
    lofx_vec3 toward_sun;            /* The direction toward the sun. */
    float shading;                   /* Brightens slopes that face the sun. */
    /* The sun highlight's brightness, and its radius in degrees. */
    float highlights, highlight_size;
    uint32_t layers; /* A camera draws the water if it shares one of these layers. */

    /* The ripple that is made when a scene plays the water */
    float drop_radius, drop_depth; /* Its size, which the play's scale multiplies. */
    float drop_reach;              /* How far above or below the surface the position can be. */

    /* Optional features, which are all off by default */
    float mirror; /* The planar reflection's resolution, as a fraction of the viewport's. */
    float mirror_distance; /* How far away reflected objects seem. More makes them ripple more. */
    lofx_texture *sky;     /* A fisheye image of the sky, reflected when there is no mirror. */
    float depth;           /* The water's depth, if there is no level to measure. */
    float absorption; /* Colours that `deep` lacks are multiplied by exp(-absorption * depth). */
    lofx_color deep;  /* The colour of deep water. */
    /* The caustics' brightness, and how strongly waves focus them. */
    float caustics, caustic_focus;
    /* The foam's opacity, its width at shores, and its lifetime in wakes. */
    float foam, foam_width, foam_life;
    lofx_color foam_color; /* The colour of foam. */
    bool masks_foreground; /* Lets you draw objects above the water before the water. */
    bool ignores_level;    /* Does not take the shore or the depth from the level. */
} lofx_water_desc;

/* The current state of the water's simulation. */
typedef struct lofx_water_stats {
    int columns, rows; /* The number of grid points each way. */
    float step;        /* The fixed time step, in seconds. */
    bool asleep;       /* All ripples have died out, so updates simulate nothing. */
    size_t list_bytes; /* The most `geometry_bytes` that one draw needs in a draw list. */
} lofx_water_stats;

/* The water's surface at one position, from lofx_water_at(). */
typedef struct lofx_water_point {
    /* False outside the water and on obstacles. The other fields then describe calm water. */
    bool wet;
    float height;     /* The surface's height along the up axis, from the world's origin. */
    lofx_vec3 normal; /* The surface's normal. */
} lofx_water_point;

/* Returns the settings for a pool of 8 by 8 metres at the origin, with y up. */
LOFX_API lofx_water_desc lofx_water_defaults(void);

/* Returns the settings for clear 2D water over a rectangle of the screen, for use with
   lofx_camera_pixels(). */
LOFX_API lofx_water_desc lofx_water_flat_defaults(lofx_rect area);

/* Returns the parameter table of lofx_water_desc. */
LOFX_API const lofx_param_table *lofx_water_params(void);

/* Creates water, or returns NULL. A NULL `desc` means the defaults. */
LOFX_API lofx_water *lofx_water_create(lofx_context *ctx, const lofx_water_desc *desc);

/* Frees the water. */
LOFX_API void lofx_water_destroy(lofx_water *water);

/* Returns the current settings. */
LOFX_API const lofx_water_desc *lofx_water_get_desc(const lofx_water *water);

/* Changes any setting except `resolution`. Ripples and obstacles are kept, and move and stretch
   with the water. It does not allocate, and changes nothing if it fails. */
LOFX_API lofx_result lofx_water_set(lofx_water *water, const lofx_water_desc *desc);

/* Adds `offset` to the water's position, for a game that moves its origin. */
LOFX_API void lofx_water_shift(lofx_water *water, lofx_vec3 offset);

/* Advances the ripples by `dt` seconds. */
LOFX_API void lofx_water_update(lofx_water *water, float dt);

/* Appends the water to LOFX_STAGE_WATER, where it refracts everything that was drawn before it.
   Render the list before you draw the same water for a viewport of another size. */
LOFX_API void lofx_water_draw(const lofx_water *water, const lofx_camera *camera,
                              lofx_draw_list *list);

/* Replaces the obstacles that waves bounce off. `mask` is stretched over the water, with its rows
   along the water's width, and any byte that is not 0 is solid. NULL removes all obstacles. */
LOFX_API lofx_result lofx_water_set_obstacles(lofx_water *water, const uint8_t *mask, int width,
                                              int height);

/* Takes the shore and the depth from a level's static geometry, or NULL for none. Keep the level
   alive until you replace it. It is measured again whenever it changes or the water moves. */
LOFX_API void lofx_water_set_level(lofx_water *water, const lofx_level *level);

/* Starts a planar reflection. It writes the camera to draw with to `mirror`, and returns the
   surface that you must draw into before you draw the water for `camera`. The mirror camera is also
   flipped, so triangles keep their usual winding. It returns NULL if no reflection is needed: the
   `mirror` setting is 0, the quality is at its lowest, or the top of the water is out of view. */
LOFX_API const lofx_texture *lofx_water_begin_reflection(lofx_water *water, lofx_caps caps,
                                                         const lofx_camera *camera,
                                                         lofx_camera *mirror);

/* Makes a ripple, as if something fell in. It pushes the surface down by about `depth`, and raises
   it around the dent. */
LOFX_API void lofx_water_drop(lofx_water *water, lofx_vec3 position, float radius, float depth);

/* Makes a wake behind a boat or a swimmer that has moved from `from` to `to`. `draft` is how far it
   reaches below the surface. Call it in each frame. */
LOFX_API void lofx_water_swim(lofx_water *water, lofx_vec3 from, lofx_vec3 to, float radius,
                              float draft);

/* Returns the surface's height and normal above or below `position`, including ripples and swell.
   Use it to float objects. */
LOFX_API lofx_water_point lofx_water_at(const lofx_water *water, lofx_vec3 position);

/* Returns a ground callback that makes particles land on the water. The water must outlive the
   world that uses it. The callback only ever raises heights, so your own callback can fill in a
   query and then call it. */
LOFX_API lofx_ground lofx_water_get_ground(lofx_water *water);

/* If `event` is a particle hitting this water, it makes a ripple there and returns true. */
LOFX_API bool lofx_water_hit(lofx_water *water, const lofx_event *event);

/* Returns the grid's size, the time step, and whether the water is asleep. */
LOFX_API lofx_water_stats lofx_water_get_stats(const lofx_water *water);

/* Returns the kind "water", whose object in a scene is a lofx_water. Playing it makes a ripple. */
LOFX_API const lofx_kind *lofx_water_kind(void);

#endif
