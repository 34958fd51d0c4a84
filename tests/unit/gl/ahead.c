/* What spares a frame work: loading ahead, the canvas, and a list's hints. */
#include "draw/surface.h"
#include "rig.h"
#include "spy.h"

static const lofx_program_desc green_program = {
    .name = "green",
    .vertex = "uniform mat4 u_transform; attribute vec4 a_position;"
              "void main() { gl_Position = u_transform * a_position; }",
    .fragment = "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); /* marked */ }"};

static void show(const lofx_texture *surface) {
    lofx_draw_state state = lofx_picture_state();
    state.texture = surface;
    lofx_draw_surface(rig.list, LOFX_STAGE_POST, &state, WHITE);
}

TEST_EVERYWHERE(ahead, a_frame_after_preloading_builds_and_uploads_nothing) {
    lofx_command textured = quad(WHOLE, 0, WHITE);
    textured.state.texture = pattern_texture(WIDTH, HEIGHT);
    lofx_command shaded = quad((lofx_rect){0, 0, 9, 9}, 0, GREEN);
    lofx_program *program = lofx_program_create(rig.ctx, &green_program);
    shaded.state.shading.program = rig.caps.shaders ? program : NULL;
    for (int round = 0; round < 2; round++) {
        cr_assert_eq(lofx_gl_preload(rig.gl), LOFX_OK);
        const gl_spy before = spy;
        const int allocations = rig.allocations.made;
        add(textured);
        add(shaded);
        cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_OK);
        cr_expect_eq(rig.allocations.made, allocations);
        cr_expect_eq(spy.programs_made, before.programs_made);
        cr_expect_eq(spy.texture_uploads, before.texture_uploads);
        rig_render();
        expect_pixel(4, 4, GREEN, 0);
        rig_open_screen();
        lofx_gl_context_lost(rig.gl);
    }
}

static lofx_scene *idle_scene(void) {
    lofx_scene *made = lofx_scene_create(rig.ctx, NULL);
    cr_assert_eq(lofx_scene_add(made, "glow", lofx_glow_kind(), NULL), LOFX_OK);
    cr_assert_eq(lofx_scene_add(made, "grade", lofx_color_grade_kind(), NULL), LOFX_OK);
    cr_assert_eq(lofx_scene_set_float(made, "glow.strength", 0), LOFX_OK);
    return made;
}

TEST_EVERYWHERE(ahead, a_preloaded_scene_makes_nothing_when_its_idle_effects_wake) {
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    lofx_scene *fx = idle_scene();
    const int draws = spy.draws;
    cr_assert_eq(lofx_gl_preload_scene(rig.gl, fx, &camera), LOFX_OK);
    cr_expect_eq(spy.draws, draws);
    float strength[4];
    cr_expect(lofx_scene_get_floats(fx, "glow.strength", strength) == 1 && strength[0] == 0);
    lofx_scene_set_float(fx, "glow.strength", 0.7f);
    lofx_scene_set_float(fx, "grade.saturation", 0.5f);
    const gl_spy before = spy;
    const int allocations = rig.allocations.made;
    cr_assert_eq(lofx_gl_draw_scene(rig.gl, fx, &camera, LOFX_STAGE_ALL), LOFX_OK);
    cr_expect_gt(spy.draws, draws + 5);
    cr_expect_eq(rig.allocations.made, allocations);
    cr_expect_eq(spy.objects, before.objects);
    cr_expect_eq(spy.texture_uploads, before.texture_uploads + rig.caps.grey_capture);
    lofx_scene_destroy(fx);
}

static void draw_on_canvas(int width, int height) {
    cr_assert_eq(lofx_gl_begin_canvas(rig.gl, width, height), LOFX_OK);
    cr_expect_eq(lofx_gl_begin_canvas(rig.gl, width, height), LOFX_ERROR_INVALID);
    GLint stencil_bits = 8;
    if (rig.setup.profile != LOFX_GL_GL3) {
        rig.api.GetIntegerv(GL_STENCIL_BITS, &stencil_bits);
    }
    cr_expect_eq(stencil_bits, 8);
    lofx_command wipe = clearing(BLUE);
    wipe.as.clear.depth = true;
    lofx_command near = quad((lofx_rect){0, 0, WIDTH, 30}, -0.5f, RED);
    lofx_command far = quad((lofx_rect){0, 0, 40, HEIGHT}, 0.5f, GREEN);
    near.state.depth = far.state.depth = LOFX_DEPTH_WRITE;
    lofx_draw_list_reset(rig.list);
    add(wipe);
    add(near);
    add(far);
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_OK);
    lofx_draw_list_reset(rig.list);
}

TEST_EVERYWHERE(ahead, the_canvas_has_depth_at_any_size_and_is_not_copied) {
    for (int i = 0; i < 4; i++) {
        const int scale = 1 + i % 2;
        const lofx_gl_frame frame = {.viewport = {0, 0, WIDTH, HEIGHT}};
        lofx_gl_set_frame(rig.gl, i < 2 ? NULL : &frame);
        spy.copies = 0;
        draw_on_canvas(WIDTH / scale, HEIGHT / scale);
        const lofx_texture *picture = lofx_gl_end_canvas(rig.gl);
        cr_assert_not_null(picture);
        cr_expect_eq(spy.copies > 0, rig.caps.scratch);
        show(picture);
        rig_render();
        expect_pixel(5, 5, RED, 0);
        expect_pixel(5, HEIGHT - 5, GREEN, 0);
        expect_pixel(WIDTH - 5, HEIGHT - 5, BLUE, 0);
    }
    cr_expect_null(lofx_gl_end_canvas(rig.gl));
    cr_expect_eq(lofx_gl_begin_canvas(rig.gl, 0, 5), LOFX_ERROR_INVALID);
}

TEST_EVERYWHERE(ahead, a_scene_takes_the_canvas_from_its_first_frame_and_keeps_its_targets) {
    const lofx_camera window = lofx_camera_pixels(WIDTH, HEIGHT);
    lofx_scene *fx = idle_scene();
    lofx_scene_set_float(fx, "glow.strength", 0.004f);
    for (int frame = 0; frame < 4; frame++) {
        const int scale = 1 + frame / 2;
        const lofx_camera inner = lofx_camera_pixels(WIDTH / scale, HEIGHT / scale);
        const int uploads = spy.texture_uploads;
        lofx_scene_update(fx, 0.02f);
        draw_on_canvas(inner.width, inner.height);
        cr_assert_eq(lofx_gl_draw_scene(rig.gl, fx, &inner, LOFX_STAGE_ALL & ~LOFX_STAGE_POST),
                     LOFX_OK);
        lofx_chain_set_input(lofx_scene_get_chain(fx), lofx_gl_end_canvas(rig.gl));
        cr_assert_eq(lofx_gl_draw_scene(rig.gl, fx, &window, LOFX_STAGE_POST), LOFX_OK);
        cr_expect(frame % 2 == 0 || spy.texture_uploads == uploads);
        rig_render();
        expect_pixel(5, 5, RED, 2);
        expect_pixel(WIDTH - 5, HEIGHT - 5, BLUE, 2);
    }
    lofx_scene_destroy(fx);
}

TEST_EVERYWHERE(ahead, a_texel_is_combined_only_where_the_renderer_says_so) {
    lofx_command power = quad(WHOLE, 0, WHITE);
    power.state.texture = texture_of(1, 1, &(lofx_rgba8){255, 204, 102, 255});
    power.state.combine = LOFX_COMBINE_FOURTH_POWER;
    add(power);
    if (!rig.caps.combine) {
        cr_expect_eq(lofx_gl_render(rig.gl, rig.list), LOFX_ERROR_INVALID);
        return;
    }
    lofx_command plain = quad((lofx_rect){0, 0, 9, 9}, 0, WHITE);
    lofx_command dot = quad((lofx_rect){20, 0, 9, 9}, 0, rgb(255, 64, 191));
    plain.state.texture = dot.state.texture = power.state.texture;
    dot.state.combine = LOFX_COMBINE_DOT;
    add(dot);
    add(plain);
    rig_render();
    expect_pixel(40, 40, rgb(255, 104, 7), 1);
    expect_pixel(24, 4, rgb(204, 204, 204), 1);
    expect_pixel(4, 4, rgb(255, 204, 102), 0);
}

TEST_EVERYWHERE(ahead, a_capture_copies_only_what_is_needed) {
    lofx_texture *surface = lofx_surface_create(rig.ctx);
    lofx_surface_resize(surface, rig.caps, WIDTH, HEIGHT);
    add(clearing(BLUE));
    lofx_draw_capture(rig.list, LOFX_STAGE_POST, surface, 0, 0);
    lofx_command red = clearing(RED);
    red.stage = LOFX_STAGE_POST;
    add(red);
    add((lofx_command){.type = LOFX_COMMAND_CAPTURE,
                       .stage = LOFX_STAGE_POST,
                       .as.capture = {surface, .needed = {10, 5, 20, 8}}});
    show(surface);
    rig_render();
    expect_pixel(10, 5, RED, 0);
    expect_pixel(29, 12, RED, 0);
    expect_pixel(9, 5, BLUE, 0);
    expect_pixel(29, 13, BLUE, 0);
}

TEST_WITH_SHADERS(ahead, a_command_that_is_skipped_discards_nothing) {
    cr_assert(rig_restart(rig.setup.profile, LOFX_PATH_AUTO));
    spy.broken_shader = "marked";
    lofx_command command = quad(WHOLE, 0, WHITE);
    command.state.shading.program = lofx_program_create(rig.ctx, &green_program);
    command.state.discard = true;
    add(clearing(BLUE));
    add(command);
    rig_render();
    expect_pixel(5, 5, BLUE, 0);
}

TEST_EVERYWHERE(ahead, subtracting_stops_at_zero) {
    cr_assert(rig.caps.subtract);
    lofx_command less = quad(WHOLE, 0, (lofx_rgba8){60, 40, 200, 0});
    less.state.blend = LOFX_BLEND_SUBTRACT;
    lofx_command more = quad((lofx_rect){0, 0, 9, 9}, 0, rgb(1, 2, 3));
    more.state.blend = LOFX_BLEND_ADDITIVE;
    add(clearing(rgb(100, 150, 120)));
    add(less);
    add(more);
    rig_render();
    expect_pixel(20, 20, rgb(40, 110, 0), 0);
    expect_pixel(5, 5, rgb(41, 112, 3), 0);
}
