/* A caption, drawn through a draw list so that it shows on every profile. */
#ifndef VIEWER_CAPTION_H
#define VIEWER_CAPTION_H

#include <lofx/camera.h>
#include <lofx/draw.h>

/* Draws at the top left, over everything else. What is not ASCII comes out as question marks. */
void caption_draw(lofx_draw_list *list, const lofx_camera *camera, const char *text);

#endif
