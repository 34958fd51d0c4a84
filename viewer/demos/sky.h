#ifndef VIEWER_DEMOS_SKY_H
#define VIEWER_DEMOS_SKY_H

#include <lofx/camera.h>
#include <lofx/draw.h>

/* Fills the picture with a graded sky, which keeps the horizon's colour below it. Draw it first. */
void sky_draw(lofx_color horizon, lofx_color zenith, const lofx_camera *camera,
              lofx_draw_list *list);

#endif
