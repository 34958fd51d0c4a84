/* A camera that circles its target. */
#ifndef VIEWER_UI_ORBIT_H
#define VIEWER_UI_ORBIT_H

#include <lofx/camera.h>
#include <lofx/effect.h>

/* Measured from the scene's own view, which is all zeros. */
typedef struct orbit {
    float yaw, pitch; /* radians */
    float zoom;       /* the logarithm of how much nearer it is */
} orbit;

/* `right` and `down` are how far the pointer was dragged, over the window's height. */
void orbit_drag(orbit *view, const lofx_preview *hint, float right, float down);
void orbit_zoom(orbit *view, float notches);

lofx_vec3 orbit_eye(const orbit *view, const lofx_preview *hint);

#endif
