/* A camera that circles its target or, in a flat world, slides over it. */
#ifndef VIEWER_UI_ORBIT_H
#define VIEWER_UI_ORBIT_H

#include "demos/demo.h"

/* Measured from the scene's own view, which is all zeros. */
typedef struct orbit {
    float yaw, pitch; /* radians */
    float zoom;       /* the logarithm of how much nearer it is */
    lofx_vec3 pan;    /* in a flat world */
} orbit;

/* `right` and `down` are how far the pointer was dragged, over the picture's height. */
void orbit_drag(orbit *view, const demo *shown, float right, float down);

/* A flat world zooms about the pointer, which is that far from the middle of the picture. */
void orbit_zoom(orbit *view, const demo *shown, float notches, float right, float down);

/* The scene's hint, with the eye and the target where the view has them. */
lofx_preview orbit_preview(const orbit *view, const demo *shown);

#endif
