/* Draws scenes with lofx::gl into whichever context is current. */
#ifndef VIEWER_RENDERER_H
#define VIEWER_RENDERER_H

#include "demos/demo.h"

#include <lofx/gl.h>

typedef struct renderer {
    lofx_context *ctx;
    lofx_gl_desc gl_desc;
    lofx_gl *gl;
    lofx_gl_info info;
    lofx_draw_list *list;
    lofx_draw_list_desc list_desc;
} renderer;

bool renderer_open(renderer *drawer, lofx_context *ctx, const lofx_gl_desc *desc);
void renderer_close(renderer *drawer);

/* One that records the same lists as `model`, and cannot render them. Close it too. */
renderer renderer_like(const renderer *model);

/* Draws on another path from now on. If it cannot, it carries on as it was. */
bool renderer_set_path(renderer *drawer, lofx_path path);

/* Fills `drawer->list`, which grows to fit the scene, with one frame. More may be appended
   before lofx_gl_render(). */
bool renderer_record(renderer *drawer, const demo *shown, const lofx_camera *camera);

/* Warns if particles or commands of the latest frame did not fit. True if it did. */
bool renderer_warn_dropped(const renderer *drawer, const demo *shown);

#endif
