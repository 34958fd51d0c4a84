#include "ui/monitor.h"

#include "compare.h"
#include "ui/overlay.h"

bool profile_has_shaders(lofx_gl_profile profile) {
    return profile != LOFX_GL_GL1 && profile != LOFX_GL_GLES1;
}

static bool open_renderer(renderer *drawer, lofx_context *ctx, lofx_gl_profile profile,
                          lofx_path path) {
    lofx_gl_desc desc = lofx_gl_defaults();
    desc.get_function = glfwGetProcAddress;
    desc.profile = profile;
    desc.path = path;
    return renderer_open(drawer, ctx, &desc);
}

bool monitor_open(monitor *self, lofx_context *ctx, GLFWwindow *window, lofx_gl_profile profile,
                  lofx_path path) {
    *self = (monitor){.window = window, .wanted = path};
    if (!open_renderer(&self->chosen, ctx, profile, path)) {
        return false;
    }
    self->best = monitor_info(self)->profile;
    return sketch_open(&self->pad, ctx, monitor_info(self)->caps);
}

void monitor_close(monitor *self) {
    meter_close(&self->gauge);
    plate_destroy(&self->compared);
    sketch_close(&self->pad);
    renderer_close(&self->other);
    renderer_close(&self->chosen);
}

const lofx_gl_info *monitor_info(const monitor *self) { return lofx_gl_get_info(self->chosen.gl); }

bool monitor_offers(const monitor *self, lofx_gl_profile profile) {
    return profile == self->best || !profile_has_shaders(profile) ||
           (profile != LOFX_GL_GL3 && profile_has_shaders(self->best));
}

bool monitor_can_compare(const monitor *self) { return profile_has_shaders(self->best); }

bool monitor_choose(monitor *self, lofx_gl_profile profile, lofx_path path) {
    renderer next;
    if (!open_renderer(&next, self->chosen.ctx, profile, path)) {
        return false;
    }
    renderer_close(&self->other);
    renderer_close(&self->chosen);
    self->chosen = next;
    self->wanted = profile_has_shaders(profile) ? path : self->wanted;
    return true;
}

/* A profile with no shaders is compared with the window's best. NULL on failure. */
static renderer *renderer_on(monitor *self, lofx_path path) {
    const lofx_gl_info *info = monitor_info(self);
    if (info->path == path) {
        return &self->chosen;
    }
    const lofx_gl_profile profile = profile_has_shaders(info->profile) ? info->profile : self->best;
    return self->other.gl || open_renderer(&self->other, self->chosen.ctx, profile, path)
               ? &self->other
               : NULL;
}

static bool record(monitor *self, renderer *drawer, const demo *shown) {
    const double start = glfwGetTime();
    const bool recorded = renderer_record(drawer, shown, &self->camera);
    self->record_seconds = drawer == &self->chosen ? glfwGetTime() - start : self->record_seconds;
    return recorded;
}

static void draw_guide(void *user, const lofx_vec3 *points, int count, lofx_rgba8 color) {
    monitor *self = user;
    overlay_path(self->pad.list, &self->camera, points, count, color);
}

static bool draw_overlays(monitor *self, const renderer *drawer, const demo *shown) {
    do {
        lofx_draw_list_reset(self->pad.list);
        if (self->mode == MONITOR_OVERDRAW) {
            overlay_overdraw(self->pad.list, drawer->list);
        }
        if (self->grids) {
            overlay_grids(self->pad.list, drawer->list, &self->camera);
        }
        if (self->guides && shown->type->guide) {
            shown->type->guide(shown, &(demo_guides){draw_guide, self});
        }
    } while (sketch_outgrown(&self->pad));
    return lofx_gl_render(drawer->gl, self->pad.list) == LOFX_OK;
}

/* With `frame`, it also reads the picture back, without the overlays. */
static bool draw_path(monitor *self, renderer *drawer, const demo *shown, lofx_area area,
                      picture *frame) {
    window_set_viewport(self->window, area);
    if (!record(self, drawer, shown) ||
        (self->mode != MONITOR_OVERDRAW && lofx_gl_render(drawer->gl, drawer->list) != LOFX_OK)) {
        return false;
    }
    if (frame) {
        *frame = window_read(self->window, area);
    }
    return draw_overlays(self, drawer, shown);
}

/* It leaves the fallback's picture in the window. */
static bool draw_compared(monitor *self, renderer *shaded, renderer *plain, const demo *shown,
                          lofx_area area) {
    picture a = {0};
    picture b = {0};
    const bool drawn = draw_path(self, shaded, shown, area, &a) &&
                       draw_path(self, plain, shown, area, &b) && a.pixels && b.pixels;
    if (drawn) {
        self->psnr = compare_psnr(&a, &b);
        picture heat = self->mode == MONITOR_DIFFERENCE ? compare_heat_map(&a, &b) : (picture){0};
        plate_set(&self->compared, shaded->ctx, heat.pixels ? &heat : &a);
        picture_destroy(&heat);
    }
    picture_destroy(&a);
    picture_destroy(&b);
    return drawn;
}

lofx_camera monitor_camera(const monitor *self, const demo *shown, const orbit *view,
                           lofx_area area) {
    const int width = self->mode == MONITOR_SIDE_BY_SIDE ? (area.width + 1) / 2 : area.width;
    const lofx_preview seen = orbit_preview(view, shown);
    return demo_camera(shown, &seen, width, area.height);
}

bool monitor_draw(monitor *self, const demo *shown, const orbit *view, lofx_area area) {
    renderer *plain = self->mode != MONITOR_SINGLE ? renderer_on(self, LOFX_PATH_FALLBACK) : NULL;
    renderer *shaded = self->mode > MONITOR_OVERDRAW ? renderer_on(self, LOFX_PATH_SHADER) : plain;
    self->mode = plain && shaded ? self->mode : MONITOR_SINGLE;
    self->camera = monitor_camera(self, shown, view, area);
    area.width = self->camera.width;
    const lofx_area right = {area.x + area.width, area.y, area.width, area.height};
    switch (self->mode) {
    case MONITOR_SINGLE: return draw_path(self, &self->chosen, shown, area, NULL);
    case MONITOR_OVERDRAW:
        return (plain == &self->chosen || record(self, &self->chosen, shown)) &&
               draw_path(self, plain, shown, area, NULL);
    case MONITOR_SIDE_BY_SIDE:
        return draw_path(self, shaded, shown, area, NULL) &&
               draw_path(self, plain, shown, right, NULL);
    default: return draw_compared(self, shaded, plain, shown, area);
    }
}

cost_figures monitor_measure(monitor *self) {
    const lofx_camera *camera = &self->camera;
    meter *gauge = &self->gauge;
    cost_figures all = {0};
    if (gauge->pixels.width != camera->width || gauge->pixels.height != camera->height) {
        meter_close(gauge);
        meter_open(gauge, monitor_info(self), camera->width, camera->height, METER_QUICK);
    }
    if (gauge->pixels.depths) {
        gauge->gl = *monitor_info(self);
        meter_frame(gauge, self->chosen.list, &(meter_share){0, &all}, 1);
    }
    return all;
}
