/* The knobs and outlines of an emitter's shape, forces and colliders, in the world. */
#ifndef VIEWER_EDIT_HANDLES_H
#define VIEWER_EDIT_HANDLES_H

#include "edit/relevance.h"
#include "edit/session.h"

enum { MOST_HANDLES = 160, MOST_HANDLE_LINES = 2048 };

/* The first three are the axes. */
typedef enum handle_tone { TONE_X, TONE_Y, TONE_Z, TONE_SHAPE, TONE_FORCE, TONE_SOLID } handle_tone;

typedef enum handle_type {
    HANDLE_VECTOR,    /* three numbers, dragged in the plane of two of its axes */
    HANDLE_DIRECTION, /* the same, kept one long */
    HANDLE_LENGTH,    /* one number, dragged along its first axis */
    HANDLE_SPREAD,    /* a range of degrees round `anchor`, from its first axis toward its second */
} handle_type;

typedef struct handle {
    const char *name;
    handle_type type;
    handle_tone tone;
    float *value; /* in the emitter */
    float least;  /* of a length */
    lofx_vec3 position, anchor;
    lofx_vec3 axes[3]; /* how far it moves as each number grows by one */
} handle;

typedef struct handle_line {
    lofx_vec3 from, to;
    handle_tone tone;
} handle_line;

typedef struct handle_set {
    handle knobs[MOST_HANDLES];
    handle_line lines[MOST_HANDLE_LINES];
    int knob_count, line_count;
} handle_set;

typedef struct handle_view {
    lofx_camera camera;
    float height; /* of the picture, in the panels' units */
} handle_view;

/* The view in which the demo draws its particles with that camera. */
handle_view handle_view_of(const demo *shown, lofx_camera camera, float height);

/* Those of the parameters in that tab, where the session shows the sheet's effect: in a scene, at
   the first cue that plays it. */
void handles_find(handle_set *set, const session *work, const sheet *page, int emitter,
                  param_tab tab, const handle_view *view);

/* A knob as it was when it was pressed. */
typedef struct handle_grip {
    handle knob;
    float start[3];
    float x, y;
} handle_grip;

/* `x` and `y` run from -1 at the bottom left of the picture to 1 at the top right. */
handle_grip handle_press(const handle *knob, float x, float y);

/* Writes the knob's numbers to `value`, with no more digits than a pixel is worth. */
void handle_drag(const handle_grip *grip, const handle_view *view, float x, float y, float *value);

#endif
