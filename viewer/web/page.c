/* What page.js calls. One scene is drawn on two canvases, one for each path; page.js makes a
   canvas's context current before it names that path. */
#include "demos/registry.h"
#include "renderer.h"
#include "report.h"
#include "ui/orbit.h"

#include <EGL/egl.h>

static struct {
    lofx_context *ctx;
    demo *shown;
    orbit view;
    renderer drawers[LOFX_PATH_FALLBACK + 1];
} page;

bool page_start(void) {
    page.ctx = reporting_context(LOFX_SIMD_AUTO);
    return page.ctx != NULL;
}

/* NULL after the last. */
const char *page_name(int index) {
    return index < catalogue_count() ? catalogue_name(index) : NULL;
}

/* Opens a scene or a preset at `time`, or at its best moment if that is negative. */
bool page_show(int index, double time) {
    static const demo_settings none;
    demo_close(page.shown);
    page.shown = demo_open(page.ctx, catalogue_name(index), &none);
    page.view = (orbit){0};
    if (page.shown) {
        demo_run_to(page.shown, time < 0 ? DEMO_BEST_TIME : time, DEMO_FPS);
    }
    return page.shown != NULL;
}

void page_advance(double dt) {
    demo_replay_finished(page.shown);
    demo_advance(page.shown, dt);
}

void page_drag(float right, float down) { orbit_drag(&page.view, &page.shown->hint, right, down); }

void page_zoom(float notches) { orbit_zoom(&page.view, notches); }

bool page_draw(lofx_path path, int width, int height) {
    renderer *drawer = &page.drawers[path];
    lofx_gl_desc desc = lofx_gl_defaults();
    desc.get_function = eglGetProcAddress;
    desc.path = path;
    if (!drawer->gl && !renderer_open(drawer, page.ctx, &desc)) {
        return false;
    }
    /* Each glGet stalls WebGL, so say where the frame goes. */
    lofx_gl_set_frame(drawer->gl, &(lofx_gl_frame){.viewport = {0, 0, width, height}});
    const lofx_vec3 eye = orbit_eye(&page.view, &page.shown->hint);
    const lofx_camera camera = demo_camera(page.shown, &eye, width, height);
    return renderer_record(drawer, page.shown, &camera) &&
           lofx_gl_render(drawer->gl, drawer->list) == LOFX_OK;
}

void page_context_lost(lofx_path path) {
    if (page.drawers[path].gl) {
        lofx_gl_context_lost(page.drawers[path].gl);
    }
}
