/* Cues: timers that play another effect of the scene automatically, once or repeatedly. Examples
   are snow that is always falling, and a geyser. */
#ifndef LOFX_CUE_H
#define LOFX_CUE_H

#include <lofx/kind.h>

/* The settings of a cue. */
typedef struct lofx_cue_desc {
    char play[LOFX_NAME_SIZE]; /* The name of the effect to play. */
    lofx_vec3 position;        /* Where to play it. */
    lofx_vec3 aim;             /* The direction of the effect's y axis. Zero means up. */
    float scale, rate;         /* These multiply the effect's size and its spawn rate. */
    lofx_color tint;           /* Multiplies the effect's colour. */
    /* The seconds until it first plays, and between plays. A `repeat` of 0 plays it once. */
    float start, repeat;
    bool has_target;  /* Whether to play the effect with a target. */
    lofx_vec3 target; /* The effect's target, as in lofx_play_desc. */
    /* These animate the effect and its target, starting each time that it plays. */
    lofx_movement movement, target_movement;
} lofx_cue_desc;

/* A cue in a scene, as lofx_scene_get_object() returns it. */
typedef struct lofx_cue lofx_cue;

/* Returns the kind "cue", whose object in a scene is a lofx_cue. Playing a cue restarts its
   timer. */
LOFX_API const lofx_kind *lofx_cue_kind(void);

/* Returns the id of the instance that the cue played last, for lofx_scene_control(). */
LOFX_API lofx_instance lofx_cue_get_instance(const lofx_cue *cue);

/* Returns the seconds until the cue next plays, or infinity if it will not play again. */
LOFX_API double lofx_cue_get_wait(const lofx_cue *cue);

#endif
