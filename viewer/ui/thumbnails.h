/* A small picture of each scene and preset, for the gallery. */
#ifndef VIEWER_UI_THUMBNAILS_H
#define VIEWER_UI_THUMBNAILS_H

#include "renderer.h"
#include "ui/plate.h"
#include "ui/window.h"

enum { THUMBNAIL_WIDTH = 120, THUMBNAIL_HEIGHT = 64, MOST_THUMBNAILS = 64 };

typedef struct thumbnails {
    plate plates[MOST_THUMBNAILS]; /* by place in the catalogue */
    bool tried[MOST_THUMBNAILS];
    int wanted;      /* one more than the place of the next to draw; 0 for none */
    renderer drawer; /* in a context of its own, so that it shares no texture with a document */
    demo *latest;
} thumbnails;

/* NULL until it has been drawn. Only those that are asked for are drawn, one a frame. */
const plate *thumbnails_get(thumbnails *self, int index);

/* Draws the one that is wanted, using the window's corner as scratch. False if none is. */
bool thumbnails_develop(thumbnails *self, lofx_context *ctx, GLFWwindow *window,
                        const lofx_gl_desc *gl, float density);

void thumbnails_close(thumbnails *self);

#endif
