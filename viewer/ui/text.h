/* Labels, drawn through a draw list so that they show on every profile. */
#ifndef VIEWER_UI_TEXT_H
#define VIEWER_UI_TEXT_H

#include <lofx/camera.h>
#include <lofx/draw.h>

typedef enum text_place {
    TEXT_HEADING, /* at the top left */
    TEXT_FOOTER,  /* at the bottom left, and fainter */
} text_place;

/* Draws over everything else. What is not ASCII comes out as question marks. */
void text_draw(lofx_draw_list *list, const lofx_camera *camera, text_place place, const char *text);

#endif
