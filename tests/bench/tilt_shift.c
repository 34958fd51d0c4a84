/* Tilt-shift over a whole frame on the GL at hand, beside the least that a post-effect can cost:
   capturing the picture and drawing it back. Both wait for GL to finish. */
#include "bench/bench.h"
#include "bench/screen.h"

#include <lofx/lofx.h>
#include <stdlib.h>

#include "draw/surface.h"

typedef struct pass {
    lofx_context *ctx;
    lofx_gl *gl;
    lofx_draw_list *list;
    lofx_chain *chain; /* NULL for the copy, whose list never changes */
} pass;

static void destroy(void *state) {
    pass *self = state;
    screen_close(self->gl);
    lofx_context_destroy(self->ctx);
    free(self);
}

static bool add_tilt_shift(pass *self) {
    self->chain = lofx_chain_create(self->ctx);
    return self->chain && lofx_tilt_shift_add(self->chain);
}

static bool record_copy(pass *self) {
    lofx_texture *surface = lofx_surface_create(self->ctx);
    lofx_draw_state state = lofx_picture_state();
    state.texture = surface;
    return surface &&
           lofx_surface_resize(surface, lofx_draw_list_get_caps(self->list), SCREEN_WIDTH,
                               SCREEN_HEIGHT) == LOFX_OK &&
           lofx_draw_capture(self->list, LOFX_STAGE_POST, surface, 0, 0) &&
           lofx_draw_surface(self->list, LOFX_STAGE_POST, &state, (lofx_rgba8){255, 255, 255, 255});
}

static void *create(const lofx_path *path, bool (*fill)(pass *self)) {
    pass *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->ctx = bench_context();
    self->gl = screen_open(self->ctx, LOFX_GL_AUTO, *path);
    if (self->gl) {
        const lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_gl_get_info(self->gl)->caps);
        self->list = lofx_draw_list_create(self->ctx, &desc);
    }
    if (!self->list || !fill(self)) {
        destroy(self);
        return NULL;
    }
    return self;
}

static void *create_tilt_shift(const void *setting) { return create(setting, add_tilt_shift); }

static void *create_copy(const void *setting) { return create(setting, record_copy); }

static double frame(void *state) {
    pass *self = state;
    if (self->chain) {
        const lofx_camera camera = lofx_camera_pixels(SCREEN_WIDTH, SCREEN_HEIGHT);
        lofx_draw_list_reset(self->list);
        lofx_chain_draw(self->chain, &camera, self->list);
    }
    const bool rendered = lofx_gl_render(self->gl, self->list) == LOFX_OK;
    screen_finish();
    return rendered;
}

static const contender tilt_shift = {create_tilt_shift, frame, destroy};
static const contender copy = {create_copy, frame, destroy};
static const lofx_path shader = LOFX_PATH_SHADER;
static const lofx_path fallback = LOFX_PATH_FALLBACK;

const bench_case tilt_shift_cases[] = {
    {"tilt_shift_shader", "frame", &shader, &tilt_shift, "a copy of the screen", {&copy}, 2},
    {"tilt_shift_fallback", "frame", &fallback, &tilt_shift, "a copy of the screen", {&copy}, 2},
    {0},
};
