/* Water that ripples: a rectangle of heights, simulated on the CPU. Positions are in the world.
   Calls with numbers that are not finite, or with places off the water, do nothing. */
#ifndef LOFX_WATER_H
#define LOFX_WATER_H

#include <lofx/kind.h>

typedef struct lofx_water lofx_water;

typedef enum lofx_water_edges {
    LOFX_WATER_REFLECT, /* walls */
    LOFX_WATER_ABSORB,  /* waves leave, as if the water went on */
} lofx_water_edges;

/* docs/parameters.md has every range and default. */
typedef struct lofx_water_desc {
    /* Where it lies. Its width runs along `across`, and its length along cross(across, up). */
    lofx_vec3 center, up, across;
    float width, length;
    int resolution; /* points along the longer side */
    bool flat;      /* 2D: ripples the picture in place, with no displacement or depth test */

    /* How it moves */
    float wave_speed;
    float damping;   /* waves shrink by exp(-damping * seconds) */
    float viscosity; /* damps short waves sooner than long ones */
    lofx_water_edges edges;
    int max_steps; /* in one update; time beyond them is dropped */
    float swell_height, swell_length;
    float hit_radius, hit_depth; /* of a particle's dent; the depth is for each unit of speed */

    /* How it looks */
    float refraction; /* how far a slope of 1 shifts what is below: a quarter of the depth */
    lofx_color tint;  /* multiplies what is below */
    lofx_color murk;  /* covers what is below, by its alpha */
    float reflection; /* the share of sky seen from straight above */
    lofx_color horizon, zenith, sun;
    lofx_vec3 toward_sun;
    float shading; /* brightens slopes that face the sun */
    float highlights, highlight_size;
    uint32_t layers;

    /* The drop that a scene makes when it plays the water, times the play's scale */
    float drop_radius, drop_depth;
    float drop_reach; /* how far above or below the surface it may be played */

    /* How it sits in its level. Each of these parts is off at first. */
    float mirror;          /* the reflection's size, as a share of the viewport's sides */
    float mirror_distance; /* how far off reflected things seem, and so how much they ripple */
    lofx_texture *sky;     /* reflected when there is no mirror: a fisheye view straight up */
    float depth;           /* where there is no level to measure */
    float absorption;      /* exp(-absorption * depth) is left of the colours that `deep` lacks */
    lofx_color deep;
    float caustics, caustic_focus;
    float foam, foam_width, foam_life;
    lofx_color foam_color;
    bool masks_foreground; /* the game may draw what is above the water before it */
    bool ignores_level;
} lofx_water_desc;

typedef struct lofx_water_stats {
    int columns, rows; /* of points */
    float step;        /* the fixed internal step, in seconds */
    bool asleep;       /* every ripple has died, so updates simulate nothing */
    size_t list_bytes; /* the most of a list's geometry_bytes that one draw takes */
} lofx_water_stats;

typedef struct lofx_water_point {
    bool wet;     /* false off the water and on obstacles, where the rest is that of calm water */
    float height; /* of the surface, along the up axis from the world's origin */
    lofx_vec3 normal;
} lofx_water_point;

/* A pool of 8 by 8 metres at the origin, with y up. */
LOFX_API lofx_water_desc lofx_water_defaults(void);

/* Clear, flat water over this part of a 2D picture, for lofx_camera_pixels(). */
LOFX_API lofx_water_desc lofx_water_flat_defaults(lofx_rect area);

LOFX_API const lofx_param_table *lofx_water_params(void);

/* A NULL `desc` means the defaults. */
LOFX_API lofx_water *lofx_water_create(lofx_context *ctx, const lofx_water_desc *desc);
LOFX_API void lofx_water_destroy(lofx_water *water);

LOFX_API const lofx_water_desc *lofx_water_get_desc(const lofx_water *water);

/* Changes any parameter but `resolution`, and keeps the ripples and obstacles, which move and
   stretch with the water. It allocates nothing, and a refusal changes nothing. */
LOFX_API lofx_result lofx_water_set(lofx_water *water, const lofx_water_desc *desc);

/* Adds `offset` to its position, for a game that moves its origin. */
LOFX_API void lofx_water_shift(lofx_water *water, lofx_vec3 offset);

LOFX_API void lofx_water_update(lofx_water *water, float dt);

/* Appends to LOFX_STAGE_WATER, which refracts all that is drawn before it. Render the list before
   drawing this water for a viewport of another size. */
LOFX_API void lofx_water_draw(const lofx_water *water, const lofx_camera *camera,
                              lofx_draw_list *list);

/* Replaces the obstacles. `mask` is stretched over the water, with rows that run along its width;
   a byte that is not 0 is solid. NULL removes them all. */
LOFX_API lofx_result lofx_water_set_obstacles(lofx_water *water, const uint8_t *mask, int width,
                                              int height);

/* Takes the shore and the depth from the fixed parts of `level`, which may be NULL, and must last
   until it is replaced. It is measured again when it changes, or when the water moves. */
LOFX_API void lofx_water_set_level(lofx_water *water, const lofx_level *level);

/* Writes the camera that sees what the water reflects, and returns the surface that the game must
   fill with that picture before it draws the water for `camera`. The mirror is also flipped, so its
   triangles wind as usual. NULL if there is nothing to reflect: `mirror` is 0, the quality is at
   its lowest, or the water's top is out of sight. */
LOFX_API const lofx_texture *lofx_water_begin_reflection(lofx_water *water, lofx_caps caps,
                                                         const lofx_camera *camera,
                                                         lofx_camera *mirror);

/* Dents the surface by about `depth`, and heaps that water round the dent. */
LOFX_API void lofx_water_drop(lofx_water *water, lofx_vec3 position, float radius, float depth);

/* Moves a floating body that reaches `draft` below the surface. Call it each frame. */
LOFX_API void lofx_water_swim(lofx_water *water, lofx_vec3 from, lofx_vec3 to, float radius,
                              float draft);

/* The surface above or below `position`, with ripples and swell. */
LOFX_API lofx_water_point lofx_water_at(const lofx_water *water, lofx_vec3 position);

/* The surface as a world's ground, which the water must outlive. It only raises the heights in a
   query, so a game's own ground can fill them first and then call it. */
LOFX_API lofx_ground lofx_water_get_ground(lofx_water *water);

/* If `event` is a particle hitting this water, ripples it there and returns true. */
LOFX_API bool lofx_water_hit(lofx_water *water, const lofx_event *event);

LOFX_API lofx_water_stats lofx_water_get_stats(const lofx_water *water);

/* "water", for scenes. Its object is a lofx_water, and playing it makes a drop. */
LOFX_API const lofx_kind *lofx_water_kind(void);

#endif
