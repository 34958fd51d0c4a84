/* What every short example stands on: a window, a fixed time step, and a yard to see the effect
   in. examples/glfw.c shows the same set-up in one file. */
#ifndef STAGE_H
#define STAGE_H

#include "common.h"

#include <lofx/gl.h>

#include <math.h>

#define STEP SHOT_STEP /* the seconds in one tick */
#define PRESETS EXAMPLES "../media/presets/"

typedef struct stage {
    lofx_context *ctx;
    lofx_gl *gl;
    lofx_scene *scene; /* empty at first, over a solid floor */
    lofx_look_at look;
    lofx_camera camera; /* follows `look` and the window's size */
    bool night;
    float time;

    struct GLFWwindow *window;
    const char *shot;
    float shot_time;
    int ticks, ticks_due;
    bool drawn;
} stage;

/* With "--shot OUT.png" as its arguments, the example saves the frame at `shot_time` and ends. If
   there is no window to be had, this ends the program. */
stage stage_open(int argc, char **argv, float shot_time);

/* Shows the last frame. False once the user has closed the window or pressed Escape. */
bool stage_is_open(stage *self);

/* True for each tick that is due before the next frame. */
bool stage_tick(stage *self);

/* True on the first tick, and then once in that many seconds. */
bool stage_every(const stage *self, float seconds);

/* Clears the window, and draws the yard with the game's own GL calls. */
void stage_draw(stage *self);

/* Returns the exit status, which is 1 if lofx has reported an error. */
int stage_close(stage *self);

#endif
