/* What both paths share: the grid, and how much of the picture a run of warps moves. */
#include "warp/warp.h"

#include <string.h>

/* A grid for each channel, and room for the cells that are cut at the picture's edge. */
static const lofx_pass_needs needs = {
    .capture = true, .commands = 4, .vertices = 5 * LOFX_WARP_VERTICES};

lofx_warp *lofx_warp_create(lofx_context *ctx) {
    lofx_pass *pass = lofx_pass_create(ctx, &needs);
    lofx_warp *warp = pass ? lofx_alloc(ctx, 1, sizeof *warp) : NULL;
    if (!warp) {
        lofx_pass_destroy(pass);
        return NULL;
    }
    warp->pass = pass;
    warp->samples = lofx_alloc(ctx, LOFX_WARP_VERTICES, sizeof *warp->samples);
    warp->mesh = lofx_mesh_create(ctx, LOFX_WARP_VERTICES * sizeof(lofx_vertex),
                                  LOFX_FINE_LONG * LOFX_FINE_SHORT * 6);
    if (!warp->samples || !warp->mesh) {
        lofx_warp_destroy(warp);
        return NULL;
    }
    return warp;
}

void lofx_warp_destroy(lofx_warp *warp) {
    if (warp) {
        lofx_context *ctx = warp->pass->ctx;
        lofx_mesh_destroy(warp->mesh);
        lofx_free(ctx, warp->samples);
        lofx_pass_destroy(warp->pass);
        lofx_free(ctx, warp);
    }
}

/* A vertex that moves drags the cells round it, so the span grows by a cell each way. */
static void to_pixels(float low, float high, float height, float size, int cells, float *start,
                      float *length) {
    const float cell = size / (float)cells;
    *start = floorf(f_clamp(size / 2 + low * height - cell, 0, size));
    *length = ceilf(f_clamp(size / 2 + high * height + cell, 0, size)) - *start;
}

static lofx_warp_plan plan_run(const lofx_warp_run *run, const lofx_layer *screen, int economy) {
    const lofx_rect everywhere = {-LOFX_FAR, -LOFX_FAR, 2 * LOFX_FAR, 2 * LOFX_FAR};
    lofx_warp_plan plan = {.grid = {LOFX_SMOOTH_LONG, LOFX_SMOOTH_SHORT}};
    lofx_point low = {LOFX_FAR, LOFX_FAR};
    lofx_point high = {-LOFX_FAR, -LOFX_FAR};
    for (int i = 0; i < LOFX_MAX_POST_EFFECTS; i++) {
        const lofx_warp_type *type = run->types[i];
        if (!type) {
            continue;
        }
        const lofx_rect bounds = type->bounds ? type->bounds(run->looks[i]) : everywhere;
        low = (lofx_point){f_min(low.x, bounds.x), f_min(low.y, bounds.y)};
        high = (lofx_point){f_max(high.x, bounds.x + bounds.width),
                            f_max(high.y, bounds.y + bounds.height)};
        plan.grid = type->bounds ? (lofx_grid){LOFX_FINE_LONG, LOFX_FINE_SHORT} : plan.grid;
        plan.by_channel = plan.by_channel || type->by_channel;
    }
    plan.grid.columns -= plan.grid.columns * economy / (2 * LOFX_MOST_ECONOMY);
    plan.grid.rows -= plan.grid.rows * economy / (2 * LOFX_MOST_ECONOMY);
    if (screen->height > screen->width) {
        plan.grid = (lofx_grid){plan.grid.rows, plan.grid.columns};
    }
    to_pixels(low.x, high.x, screen->height, screen->width, plan.grid.columns, &plan.bounds.x,
              &plan.bounds.width);
    to_pixels(low.y, high.y, screen->height, screen->height, plan.grid.rows, &plan.bounds.y,
              &plan.bounds.height);
    return plan;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

void lofx_warp_record(lofx_warp *warp, const lofx_warp_run *run, const lofx_warp_programs *programs,
                      const lofx_pass_view *view) {
    const bool shaded = caps_can_shade(view->caps, programs->together) &&
                        caps_can_shade(view->caps, programs->by_channel);
    /* The shader path has only uniforms to write, which is no dearer than comparing them. */
    if (!shaded && !warp->shaded && lofx_pass_suits(warp->pass, view) &&
        same_bytes(run, &warp->run, sizeof *run)) {
        return;
    }
    warp->run = *run;
    warp->shaded = shaded;
    lofx_pass_begin(warp->pass, view);
    const lofx_warp_plan plan = plan_run(run, &warp->pass->screen, view->economy);
    if (plan.bounds.width <= 0 || plan.bounds.height <= 0) {
        return;
    }
    lofx_pass_capture(warp->pass);
    if (shaded) {
        lofx_warp_record_shader(warp, &plan,
                                plan.by_channel ? programs->by_channel : programs->together);
    } else {
        lofx_warp_record_fallback(warp, &plan);
    }
}
