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
