/* The light of lamps, for a game that has none of its own: the pool on the level's surfaces, the
   cone in the air, and the halo round the bulb. Also flashes, which light a place for a moment. */
#ifndef LOFX_LAMPS_H
#define LOFX_LAMPS_H

#include <lofx/kind.h>

typedef struct lofx_lamps lofx_lamps;

/* A bulb that shines all round, and fades. */
typedef struct lofx_lamp_flash {
    lofx_color color; /* it may exceed 1 */
    float reach;      /* as a lamp's */
    float seconds;
    float height; /* of the bulb above the place where it is played */
    bool shadows; /* triangles and bodies block it, which makes it far dearer to start */
} lofx_lamp_flash;

/* docs/parameters.md has every range and default. */
typedef struct lofx_lamps_desc {
    float pool, cone, halo; /* the strength of each; 0 leaves it out */
    float halo_size;        /* its radius, over the lamp's reach */
    float range;            /* where the light ends, over the lamp's reach */
    float clearance;        /* what is this near a bulb casts no shadow */

    /* A pool multiplies the picture, and so must know what light the game has drawn it in. An `up`
       of zero is the one below. */
    lofx_sky_light light;
    int passes;        /* each can double the picture's brightness; any more light is added */
    lofx_color albedo; /* of a typical surface, for the light that is added */

    lofx_lamp_flash flash;

    int max_lamps, max_flashes;
    int max_vertices; /* in one pool */

    /* The ground. With a level, only the callback counts. */
    lofx_vec3 up;
    float ground_height; /* along the up axis, when `ground` has no query */
    float lift;          /* how far above a surface that was found by rays the pool is drawn */
    lofx_ground ground;
    uint32_t layers;
} lofx_lamps_desc;

LOFX_API lofx_lamps_desc lofx_lamps_defaults(void);
LOFX_API const lofx_param_table *lofx_lamps_params(void);

/* A NULL `desc` means the defaults. There are no lamps at first. */
LOFX_API lofx_lamps *lofx_lamps_create(lofx_context *ctx, const lofx_lamps_desc *desc);
LOFX_API void lofx_lamps_destroy(lofx_lamps *lamps);

LOFX_API const lofx_lamps_desc *lofx_lamps_get_desc(const lofx_lamps *lamps);

/* Changes any parameter but the three that begin with `max_`. A refusal changes nothing. */
LOFX_API lofx_result lofx_lamps_set(lofx_lamps *lamps, const lofx_lamps_desc *desc);

/* Replaces the lamps, and the description's `light` unless `sky` is NULL. Call it each frame if
   need be: only a lamp that has moved looks at the level again. */
LOFX_API lofx_result lofx_lamps_set_light(lofx_lamps *lamps, const lofx_sky_light *sky,
                                          const lofx_lamp *bulbs, int count);

/* The level must last until it is replaced; NULL is none. The first one allocates. */
LOFX_API lofx_result lofx_lamps_set_level(lofx_lamps *lamps, const lofx_level *level);

/* Has every ray cast again. Call it when the ground callback or the level's caster has new answers.
 */
LOFX_API void lofx_lamps_ground_changed(lofx_lamps *lamps);

/* Starts the description's flash, with the play's position, orientation, scale, tint and time
   scale. If max_flashes are alight, it replaces the one nearest its end. */
LOFX_API void lofx_lamps_flash(lofx_lamps *lamps, const lofx_play_desc *how);

/* The share of a lamp's light that its flicker leaves now, for a game to draw its bulb by. It is 0
   if there is no such lamp. */
LOFX_API float lofx_lamps_get_brightness(const lofx_lamps *lamps, int lamp);

/* Adds `offset` to the lamps, flashes and ground, for a game that moves its origin. */
LOFX_API void lofx_lamps_shift(lofx_lamps *lamps, lofx_vec3 offset);

LOFX_API void lofx_lamps_update(lofx_lamps *lamps, float dt);

/* Appends the pools to the ground stage, and the cones and halos to the transparent stage. It
   first traces the pools that have changed, and so may call the game's ground and caster. */
LOFX_API void lofx_lamps_draw(const lofx_lamps *lamps, const lofx_camera *camera,
                              lofx_draw_list *list);

/* "lamps", for scenes. Its object is a lofx_lamps, with the scene's lamps and level. Playing it
   starts a flash. */
LOFX_API const lofx_kind *lofx_lamps_kind(void);

#endif
