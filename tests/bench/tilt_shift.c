/* Tilt-shift over a whole frame on the GL at hand, beside the usual way to do it: two passes at
   full size, of 61 samples each. Both times take in the capture, and wait for GL to finish. */
#include "bench/bench.h"

#include <headless.h>
#include <lofx/lofx.h>
#include <stdlib.h>

#include "draw/surface.h"

enum { WIDTH = 1280, HEIGHT = 720 };

static const lofx_program_desc usual_program = {
    .name = "61 samples",
    .vertex = "uniform mat4 u_transform; attribute vec4 a_position; attribute vec2 a_uv;\n"
              "varying vec2 v_uv;\n"
              "void main() { gl_Position = u_transform * a_position; v_uv = a_uv; }\n",
    .fragment = "uniform sampler2D u_texture0; uniform vec2 u_reach; varying vec2 v_uv;\n"
                "void main() {\n"
                "    vec2 reach = u_reach * smoothstep(0.08, 0.45, abs(v_uv.y - 0.5));\n"
                "    vec4 sum = vec4(0.0);\n"
                "    for (int i = -30; i <= 30; i++) {\n"
                "        float along = float(i) / 30.0;\n"
                "        sum += (1.0 - abs(along)) * texture2D(u_texture0, v_uv + along * reach);\n"
                "    }\n"
                "    gl_FragColor = sum / 30.0;\n"
                "}\n",
    .uniforms = {{"u_reach", 2}}};

/* The contenders take turns on one GL context. */
static headless *screen;
static int screen_users;

typedef struct blur {
    lofx_context *ctx;
    lofx_gl *gl;
    lofx_draw_list *list;
    lofx_chain *chain; /* NULL for the usual way, whose list never changes */
} blur;

static void destroy(void *state) {
    blur *self = state;
    lofx_gl_destroy(self->gl);
    lofx_context_destroy(self->ctx);
    free(self);
    if (--screen_users == 0) {
        headless_close(screen);
    }
}

static blur *create(lofx_path path) {
    blur *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    if (screen_users++ == 0) {
        char error[256];
        screen =
            headless_open(&(headless_desc){.width = WIDTH, .height = HEIGHT}, error, sizeof error);
    }
    self->ctx = bench_context();
    if (screen && self->ctx) {
        self->gl = lofx_gl_create(self->ctx, &(lofx_gl_desc){headless_get_function, .path = path});
    }
    if (self->gl) {
        const lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_gl_get_info(self->gl)->caps);
        self->list = lofx_draw_list_create(self->ctx, &desc);
    }
    if (!self->list) {
        destroy(self);
        return NULL;
    }
    return self;
}

static void *create_lofx(const void *setting) {
    blur *self = create(*(const lofx_path *)setting);
    if (self) {
        self->chain = lofx_chain_create(self->ctx);
    }
    if (self && (!self->chain || !lofx_tilt_shift_add(self->chain))) {
        destroy(self);
        return NULL;
    }
    return self;
}

static bool record_usual(blur *self) {
    /* A tent of this reach has the same variance as the default Gaussian. */
    static const float reaches[2][2] = {{19.4f / WIDTH, 0}, {0, 19.4f / HEIGHT}};
    lofx_program *program = lofx_program_create(self->ctx, &usual_program);
    lofx_texture *surfaces[3] = {lofx_surface_create(self->ctx), lofx_surface_create(self->ctx)};
    bool made = program && surfaces[0] && surfaces[1] &&
                lofx_draw_capture(self->list, LOFX_STAGE_POST, surfaces[0], 0, 0);
    for (int i = 0; made && i < 2; i++) {
        lofx_draw_state state = lofx_picture_state();
        state.texture = surfaces[i];
        state.target = surfaces[i + 1];
        state.shading = (lofx_shading){program, reaches[i]};
        made = lofx_surface_resize(surfaces[i], lofx_draw_list_get_caps(self->list), WIDTH,
                                   HEIGHT) == LOFX_OK &&
               lofx_draw_surface(self->list, LOFX_STAGE_POST, &state, (lofx_rgba8){0});
    }
    return made && lofx_gl_render(self->gl, self->list) == LOFX_OK;
}

static void *create_usual(const void *setting) {
    (void)setting;
    blur *self = create(LOFX_PATH_SHADER);
    if (self && !record_usual(self)) {
        destroy(self);
        return NULL;
    }
    return self;
}

static double frame(void *state) {
    blur *self = state;
    if (self->chain) {
        const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
        lofx_draw_list_reset(self->list);
        lofx_chain_draw(self->chain, &camera, self->list);
    }
    lofx_gl_render(self->gl, self->list);
    headless_get_function("glFinish")();
    return WIDTH * HEIGHT;
}

static const contender subject = {create_lofx, frame, destroy};
static const contender usual = {create_usual, frame, destroy};
static const lofx_path shader = LOFX_PATH_SHADER;
static const lofx_path fallback = LOFX_PATH_FALLBACK;

const bench_case tilt_shift_cases[] = {
    {"tilt_shift_shader", "pixel", &shader, &subject, "two passes of 61 samples", {&usual}},
    {"tilt_shift_fallback", "pixel", &fallback, &subject, "two passes of 61 samples", {&usual}},
    {0},
};
