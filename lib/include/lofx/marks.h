/* Decals: tyre trails, footprints and splats that stay on the ground and fade. They live in a ring
   of fixed size, where the newest replaces the oldest. */
#ifndef LOFX_MARKS_H
#define LOFX_MARKS_H

#include <lofx/kind.h>

typedef struct lofx_marks lofx_marks;

typedef enum lofx_marks_blend {
    LOFX_MARKS_STAIN, /* multiplies the ground, and so keeps its light and detail */
    LOFX_MARKS_PAINT, /* covers it */
} lofx_marks_blend;

/* The shapes of the built-in texture. */
enum { LOFX_MARK_TREAD, LOFX_MARK_FOOTPRINT, LOFX_MARK_SPLAT, LOFX_MARK_BLOT };

typedef struct lofx_marks_desc {
    int capacity;
    float lifetime, fade; /* a mark fades over the last `fade` seconds of its life */
    lofx_marks_blend blend;
    float depth_bias;
    float max_gap;         /* a trail that jumps farther starts afresh */
    int shapes;            /* how many stand side by side in `texture` */
    lofx_texture *texture; /* NULL is the built-in one */
    lofx_vec3 up;          /* the world's, toward which marks on walls point */

    /* The mark that a scene leaves when it plays them, times the play's scale and tint */
    int shape;
    lofx_range size;
    lofx_color color;
    float turn; /* a random angle up to this, in degrees, either way */
    uint32_t seed;

    /* Above 0, playing starts a trail, which lofx_scene_move() lays: how many there can be */
    int trails;
    float reach; /* it is laid on ground this far below it, at most; with 0, just where it is */

    float step;         /* on a level, the highest that a narrow trail folds over */
    bool ignores_level; /* each mark is one flat quad, as it is with no level */
    bool streaks;       /* a new trail is the middle row of its shape, drawn out with no pattern */
} lofx_marks_desc;

/* A mark, or the next point of a trail. */
typedef struct lofx_mark {
    lofx_vec3 position, normal; /* of the ground */
    /* Where the top of the shape points. Zero is toward -z on a floor, and up a wall. A
       trail finds its own. */
    lofx_vec3 forward;
    float width;  /* below 0 mirrors the shape: a left foot */
    float length; /* a trail repeats its shape at this length */
    lofx_color color;
    int shape;
} lofx_mark;

/* Where one wheel's trail has got to. The game keeps it, and sets it to zero to lift the wheel. */
typedef struct lofx_trail {
    bool down;
    lofx_vec3 wheel;
    lofx_vec3 center, side; /* the edge that its newest piece starts from */
    lofx_color color;
    double time;
    uint64_t piece;
    double shifted[3]; /* the sum of the shifts that its positions include */
    lofx_vec3 normal;  /* at that edge */
    lofx_body body;    /* that it is on, */
    lofx_pose pose;    /* and where that was */
} lofx_trail;

LOFX_API lofx_marks_desc lofx_marks_defaults(void);
LOFX_API const lofx_param_table *lofx_marks_params(void);

/* A NULL `desc` means the defaults. */
LOFX_API lofx_marks *lofx_marks_create(lofx_context *ctx, const lofx_marks_desc *desc);
LOFX_API void lofx_marks_destroy(lofx_marks *marks);

LOFX_API const lofx_marks_desc *lofx_marks_get_desc(const lofx_marks *marks);

/* Changes any parameter but `capacity`, `trails` and `ignores_level`, for the marks that are there
   too. It allocates nothing, and a refusal changes nothing. */
LOFX_API lofx_result lofx_marks_set(lofx_marks *marks, const lofx_marks_desc *desc);

/* Adds `offset` to every mark, for a game that moves its origin. Each lofx_trail catches up when it
   is next extended. */
LOFX_API void lofx_marks_shift(lofx_marks *marks, lofx_vec3 offset);

/* Clips new marks to a level, which must last until another or NULL is set. Another level clears
   the marks. A scene gives them its own. */
LOFX_API void lofx_marks_set_level(lofx_marks *marks, const lofx_level *level);

/* Ages the marks, and carries them along with the level's bodies, so move those first. */
LOFX_API void lofx_marks_update(lofx_marks *marks, float dt);

/* Appends to the ground stage, oldest first. */
LOFX_API void lofx_marks_draw(const lofx_marks *marks, const lofx_camera *camera,
                              lofx_draw_list *list);

/* A dark tread on y = 0, a quarter of a unit wide and half a unit long. */
LOFX_API lofx_mark lofx_mark_defaults(void);

/* Leaves one mark. False, and nothing is left, if it has a number that is not finite, no size, no
   normal or no such shape. */
LOFX_API bool lofx_marks_add(lofx_marks *marks, const lofx_mark *mark);

/* Carries a trail on to this point. Call it each frame. False likewise, and the wheel lifts. */
LOFX_API bool lofx_marks_extend(lofx_marks *marks, lofx_trail *trail, const lofx_mark *point);

LOFX_API void lofx_marks_clear(lofx_marks *marks);

/* How many slots of the ring are in use. */
LOFX_API int lofx_marks_get_count(const lofx_marks *marks);

/* How many pieces of marks, and played trails, have not fitted. */
LOFX_API uint64_t lofx_marks_get_dropped(const lofx_marks *marks);

/* "marks", for scenes. Its object is a lofx_marks. Playing it leaves a mark, or starts a trail. */
LOFX_API const lofx_kind *lofx_marks_kind(void);

#endif
