/* Marks (decals): skid marks, footprints and splats that stay on a surface and fade out. They are
   kept in a ring buffer of fixed size, where the newest replaces the oldest. See docs/marks.md. */
#ifndef LOFX_MARKS_H
#define LOFX_MARKS_H

#include <lofx/kind.h>

/* A ring buffer of decals that share one lifetime, blend mode and texture. */
typedef struct lofx_marks lofx_marks;

/* How decals are blended with the ground. */
typedef enum lofx_marks_blend {
    LOFX_MARKS_STAIN, /* Multiplies the ground, which keeps its lighting and detail. */
    LOFX_MARKS_PAINT, /* Covers the ground. */
} lofx_marks_blend;

/* The images in the built-in texture, for `shape`. */
enum {
    LOFX_MARK_TREAD,     /* A tyre tread. */
    LOFX_MARK_FOOTPRINT, /* A right footprint. A negative width makes it a left one. */
    LOFX_MARK_SPLAT,     /* A splat of paint or blood. */
    LOFX_MARK_BLOT,      /* A soft blot, such as a scorch mark. */
};

/* The settings of a set of decals. */
typedef struct lofx_marks_desc {
    int capacity;           /* The most decals and trail segments at once. */
    float lifetime, fade;   /* A decal fades out over the last `fade` seconds of its lifetime. */
    lofx_marks_blend blend; /* Whether decals darken the ground or cover it. */
    float depth_bias;       /* Prevents z-fighting. Raise it for rough ground. */
    float max_gap;          /* If a trail jumps farther than this, a new one starts. */
    int shapes;             /* The number of images side by side in `texture`. */
    lofx_texture *texture;  /* A texture atlas of shapes. NULL uses the built-in one. */
    lofx_vec3 up;           /* The world's up axis. Decals on walls point this way. */

    /* The decal that is left when a scene plays the effect */
    int shape;        /* The index of its image. */
    lofx_range size;  /* Its width and length, which the play's scale multiplies. */
    lofx_color color; /* Its colour, which the play's tint multiplies. */
    float turn;       /* It is rotated by a random angle of up to this many degrees either way. */
    uint32_t seed;    /* The seed for its random size and angle. */

    /* If this is above 0, playing starts a trail, which lofx_scene_move() extends. It is the most
       trails at once. */
    int trails;
    /* How far below its position a trail looks for ground. With 0, it is drawn at the position
       itself. */
    float reach;

    float step;         /* On a level, the highest step that a narrow trail climbs. */
    bool ignores_level; /* Keeps each decal a flat quad, as if there were no level. */
    /* New trails stretch the middle row of their image, instead of repeating the image. */
    bool streaks;
} lofx_marks_desc;

/* One decal, or the next point of a trail. */
typedef struct lofx_mark {
    lofx_vec3 position, normal; /* The point on the surface, and the surface's normal. */
    /* The direction of the image's top. Zero means -z on a floor, and up on a wall. Trails ignore
       it. */
    lofx_vec3 forward;
    float width;      /* A negative width mirrors the image, for example for a left foot. */
    float length;     /* A trail repeats its image at this interval. */
    lofx_color color; /* Multiplies the image. Its alpha is the decal's opacity. */
    int shape;        /* The index of its image in the texture. */
} lofx_mark;

/* The state of one trail, such as a wheel's skid mark. You own it, but do not need to read its
   fields. Start it at zero, and zero it again to end the trail. */
typedef struct lofx_trail {
    bool down;              /* Whether the trail has started. */
    lofx_vec3 wheel;        /* The position that it was last extended to. */
    lofx_vec3 center, side; /* The edge that the newest segment starts from. */
    lofx_color color;       /* The colour at that edge. */
    double time;            /* When that edge was laid, in seconds. */
    uint64_t piece;         /* Identifies the segment that is still growing, or is 0. */
    double shifted[3];      /* The sum of the origin shifts that its positions include. */
    lofx_vec3 normal;       /* The surface's normal at that edge. */
    lofx_body body;         /* The body that the trail is on. */
    lofx_pose pose;         /* Where that body was. */
} lofx_trail;

/* Returns the default settings. */
LOFX_API lofx_marks_desc lofx_marks_defaults(void);

/* Returns the parameter table of lofx_marks_desc. */
LOFX_API const lofx_param_table *lofx_marks_params(void);

/* Creates an empty set of decals, or returns NULL. A NULL `desc` means the defaults. */
LOFX_API lofx_marks *lofx_marks_create(lofx_context *ctx, const lofx_marks_desc *desc);

/* Frees the set and all its decals. */
LOFX_API void lofx_marks_destroy(lofx_marks *marks);

/* Returns the current settings. */
LOFX_API const lofx_marks_desc *lofx_marks_get_desc(const lofx_marks *marks);

/* Changes any setting except `capacity`, `trails` and `ignores_level`. It also affects existing
   decals. It does not allocate, and changes nothing if it fails. */
LOFX_API lofx_result lofx_marks_set(lofx_marks *marks, const lofx_marks_desc *desc);

/* Adds `offset` to every decal, for a game that moves its origin. Each lofx_trail is adjusted when
   you next extend it. */
LOFX_API void lofx_marks_shift(lofx_marks *marks, lofx_vec3 offset);

/* Clips new decals to a level. Keep the level alive until you set another or NULL. Setting a
   different level clears the decals. A scene does this for you. */
LOFX_API void lofx_marks_set_level(lofx_marks *marks, const lofx_level *level);

/* Ages the decals by `dt` seconds, and moves those that are on the level's bodies. Move the bodies
   first. */
LOFX_API void lofx_marks_update(lofx_marks *marks, float dt);

/* Appends the decals to the ground stage, oldest first. */
LOFX_API void lofx_marks_draw(const lofx_marks *marks, const lofx_camera *camera,
                              lofx_draw_list *list);

/* Returns a dark tyre tread on the plane y = 0, a quarter of a unit wide and half a unit long. */
LOFX_API lofx_mark lofx_mark_defaults(void);

/* Adds one decal. It returns false, and adds nothing, if the decal has no size, no normal, an
   unknown shape, or a NaN or infinite number. */
LOFX_API bool lofx_marks_add(lofx_marks *marks, const lofx_mark *mark);

/* Extends a trail to this point. Call it in each frame. If the point is invalid, as for
   lofx_marks_add(), it ends the trail and returns false. */
LOFX_API bool lofx_marks_extend(lofx_marks *marks, lofx_trail *trail, const lofx_mark *point);

/* Removes all the decals. */
LOFX_API void lofx_marks_clear(lofx_marks *marks);

/* Returns how many slots of the ring buffer are in use. */
LOFX_API int lofx_marks_get_count(const lofx_marks *marks);

/* Returns how many pieces of decals, and how many played trails, have not fitted. */
LOFX_API uint64_t lofx_marks_get_dropped(const lofx_marks *marks);

/* Returns the kind "marks", whose object in a scene is a lofx_marks. Playing it leaves a decal, or
   starts a trail. */
LOFX_API const lofx_kind *lofx_marks_kind(void);

#endif
