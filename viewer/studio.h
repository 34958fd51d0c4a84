/* Takes pictures with no display. A function that fails reports why. */
#ifndef VIEWER_STUDIO_H
#define VIEWER_STUDIO_H

#include "headless.h"
#include "picture.h"
#include "renderer.h"

typedef struct studio {
    headless *screen;
    int width, height;
    renderer drawer;
} studio;

/* Close it whether or not this succeeds. A process keeps to one profile. */
bool studio_open(studio *room, lofx_context *ctx, const headless_desc *desc, lofx_path path);
void studio_close(studio *room);

/* The scene as it is now, through its own camera. `caption` may be NULL. */
picture studio_shoot(studio *room, const demo *shown, const char *caption);

/* Renders a list made for this studio's capabilities. */
picture studio_render(studio *room, const lofx_draw_list *list);

#endif
