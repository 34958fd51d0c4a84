/* Labels, drawn through a draw list so that they show on every profile. */
#ifndef VIEWER_UI_TEXT_H
#define VIEWER_UI_TEXT_H

#include <lofx/camera.h>
#include <lofx/draw.h>

/* Draws at the top left, over everything else. What is not ASCII comes out as question marks. */
void text_draw(lofx_draw_list *list, const lofx_camera *camera, const char *text);

#endif
