#include "draw/surface.h"
#include "scene.h"
#include "spy.h"

#include <string.h>

static void expect_error(lofx_result result, const char *cause) {
    cr_assert_eq(lofx_last_result(rig.ctx), result);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), cause), "%s", lofx_last_error(rig.ctx));
}

static void expect_it_to_draw(void) {
    add(quad(WHOLE, 0, GREEN));
    rig_render();
    expect_pixel(5, 5, GREEN, 0);
}

TEST_EVERYWHERE(renderer, finds_the_profile_and_keeps_to_a_lower_one) {
    const lofx_gl_profile profile = rig.setup.profile;
    const bool shaders = profile != LOFX_GL_GL1 && profile != LOFX_GL_GLES1;
    cr_assert(rig_restart(LOFX_GL_AUTO, LOFX_PATH_AUTO));
    const lofx_gl_info *info = lofx_gl_get_info(rig.gl);
    cr_assert_eq(info->profile, profile);
    cr_assert_eq(info->path, shaders ? LOFX_PATH_SHADER : LOFX_PATH_FALLBACK);
    cr_assert(info->caps.npot == shaders && info->framebuffers == shaders);
    cr_assert_str_eq(info->version, (const char *)rig.api.GetString(GL_VERSION));

    cr_assert_not(rig_restart(shaders ? LOFX_GL_GL1 : LOFX_GL_GL3, LOFX_PATH_SHADER));
    expect_error(LOFX_ERROR_UNSUPPORTED, "the shader path needs shaders");
    cr_assert(rig_restart(LOFX_GL_GL1, LOFX_PATH_AUTO));
    cr_assert(!rig.caps.shaders && !rig.caps.npot && rig.caps.scratch);
    expect_it_to_draw();
}

TEST_WITH_SHADERS(renderer, auto_survives_a_shader_that_does_not_build) {
    spy.broken_shader = "ONE_FORM";
    cr_assert_not(rig_restart(LOFX_GL_AUTO, LOFX_PATH_SHADER));
    expect_error(LOFX_ERROR_UNSUPPORTED, "\"sprite\" has a vertex shader that does not compile");
    cr_assert_eq(spy.objects, 0);
    cr_assert(rig_restart(LOFX_GL_AUTO, LOFX_PATH_AUTO));
    cr_assert_eq(lofx_gl_get_info(rig.gl)->path, LOFX_PATH_FALLBACK);
    cr_assert_not(rig.caps.shaders);
    expect_it_to_draw();

    spy.broken_shader = "main"; /* then only fixed-function GL can draw */
    cr_assert_eq(rig_restart(LOFX_GL_AUTO, LOFX_PATH_AUTO), rig.setup.profile == LOFX_GL_GL2);
    if (rig.gl) {
        expect_it_to_draw();
    }
}

Test(renderer, says_when_there_is_no_context) {
    rig.ctx = lofx_context_create(NULL);
    lofx_gl_desc desc = lofx_gl_defaults();
    cr_assert_null(lofx_gl_create(rig.ctx, &desc));
    expect_error(LOFX_ERROR_INVALID, "get_function");
    desc.get_function = headless_get_function;
    cr_assert_null(lofx_gl_create(rig.ctx, &desc));
    expect_error(LOFX_ERROR_UNSUPPORTED, "no GL context is current");
    lofx_context_destroy(rig.ctx);
}

static void expect_refusal(lofx_command command, const char *cause) {
    add(clearing(BLUE));
    add(command);
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_ERROR_INVALID);
    expect_error(LOFX_ERROR_INVALID, cause);
    headless_read(rig.screen, rig.picture);
    expect_pixel(0, 0, BLUE, 0);
    lofx_draw_list_reset(rig.list);
}

Test(renderer, names_what_is_wrong_with_a_command_and_runs_the_rest) {
    rig_open((setup){LOFX_GL_GL3, LOFX_PATH_FALLBACK});
    lofx_command command = quad(WHOLE, 0, RED);
    command.as.triangles.vertex_count = 65537;
    expect_refusal(command, "command 1 of the list cannot run: 16-bit indices");
    command = quad(WHOLE, 0, RED);
    command.state.texture = pattern_texture(1, 1);
    command.as.triangles.uvs = NULL;
    expect_refusal(command, "texture coordinates");
    command.state.target = pattern_texture(1, 1);
    expect_refusal(command, "not a surface");
    command.state.target = command.state.texture = lofx_surface_create(rig.ctx);
    expect_refusal(command, "reads the surface that it draws into");
    command = (lofx_command){LOFX_COMMAND_SPRITES, LOFX_STAGE_POST, .as.sprites.count = 1};
    expect_refusal(command, "sprites need the shader path");
    expect_refusal((lofx_command){LOFX_COMMAND_CAPTURE, LOFX_STAGE_POST}, "not a surface");
    rig_close();
}

Test(renderer, draws_nothing_in_a_viewport_of_no_size) {
    rig_open((setup){LOFX_GL_GL1, LOFX_PATH_AUTO});
    scene_create();
    headless_set_viewport(rig.screen, 0, 0, 0, 0);
    rig_render();
    cr_assert_eq(spy.draws + spy.copies, 0);
    rig_close();
}

static bool create_and_render(lofx_context *ctx) {
    static const uint8_t pixels[3 * 3 * 4];
    lofx_draw_list_reset(rig.list);
    lofx_command command = quad(WHOLE, 0, WHITE);
    lofx_gl *gl = lofx_gl_create(ctx, &(lofx_gl_desc){spy_get_function});
    const lofx_draw_list_desc desc = {.max_commands = 1};
    lofx_draw_list *list = gl ? lofx_draw_list_create(ctx, &desc) : NULL;
    lofx_mesh *mesh = list ? lofx_mesh_create(ctx, 16, 3) : NULL;
    lofx_texture *texture =
        mesh ? lofx_texture_create(ctx, &(lofx_texture_desc){3, 3, pixels, .mipmaps = true}) : NULL;
    command.state.texture = texture;
    command.as.triangles.mesh = mesh;
    const bool drawn =
        texture && lofx_draw_list_add(list, &command) && lofx_gl_render(gl, list) == LOFX_OK;
    lofx_texture_destroy(texture);
    lofx_mesh_destroy(mesh);
    lofx_draw_list_destroy(list);
    lofx_gl_destroy(gl);
    return drawn;
}

TEST_EVERYWHERE(renderer, survives_each_refused_allocation) {
    const int objects = spy.objects;
    fail_each_allocation(create_and_render);
    cr_assert_eq(spy.objects, objects);
}

Test(headless, names_the_cause_of_a_failure) {
    char error[256];
    cr_assert_null(headless_open(&(headless_desc){LOFX_GL_GL3, 1 << 20, 1}, error, sizeof error));
    cr_assert_not_null(strstr(error, "larger than the driver's largest picture"), "%s", error);
}
