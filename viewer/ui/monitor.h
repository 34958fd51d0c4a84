/* Draws a scene into part of the window: on one path, or on both to compare them. */
#ifndef VIEWER_UI_MONITOR_H
#define VIEWER_UI_MONITOR_H

#include "cost/meter.h"
#include "renderer.h"
#include "ui/orbit.h"
#include "ui/plate.h"
#include "ui/sketch.h"
#include "ui/window.h"

typedef enum monitor_mode {
    MONITOR_SINGLE,
    MONITOR_OVERDRAW,
    MONITOR_SIDE_BY_SIDE, /* from here on, both paths are drawn */
    MONITOR_WIPE,
    MONITOR_DIFFERENCE,
} monitor_mode;

typedef struct monitor {
    GLFWwindow *window;
    renderer chosen, other; /* `other` takes the other path, once a mode needs it */
    lofx_gl_profile best;   /* the window's own */
    lofx_path wanted;       /* on a profile that has a choice */
    sketch pad;
    meter gauge;

    monitor_mode mode;
    bool grids, guides;

    /* Of the latest frame */
    lofx_camera camera;
    double record_seconds;
    double psnr;    /* of a wipe or a difference */
    plate compared; /* the shader path's picture for a wipe; the heat map for a difference */
} monitor;

bool profile_has_shaders(lofx_gl_profile profile);

/* Close it whether or not this succeeds. */
bool monitor_open(monitor *self, lofx_context *ctx, GLFWwindow *window, lofx_gl_profile profile,
                  lofx_path path);
void monitor_close(monitor *self);

const lofx_gl_info *monitor_info(const monitor *self);

/* Whether this window can stand in for that profile, by leaving features unused. */
bool monitor_offers(const monitor *self, lofx_gl_profile profile);
bool monitor_can_compare(const monitor *self);

/* If it cannot, it reports why and carries on as it was. */
bool monitor_choose(monitor *self, lofx_gl_profile profile, lofx_path path);

/* The camera for that area. Side by side, each picture has half of it. */
lofx_camera monitor_camera(const monitor *self, const demo *shown, const orbit *view,
                           lofx_area area);

/* `area` is in pixels from the top left. */
bool monitor_draw(monitor *self, const demo *shown, const orbit *view, lofx_area area);

/* Measures the list that was drawn last, as `lofx cost` does. */
cost_figures monitor_measure(monitor *self);

#endif
