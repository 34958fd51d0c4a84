/* Plays another effect of the scene by itself, once or again and again: the snow that is always
   falling, or a geyser. */
#ifndef LOFX_CUE_H
#define LOFX_CUE_H

#include <lofx/kind.h>

typedef struct lofx_cue_desc {
    char play[LOFX_NAME_SIZE]; /* an effect of the scene */
    lofx_vec3 position;
    lofx_vec3 aim; /* where the effect's own y axis points; zero is up */
    float scale, rate;
    lofx_color tint;
    float start, repeat; /* in seconds from when the cue is made; a repeat of 0 plays once */
    bool has_target;     /* see lofx_play_desc */
    lofx_vec3 target;
    lofx_movement movement, target_movement; /* of what it played last, from when it played */
} lofx_cue_desc;

/* Its typed object is a lofx_cue. Playing a cue starts it again. */
typedef struct lofx_cue lofx_cue;
LOFX_API const lofx_kind *lofx_cue_kind(void);

/* What it played last, for lofx_scene_control(). */
LOFX_API lofx_instance lofx_cue_get_instance(const lofx_cue *cue);

/* The seconds until it next plays, or infinity if it will not. */
LOFX_API double lofx_cue_get_wait(const lofx_cue *cue);

#endif
