/* The fill that `lofx cost` reports, against GL's own count of the samples that pass. */
#include "cost/trial.h"
#include "demos/registry.h"
#include "maths.h"
#include "report.h"
#include "studio.h"
#include "support/game_gl.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <lofx/quality.h>

enum { WIDTH = 640, HEIGHT = 360 };

typedef struct route {
    lofx_gl_profile profile;
    lofx_path path;
} route;

typedef struct rig {
    lofx_context *ctx;
    studio room;
    GladGLContext gl;
    GLuint query;
    double worst_error;
} rig;

/* OpenGL 1.1 has no counter, so that profile is a mask over a context that has. */
static void rig_open(rig *self, const route *way) {
    *self = (rig){.ctx = reporting_context(LOFX_SIMD_AUTO)};
    const lofx_gl_profile context = way->profile == LOFX_GL_GL1 ? LOFX_GL_GL2 : way->profile;
    const headless_desc screen = {.profile = context, .width = WIDTH, .height = HEIGHT};
    cr_assert(studio_open(&self->room, self->ctx, &screen, way->path));
    self->room.drawer.gl_desc.profile = way->profile;
    cr_assert(renderer_set_path(&self->room.drawer, way->path));
    load_game_gl(&self->gl, context);
    self->gl.GenQueries(1, &self->query);
}

static void rig_close(rig *self) {
    studio_close(&self->room);
    lofx_context_destroy(self->ctx);
}

static double count_samples(rig *self, const demo *shown, bool tests_depth) {
    const lofx_camera camera = demo_camera(shown, NULL, WIDTH, HEIGHT);
    GLuint samples = 0;
    cr_assert(renderer_record(&self->room.drawer, shown, &camera));
    int count = 0;
    lofx_command *commands =
        (lofx_command *)lofx_draw_list_get_commands(self->room.drawer.list, &count);
    for (int i = 0; !tests_depth && i < count; i++) {
        commands[i].state.depth = LOFX_DEPTH_OFF;
    }
    self->gl.BeginQuery(GL_SAMPLES_PASSED, self->query);
    cr_assert_eq(lofx_gl_render(self->room.drawer.gl, self->room.drawer.list), LOFX_OK);
    self->gl.EndQuery(GL_SAMPLES_PASSED);
    self->gl.GetQueryObjectuiv(self->query, GL_QUERY_RESULT, &samples);
    return samples;
}

static void enable(const demo *shown, const char *name, bool enabled) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(shown->scene);
    for (int i = 0; i < desc->effect_count; i++) {
        const lofx_scene_entry *each = &desc->effects[i];
        if (strcmp(each->name, name) == 0 || strcmp(each->kind->name, name) == 0) {
            cr_assert_eq(lofx_scene_enable(shown->scene, each->name, enabled), LOFX_OK);
        }
    }
}

/* The samples that a frame loses without an effect, or without all of a kind. */
static double count_share(rig *self, const demo *shown, const char *name, bool tests_depth) {
    const double all = count_samples(self, shown, tests_depth);
    enable(shown, name, false);
    const double rest = count_samples(self, shown, tests_depth);
    enable(shown, name, true);
    return all - rest;
}

/* A few pixels more allow for rounding in an effect that covers almost none. */
static void expect_near(rig *self, const char *what, const char *part, double screens,
                        double samples) {
    const double miss = fabs(screens * WIDTH * HEIGHT - samples);
    cr_expect_leq(miss, 0.05 * samples + 4, "%s, %s, at quality %g: %.0f pixels, and GL has %.0f",
                  what, part, (double)lofx_context_get_quality(self->ctx), screens * WIDTH * HEIGHT,
                  samples);
    self->worst_error = fmax(self->worst_error, miss / fmax(samples, 100));
}

/* The scenery is most of a frame, so particles and shadows are checked by themselves too. */
static void check(rig *self, const char *what, const char *setting) {
    /* A list would keep the size of its smoke's target from the subject before. */
    lofx_draw_list_destroy(self->room.drawer.list);
    self->room.drawer.list = NULL;
    demo_settings settings = {.set = {setting}};
    demo *shown = demo_open(self->ctx, what, &settings);
    cr_assert(shown);
    demo_run_to(shown, DEMO_BEST_TIME, DEMO_FPS);
    const cost_subject subject = {what,   settings, renderer_like(&self->room.drawer),  WIDTH,
                                  HEIGHT, DEMO_FPS, lofx_context_get_quality(self->ctx)};
    cost_frame frame = {0};
    cr_assert(cost_of_moment(&frame, &subject, shown->time, false));
    const double all = count_samples(self, shown, true);
    expect_near(self, what, "all", frame.total.of[COST_SHADED], all);
    cr_expect_float_eq(lofx_draw_list_get_stats(self->room.drawer.list, WIDTH, HEIGHT).copied,
                       frame.total.of[COST_COPIED], 1e-4, "%s: the copies differ", what);
    if (demo_count_views(shown) > 1) { /* what a reflection shows of an effect is in water's row */
        cr_assert_eq(lofx_scene_set_float(shown->scene, "water.mirror", 0), LOFX_OK);
    }
    for (const cost_row *row = frame.rows; row < frame.rows + frame.row_count; row++) {
        const double *figures = row->figures.of;
        if (row->kind == COST_OF_PARTICLES || strcmp(row->name, "snow_shadows") == 0) {
            expect_near(self, what, row->name, figures[COST_SHADED],
                        count_share(self, shown, row->name, true));
        } else if (strcmp(row->name, "planar_shadow") == 0) {
            /* Its seals lie at one depth, so rounding decides which of them pass. */
            expect_near(self, what, row->name, figures[COST_SHADED] + figures[COST_HIDDEN],
                        count_share(self, shown, row->name, false));
        }
    }
    cost_frame_destroy(&frame);
    demo_close(shown);
}

ParameterizedTestParameters(cost_fill, is_within_5_percent_of_gls_counter) {
    static route routes[] = {{LOFX_GL_GL3, LOFX_PATH_SHADER},
                             {LOFX_GL_GL3, LOFX_PATH_FALLBACK},
                             {LOFX_GL_GL1, LOFX_PATH_FALLBACK}};
    return cr_make_param_array(route, routes, COUNT_OF(routes));
}

ParameterizedTest(const route *way, cost_fill, is_within_5_percent_of_gls_counter) {
    static const float qualities[] = {1, 0.75f, 0};
    rig self;
    rig_open(&self, way);
    for (int q = 0; q < COUNT_OF(qualities); q++) {
        lofx_context_set_quality(self.ctx, qualities[q]);
        for (int i = 0; i < catalogue_count(); i++) {
            check(&self, catalogue_name(i), NULL);
        }
    }
    lofx_context_set_quality(self.ctx, 1);
    check(&self, "street_lamp", "snow_shadows.method=buffer");
    check(&self, "street_lamp", "snow_shadows.method=baked");
    cr_log_info("%s on %s: at most %.2f%% off", lofx_path_name(way->path),
                lofx_gl_profile_name(way->profile), 100 * self.worst_error);
    rig_close(&self);
}

Test(cost_fill, follows_a_scissor_and_counts_what_is_hidden) {
    const lofx_vertex corners[] = {
        {.position = {-1, -1}}, {.position = {3, -1}}, {.position = {-1, 3}}};
    const uint16_t indices[] = {0, 1, 2};
    lofx_command cover = {
        .state = {.transform = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                  .depth = LOFX_DEPTH_ONCE,
                  .scissor = {10, 20, 30, 400}},
        .as.triangles = {
            .vertices = corners, .indices = indices, .vertex_count = 3, .index_count = 3}};
    raster pixels;
    cr_assert(raster_open(&pixels, 200, 100, METER_EXACT));
    pixel_count count = raster_run(&pixels, &cover);
    cr_expect(count.shaded == 30 * 80 && count.hidden == 0);
    cover.state.scissor = (lofx_rect){0};
    count = raster_run(&pixels, &cover);
    cr_expect(count.shaded == 200 * 100 - 30 * 80 && count.hidden == 30 * 80);
    raster_close(&pixels);
}
