#include "draw/surface.h"
#include "rig.h"
#include "scene.h"
#include "spy.h"

#include <stdlib.h>
#include <string.h>

static lofx_texture *surface_of(int width, int height) {
    lofx_texture *surface = lofx_surface_create(rig.ctx);
    cr_assert_eq(lofx_surface_resize(surface, rig.caps, width, height), LOFX_OK);
    return surface;
}

static void add_surface(const lofx_texture *surface, const lofx_texture *target, lofx_rgba8 color) {
    lofx_draw_state state = lofx_picture_state();
    state.texture = surface;
    state.target = target;
    cr_assert(lofx_draw_surface(rig.list, LOFX_STAGE_POST, &state, color));
}

/* Fills the picture pixel for pixel on any profile, and leaves the list empty. */
static void draw_pattern(void) {
    lofx_draw_list_reset(rig.list);
    lofx_command command = quad((lofx_rect){0, 0, 128, 64}, 0, WHITE);
    command.state.texture = pattern_texture(128, 64);
    add(command);
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_OK);
    lofx_draw_list_reset(rig.list);
}

static bool inside(lofx_area area, int x, int y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/* Captures the viewport, wipes it, and draws it back without its green. */
static void add_filter(lofx_area view) {
    lofx_texture *surface = surface_of(view.width, view.height);
    lofx_command wipe = clearing(GREEN);
    wipe.stage = LOFX_STAGE_POST;
    headless_set_viewport(rig.screen, view.x, view.y, view.width, view.height);
    lofx_draw_capture(rig.list, LOFX_STAGE_POST, surface, 0, 0);
    add(wipe);
    add_surface(surface, NULL, rgb(255, 0, 255));
}

static lofx_rgba8 unfiltered[WIDTH * HEIGHT];

static void expect_filtered(lofx_area view, int tolerance) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        lofx_rgba8 expected = unfiltered[i];
        expected.g = inside(view, i % WIDTH, i / WIDTH) ? 0 : expected.g;
        expect_pixel(i % WIDTH, i / WIDTH, expected, tolerance);
    }
    headless_set_viewport(rig.screen, 0, 0, WIDTH, HEIGHT);
}

static const lofx_area views[] = {{0, 0, WIDTH, HEIGHT}, {41, 7, 31, 32}};

static void filter_each_view(void) {
    for (int i = 0; i < 2; i++) {
        draw_pattern();
        headless_read(rig.screen, (uint8_t *)unfiltered);
        cr_assert_gt(unfiltered[1].r, unfiltered[0].r);
        add_filter(views[i]);
        rig_render();
        expect_filtered(views[i], 0);
    }
}

TEST_EVERYWHERE(capture, is_exact_and_keeps_to_its_viewport_on_rgb565_too) {
    filter_each_view();
    rig.rgb565 = true;
    rig_open_screen();
    lofx_gl_context_lost(rig.gl);
    filter_each_view();
}

/* Magnified, a capture shows any padding or neighbour that filtering lets in. */
static void expect_clean_edges(lofx_texture *surface, lofx_area area, lofx_rgba8 color) {
    lofx_surface_resize(surface, rig.caps, area.width, area.height);
    lofx_draw_list_reset(rig.list);
    add(clearing(GREEN));
    add(quad((lofx_rect){(float)area.x, (float)area.y, (float)area.width, (float)area.height}, 0,
             color));
    lofx_draw_capture(rig.list, LOFX_STAGE_POST, surface, area.x, area.y);
    add_surface(surface, NULL, WHITE);
    rig_render();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        expect_pixel(i % WIDTH, i / WIDTH, color, 0);
    }
}

TEST_EVERYWHERE(capture, of_a_rectangle_has_clean_edges_after_each_resize) {
    lofx_texture *surface = lofx_surface_create(rig.ctx);
    expect_clean_edges(surface, (lofx_area){9, 5, 5, 3}, RED);
    expect_clean_edges(surface, (lofx_area){70, 50, 7, 6}, BLUE);
    expect_clean_edges(surface, (lofx_area){1, 1, 4, 9}, WHITE);
}

Test(capture, has_clean_edges_on_a_driver_that_cannot_clamp_to_them) {
    spy.no_extensions = true;
    rig_open((setup){LOFX_GL_GL1, LOFX_PATH_AUTO});
    expect_clean_edges(lofx_surface_create(rig.ctx), (lofx_area){9, 5, 5, 6}, RED);
    cr_assert_eq(spy.edge_clamps, 0);
    rig_close();
}

static void filter_multisampled(GLenum format, bool told) {
    const lofx_area view = views[1];
    const GLuint framebuffer = rig_new_framebuffer(format, 4);
    rig.api.BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    draw_pattern();
    add_filter(view);
    const lofx_gl_frame frame = {
        {view.x, HEIGHT - view.y - view.height, view.width, view.height}, framebuffer, format};
    lofx_gl_set_frame(rig.gl, told ? &frame : NULL);
    spy.gets = 0;
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_OK);
    cr_assert_eq(rig.api.GetError(), GL_NO_ERROR);
    cr_assert_eq(spy.gets == 0, told);
    lofx_gl_set_frame(rig.gl, NULL);
    GLint bound[2] = {0};
    rig.api.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound[0]);
    rig.api.GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &bound[1]);
    cr_assert(bound[0] == (GLint)framebuffer && bound[1] == (told ? bound[0] : 0));
    rig_new_framebuffer(format, 0);
    rig.api.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    rig.api.BlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
    rig.api.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound[0]);
    rig.api.BindFramebuffer(GL_FRAMEBUFFER, bound[0]);
    headless_read(rig.screen, rig.picture);
    expect_filtered(view, 1);
}

TEST_WITH_SHADERS(capture, reads_the_games_framebuffer_object_even_if_multisampled) {
    for (lofx_path path = LOFX_PATH_SHADER; path <= LOFX_PATH_FALLBACK; path++) {
        cr_assert(rig_restart(rig.setup.profile, path));
        rig_new_framebuffer(GL_RGBA8, 0);
        filter_each_view();
        if (rig.setup.profile != LOFX_GL_GLES2) { /* which has no multisampled ones */
            filter_multisampled(GL_RGBA8, false);
            filter_multisampled(GL_RGB10_A2, false);
            filter_multisampled(GL_RGBA8, true);
        }
    }
}

/* As on the Mali-400's desktop GL, and many an old laptop. */
Test(capture, uses_framebuffer_objects_of_the_ext_kind) {
    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_framebuffer_object", 1);
    rig.newest = true;
    rig_open((setup){LOFX_GL_GL2, LOFX_PATH_SHADER});
    cr_assert_not(strstr((const char *)rig.api.GetString(GL_EXTENSIONS), "ARB_framebuffer_object"));
    cr_assert_not(rig.caps.scratch);
    filter_each_view();
    rig_close();
}

/* ES 3 is stricter than desktop GL about formats and rectangles. */
Test(capture, resolves_samples_on_es3) {
    rig.newest = true;
    rig_open((setup){LOFX_GL_GLES2, LOFX_PATH_SHADER});
    filter_each_view();
    filter_multisampled(GL_RGBA8, false);
    filter_multisampled(GL_RGB8, false);
    rig_close();
}

/* Prepare draws red over blue into a target; it is shown later, over the game's own scene. */
static void draw_through_a_target(void) {
    const lofx_area view = views[1];
    lofx_texture *target = surface_of(10, 6);
    lofx_draw_list_reset(rig.list);
    add(clearing(GREEN));
    rig_render();
    lofx_draw_list_reset(rig.list);
    lofx_command command = quad((lofx_rect){0, 0, WIDTH, HEIGHT / 2.0f}, 0.5f, (lofx_rgba8){255});
    command.stage = LOFX_STAGE_PREPARE;
    command.state.target = target;
    command.state.depth = LOFX_DEPTH_WRITE;
    lofx_command wipe = clearing(BLUE);
    wipe.state.target = target;
    add(wipe);
    add(command);
    lofx_draw_state state = lofx_picture_state();
    state.texture = target;
    state.blend = LOFX_BLEND_ALPHA;
    state.depth = LOFX_DEPTH_TEST;
    state.transform[14] = 0.9f;
    lofx_draw_surface(rig.list, LOFX_STAGE_GROUND, &state, WHITE);
    headless_set_viewport(rig.screen, view.x, view.y, view.width, view.height);
    rig_render();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        if (!inside(view, x, y)) {
            expect_pixel(x, y, GREEN, 0);
        } else if (y < view.y + 13 || y > view.y + 18) {
            expect_pixel(x, y, y < view.y + 13 ? RED : BLUE, 0);
        }
    }
    headless_set_viewport(rig.screen, 0, 0, WIDTH, HEIGHT);
}

TEST_EVERYWHERE(targets, are_upright_opaque_and_leave_depth_and_neighbours_alone) {
    static uint8_t expected[PICTURE_BYTES];
    draw_through_a_target();
    scene_create();
    rig_render();
    memcpy(expected, rig.picture, sizeof expected);

    spy.incomplete_framebuffers = true;
    cr_assert(rig_restart(rig.setup.profile, rig.setup.path));
    cr_assert(rig.caps.scratch);
    draw_through_a_target();
    scene_create();
    rig_render();
    expect_picture(expected, 1);
}

Test(targets, as_scratch_are_refused_where_they_would_spoil_the_scene) {
    rig_open((setup){LOFX_GL_GL1, LOFX_PATH_AUTO});
    lofx_command wipe = clearing(RED);
    wipe.state.target = surface_of(8, 8);
    wipe.stage = LOFX_STAGE_GROUND;
    add(wipe);
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_ERROR_INVALID);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "prepare and post"));
    wipe.state.target = surface_of(WIDTH + 1, 8);
    wipe.stage = LOFX_STAGE_POST;
    add(wipe);
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_ERROR_INVALID);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "larger than the viewport"));
    rig_close();
}

TEST_EVERYWHERE(surfaces, views_of_two_sizes_take_turns_without_new_textures) {
    lofx_scene *scene = lofx_scene_create(rig.ctx, NULL);
    cr_assert_eq(lofx_scene_add(scene, "glow", lofx_glow_kind(), NULL), LOFX_OK);
    gl_spy settled = {0};
    for (int view = 0; view < 8; view++) {
        const int shrink = 1 + view % 2;
        const lofx_camera camera = lofx_camera_pixels(WIDTH / shrink, HEIGHT / shrink);
        settled = view == 4 ? spy : settled;
        headless_set_viewport(rig.screen, 0, 0, camera.width, camera.height);
        cr_assert_eq(lofx_gl_draw_scene(rig.gl, scene, &camera, LOFX_STAGE_ALL), LOFX_OK);
    }
    cr_expect_gt(settled.texture_uploads, 0);
    cr_expect_eq(spy.texture_uploads, settled.texture_uploads);
    cr_expect_eq(spy.framebuffers_made, settled.framebuffers_made);
    lofx_scene_destroy(scene);
}
