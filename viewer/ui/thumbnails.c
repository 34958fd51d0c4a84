#include "ui/thumbnails.h"

#include "demos/registry.h"
#include "report.h"

#include <math.h>

enum { COARSE_FPS = 15 };

const plate *thumbnails_get(thumbnails *self, int index) {
    if (index >= MOST_THUMBNAILS) {
        return NULL;
    }
    if (!self->tried[index] && !self->wanted) {
        self->wanted = index + 1;
    }
    return self->plates[index].texture ? &self->plates[index] : NULL;
}

static bool open_drawer(thumbnails *self, const lofx_gl_desc *gl) {
    lofx_context *own = self->drawer.ctx ? NULL : reporting_context(LOFX_SIMD_AUTO);
    return own ? renderer_open(&self->drawer, own, gl) : self->drawer.gl != NULL;
}

bool thumbnails_develop(thumbnails *self, lofx_context *ctx, GLFWwindow *window,
                        const lofx_gl_desc *gl, float density) {
    if (!self->wanted) {
        return false;
    }
    const int index = self->wanted - 1;
    self->wanted = 0;
    self->tried[index] = true;
    static const demo_settings plain = {0};
    demo *shown =
        open_drawer(self, gl) ? demo_open(self->drawer.ctx, catalogue_name(index), &plain) : NULL;
    if (!shown) {
        return true;
    }
    const float scale = fmaxf(density, 2); /* shown at half its size, its edges are smooth */
    const lofx_area area = {0, 0, (int)(THUMBNAIL_WIDTH * scale), (int)(THUMBNAIL_HEIGHT * scale)};
    demo_run_to(shown, DEMO_BEST_TIME, COARSE_FPS);
    const lofx_camera camera = demo_camera(shown, NULL, area.width, area.height);
    window_set_viewport(window, area);
    if (renderer_record(&self->drawer, shown, &camera) &&
        lofx_gl_render(self->drawer.gl, self->drawer.list) == LOFX_OK) {
        picture frame = window_read(window, area);
        plate_set(&self->plates[index], ctx, &frame);
        picture_destroy(&frame);
    }
    /* Holding the latest keeps the presets' atlas decoded for the next. */
    demo_close(self->latest);
    self->latest = shown;
    return true;
}

void thumbnails_close(thumbnails *self) {
    for (int i = 0; i < MOST_THUMBNAILS; i++) {
        plate_destroy(&self->plates[i]);
    }
    lofx_context *own = self->drawer.ctx;
    demo_close(self->latest);
    renderer_close(&self->drawer);
    lofx_context_destroy(own);
}
