/* A draw list for what the viewer draws itself. Fill it until it is not outgrown. */
#ifndef VIEWER_UI_SKETCH_H
#define VIEWER_UI_SKETCH_H

#include <lofx/draw.h>

typedef struct sketch {
    lofx_context *ctx;
    lofx_draw_list_desc desc;
    lofx_draw_list *list;
} sketch;

bool sketch_open(sketch *pad, lofx_context *ctx, lofx_caps caps);
void sketch_close(sketch *pad);

/* If anything did not fit and there is memory for more, gives an empty, larger list and true. */
bool sketch_outgrown(sketch *pad);

#endif
