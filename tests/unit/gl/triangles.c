#include "rig.h"

TEST_EVERYWHERE(triangles, land_on_their_pixels_with_the_texture_upright) {
    lofx_command command = quad((lofx_rect){10, 5, 32, 16}, 0, WHITE);
    command.state.texture = pattern_texture(32, 16);
    add(clearing(BLUE));
    add(command);
    rig_render();
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const bool inside = x >= 10 && x < 42 && y >= 5 && y < 21;
            expect_pixel(x, y, inside ? pattern_at(x - 10, y - 5) : BLUE, 1);
        }
    }
}

TEST_EVERYWHERE(triangles, blend_by_the_formulas) {
    const struct {
        lofx_blend blend;
        lofx_rgba8 source, expected;
    } cases[] = {{LOFX_BLEND_NONE, {60, 40, 20, 102}, rgb(60, 40, 20)},
                 {LOFX_BLEND_PREMULTIPLIED, {60, 40, 20, 102}, rgb(120, 130, 140)},
                 {LOFX_BLEND_MULTIPLY, {51, 102, 0, 102}, rgb(80, 150, 120)},
                 {LOFX_BLEND_ALPHA, {60, 40, 20, 102}, rgb(84, 106, 128)},
                 {LOFX_BLEND_ADDITIVE, {60, 40, 20, 102}, rgb(124, 166, 208)},
                 {LOFX_BLEND_ADDITIVE, {60, 40, 20, 255}, rgb(160, 190, 220)}, /* s + d */
                 {LOFX_BLEND_MULTIPLY, {51, 102, 0, 255}, rgb(20, 60, 0)},     /* s d */
                 {LOFX_BLEND_MULTIPLY, {51, 102, 0, 0}, rgb(120, 210, 200)}};  /* (1 + s) d */
    add(clearing(rgb(100, 150, 200)));
    for (int i = 0; i < 8; i++) {
        lofx_command command = quad((lofx_rect){(float)i, 0, 1, 1}, 0, cases[i].source);
        command.state.blend = cases[i].blend;
        add(command);
    }
    rig_render();
    for (int i = 0; i < 8; i++) {
        expect_pixel(i, 0, cases[i].expected, 1);
    }
}

static void add_deep(int x, float z, lofx_depth depth, float bias, lofx_rgba8 color) {
    lofx_command command = quad((lofx_rect){(float)x, 0, 2, 2}, z, color);
    command.state.depth = depth;
    command.state.depth_bias = bias;
    command.state.blend = LOFX_BLEND_ADDITIVE;
    add(command);
}

TEST_EVERYWHERE(triangles, obey_each_depth_mode) {
    const lofx_rgba8 coat = rgb(50, 0, 0);
    lofx_command wall = quad(WHOLE, 0.5f, BLACK);
    wall.state.depth = LOFX_DEPTH_WRITE;
    add(clearing(BLUE));
    add(wall);
    for (int twice = 0; twice < 2; twice++) {
        add_deep(0, 0.9f, LOFX_DEPTH_OFF, 0, coat);
        add_deep(2, 0.9f, LOFX_DEPTH_TEST, 0, coat);
        add_deep(4, 0.5f, LOFX_DEPTH_TEST, 0, coat);
        add_deep(6, twice ? 0.3f : 0.2f, LOFX_DEPTH_TEST, 0, coat);
        add_deep(8, twice ? 0.3f : 0.2f, LOFX_DEPTH_WRITE, 0, coat);
        add_deep(10, 0.5f, LOFX_DEPTH_ONCE, 0, coat);
        add_deep(12, 0.5f, LOFX_DEPTH_ONCE, 1, coat);
    }
    rig_render();
    const int coats[] = {2, 0, 2, 2, 1, 0, 1};
    for (int i = 0; i < 7; i++) {
        expect_pixel(2 * i, 0, rgb(50 * coats[i], 0, 0), 1);
    }
}

TEST_EVERYWHERE(triangles, are_culled_masked_and_scissored) {
    lofx_command front = quad((lofx_rect){0, 0, 1, 1}, 0, WHITE);
    lofx_command culled = quad((lofx_rect){1, 0, 1, 1}, 0, WHITE);
    lofx_command masked = quad((lofx_rect){2, 0, 1, 1}, 0, WHITE);
    lofx_command scissored = quad(WHOLE, 0, RED);
    front.state.cull = LOFX_CULL_BACK;
    culled.state.cull = LOFX_CULL_FRONT;
    masked.state.masked_channels = LOFX_CHANNEL_RED | LOFX_CHANNEL_BLUE;
    scissored.state.scissor = (lofx_rect){10, 20, 5, 3};
    add(clearing(BLACK));
    add(scissored);
    add(masked);
    add(culled);
    add(front);
    rig_render();
    expect_pixel(0, 0, WHITE, 0);
    expect_pixel(1, 0, BLACK, 0);
    expect_pixel(2, 0, GREEN, 0);
    for (int y = 19; y < 24; y++) {
        for (int x = 9; x < 16; x++) {
            expect_pixel(x, y, x >= 10 && x < 15 && y >= 20 && y < 23 ? RED : BLACK, 0);
        }
    }
}

TEST_EVERYWHERE(stages, run_in_their_order_and_only_when_asked) {
    lofx_command post = quad((lofx_rect){0, 0, 1, 1}, 0, RED);
    post.stage = LOFX_STAGE_POST;
    add(post);
    add(quad(WHOLE, 0, GREEN));
    add(clearing(BLUE));
    rig_render();
    expect_pixel(0, 0, RED, 0);
    expect_pixel(1, 0, GREEN, 0);
    lofx_gl_render_stages(rig.gl, rig.list, LOFX_STAGE_PREPARE | LOFX_STAGE_POST);
    headless_read(rig.screen, rig.picture);
    expect_pixel(0, 0, RED, 0);
    expect_pixel(1, 0, BLUE, 0);
}
