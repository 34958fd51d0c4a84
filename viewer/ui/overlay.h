/* Pictures of what a draw list does, made from the list itself. */
#ifndef VIEWER_UI_OVERLAY_H
#define VIEWER_UI_OVERLAY_H

#include <lofx/camera.h>
#include <lofx/draw.h>

/* What one layer adds: it builds through red and yellow to white. */
enum { OVERDRAW_RED = 32, OVERDRAW_GREEN = 10, OVERDRAW_BLUE = 4 };

/* Clears the picture, and adds a layer for each triangle that `source`, a fallback list, draws
   into the viewport. */
void overlay_overdraw(lofx_draw_list *list, const lofx_draw_list *source);

/* Outlines the triangles of its water and post stages. */
void overlay_grids(lofx_draw_list *list, const lofx_draw_list *source, const lofx_camera *camera);

/* A thin line through points of the world. */
void overlay_path(lofx_draw_list *list, const lofx_camera *camera, const lofx_vec3 *points,
                  int count, lofx_rgba8 color);

#endif
