#include "draw/list.h"
#include "rig.h"
#include "spy.h"

#include <string.h>

static const lofx_program_desc everything = {
    .name = "everything",
    .common = "float half_of(float x) { return x / 2.0; }",
    .vertex = "uniform mat4 u_transform, u_move; uniform mat3 u_turn;\n"
              "attribute vec4 a_position, a_color; attribute float a_stream0;\n"
              "attribute vec3 a_stream1; varying vec3 v_color;\n"
              "void main() {\n"
              "    gl_Position = u_transform * u_move * a_position;\n"
              "    v_color = u_turn * a_stream1 * half_of(a_stream0) * a_color.a;\n"
              "}\n",
    .fragment = "uniform sampler2D u_texture0, u_texture1, u_texture2;\n"
                "uniform float u_gain; uniform vec2 u_at; uniform vec3 u_add[2];\n"
                "uniform vec4 u_scale; varying vec3 v_color;\n"
                "void main() {\n"
                "    vec3 texels = vec3(texture2D(u_texture0, u_at).r,\n"
                "        texture2D(u_texture1, u_at).g, texture2D(u_texture2, u_at).b);\n"
                "    vec3 sum = v_color * u_gain + texels + u_add[1];\n"
                "    gl_FragColor = vec4(sum, 1.0) * u_scale;\n"
                "}\n",
    .uniforms = {{"u_move", 16},
                 {"u_turn", 9},
                 {"u_gain", 1},
                 {"u_unused", 4},
                 {"u_at", 2},
                 {"u_add", 3, 2},
                 {"u_scale", 4}}};

static lofx_program *add_shaded_quad(void) {
    static const struct {
        float move[16], turn[9], gain, unused[4], at[2], add[2][3], scale[4];
    } uniforms = {{[0] = 1, [5] = 1, [10] = 1, [12] = 10, [15] = 1},
                  {0, 1, 0, 0, 0, 1, 1, 0, 0},
                  2,
                  {9, 9, 9, 9},
                  {0.5f, 0.5f},
                  {{9, 9, 9}, {0.2f, 0, 0}},
                  {1, 1, 0.5f, 1}};
    static const float ones[] = {1, 1, 1, 1};
    static const float strided[] = {0.2f, 0.4f, 0, 9, 0.2f, 0.4f, 0,   9,
                                    0.2f, 0.4f, 0, 9, 0.2f, 0.4f, 0.0f};
    lofx_program *program = lofx_program_create(rig.ctx, &everything);
    lofx_command command = quad((lofx_rect){0, 0, 4, 4}, 0, WHITE);
    command.state.texture = texture_of(1, 1, (uint8_t[]){10, 0, 0, 255});
    command.state.shading = (lofx_shading){program,
                                           uniforms.move,
                                           {texture_of(1, 1, (uint8_t[]){0, 20, 0, 255}),
                                            texture_of(1, 1, (uint8_t[]){0, 0, 30, 255})}};
    command.as.triangles.streams[0] = (lofx_stream){ones, 1};
    command.as.triangles.streams[1] = (lofx_stream){strided, 3, 16};
    add(clearing(BLACK));
    add(command);
    return program;
}

TEST_WITH_SHADERS(programs, get_their_uniforms_textures_and_streams) {
    const lofx_program *program = add_shaded_quad();
    add(quad((lofx_rect){20, 0, 1, 1}, 0, GREEN));
    rig_render();
    cr_assert(list_can_shade(rig.list, program) && rig.caps.fragment_highp);
    expect_pixel(1, 1, BLACK, 0);
    expect_pixel(11, 1, rgb(10 + 51, 20 + 51, (30 + 102) / 2), 1);
    expect_pixel(20, 0, GREEN, 0);
}

TEST_WITH_SHADERS(programs, that_do_not_build_are_an_error_or_send_auto_to_the_fallback) {
    spy.broken_shader = "u_gain";
    add_shaded_quad();
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_ERROR_UNSUPPORTED);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "\"everything\" has a fragment shader"));
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "too many instructions"));

    cr_assert(rig_restart(rig.setup.profile, LOFX_PATH_AUTO));
    const lofx_program *program = add_shaded_quad();
    add(quad((lofx_rect){20, 0, 1, 1}, 0, GREEN));
    rig_render();
    cr_assert_not(list_can_shade(rig.list, program));
    expect_pixel(11, 1, BLACK, 0);
    expect_pixel(20, 0, GREEN, 0);
    const int attempts = spy.programs_made;
    rig_render();
    cr_assert_eq(spy.programs_made, attempts);
}
