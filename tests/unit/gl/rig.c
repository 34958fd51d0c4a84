#include "rig.h"

#include "spy.h"
#include "support/game_gl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

gl_rig rig;

setup setups[ALL_SETUPS] = {{LOFX_GL_GL2, LOFX_PATH_SHADER},     {LOFX_GL_GLES2, LOFX_PATH_SHADER},
                            {LOFX_GL_GL3, LOFX_PATH_SHADER},     {LOFX_GL_GL1, LOFX_PATH_FALLBACK},
                            {LOFX_GL_GLES1, LOFX_PATH_FALLBACK}, {LOFX_GL_GL2, LOFX_PATH_FALLBACK},
                            {LOFX_GL_GLES2, LOFX_PATH_FALLBACK}, {LOFX_GL_GL3, LOFX_PATH_FALLBACK}};

static const char *setup_name(void) {
    static char name[32];
    snprintf(name, sizeof name, "%s %s", lofx_gl_profile_name(rig.setup.profile),
             lofx_path_name(rig.setup.path));
    return name;
}

void rig_open_screen(void) {
    const lofx_gl_profile profile = rig.setup.profile;
    char error[256];
    headless_close(rig.screen);
    rig.screen = headless_open(&(headless_desc){profile, WIDTH, HEIGHT, rig.rgb565, rig.newest},
                               error, sizeof error);
    cr_assert_not_null(rig.screen, "%s", error);
    load_game_gl(&rig.api, profile);
}

GLuint rig_new_framebuffer(GLenum format, GLsizei samples) {
    GLuint framebuffer = 0;
    GLuint color = 0;
    rig.api.GenFramebuffers(1, &framebuffer);
    rig.api.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    rig.api.GenRenderbuffers(1, &color);
    rig.api.BindRenderbuffer(GL_RENDERBUFFER, color);
    if (samples) {
        rig.api.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, WIDTH, HEIGHT);
    } else {
        rig.api.RenderbufferStorage(GL_RENDERBUFFER, format, WIDTH, HEIGHT);
    }
    rig.api.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    cr_assert_eq(rig.api.CheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return framebuffer;
}

bool rig_restart(lofx_gl_profile profile, lofx_path path) {
    lofx_gl_destroy(rig.gl);
    lofx_draw_list_destroy(rig.list);
    rig.list = NULL;
    rig.gl = lofx_gl_create(rig.ctx, &(lofx_gl_desc){spy_get_function, profile, path});
    cr_assert_eq(rig.api.GetError(), GL_NO_ERROR, "%s", setup_name());
    if (rig.gl) {
        rig.caps = lofx_gl_get_info(rig.gl)->caps;
        lofx_draw_list_desc desc = lofx_draw_list_defaults(rig.caps);
        desc.max_quads = 1024;
        rig.list = lofx_draw_list_create(rig.ctx, &desc);
    }
    return rig.gl != NULL;
}

void rig_open(setup chosen) {
    rig.setup = chosen;
    rig_open_screen();
    rig.ctx = counted_context(&rig.allocations);
    cr_assert(rig_restart(chosen.profile, chosen.path), "%s", lofx_last_error(rig.ctx));
}

void rig_close(void) {
    lofx_gl_destroy(rig.gl);
    cr_assert_eq(rig.api.GetError(), GL_NO_ERROR, "%s", setup_name());
    lofx_context_destroy(rig.ctx);
    headless_close(rig.screen);
}

void rig_render(void) {
    cr_assert_eq(lofx_draw_list_get_dropped(rig.list), 0);
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_OK, "%s: %s", setup_name(),
                 lofx_last_error(rig.ctx));
    cr_assert_eq(rig.api.GetError(), GL_NO_ERROR, "%s", setup_name());
    headless_read(rig.screen, rig.picture);
}

lofx_command quad(lofx_rect rect, float z, lofx_rgba8 color) {
    static const lofx_uv uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    lofx_vertex *vertices = lofx_draw_list_reserve(rig.list, 4 * sizeof *vertices);
    for (int i = 0; i < 4; i++) {
        vertices[i] = (lofx_vertex){
            {rect.x + rect.width * uvs[i].u, rect.y + rect.height * uvs[i].v, z}, color};
    }
    lofx_command command = {.stage = LOFX_STAGE_TRANSPARENT,
                            .as.triangles = {.vertices = vertices,
                                             .uvs = uvs,
                                             .indices = indices,
                                             .vertex_count = 4,
                                             .index_count = 6}};
    lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    camera.projection[10] = 1;
    lofx_camera_transform(&camera, command.state.transform);
    return command;
}

lofx_command clearing(lofx_rgba8 color) {
    const lofx_color value = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1};
    return (lofx_command){
        .type = LOFX_COMMAND_CLEAR, .stage = LOFX_STAGE_PREPARE, .as.clear = {true, true, value}};
}

void add(lofx_command command) { cr_assert(lofx_draw_list_add(rig.list, &command)); }

lofx_texture *texture_of(int width, int height, const void *pixels) {
    const lofx_texture_desc desc = {
        .width = width, .height = height, .pixels = pixels, .premultiplied = true};
    return lofx_texture_create(rig.ctx, &desc);
}

lofx_rgba8 pattern_at(int x, int y) {
    return rgb(40 + x * 37 % 200, 40 + y * 59 % 200, 40 + x + y);
}

lofx_texture *pattern_texture(int width, int height) {
    lofx_rgba8 *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    for (int i = 0; i < width * height; i++) {
        pixels[i] = pattern_at(i % width, i / width);
    }
    lofx_texture *texture = texture_of(width, height, pixels);
    free(pixels);
    return texture;
}

static lofx_rgba8 pixel_of(const uint8_t *picture, int x, int y) {
    const uint8_t *pixel = picture + (size_t)(y * WIDTH + x) * 4;
    return rgb(pixel[0], pixel[1], pixel[2]);
}

lofx_rgba8 pixel_at(int x, int y) { return pixel_of(rig.picture, x, y); }

void expect_pixel(int x, int y, lofx_rgba8 expected, int tolerance) {
    const lofx_rgba8 found = pixel_at(x, y);
    if (abs(found.r - expected.r) > tolerance || abs(found.g - expected.g) > tolerance ||
        abs(found.b - expected.b) > tolerance) {
        cr_assert_fail("%s: (%d, %d) is %d %d %d, not %d %d %d", setup_name(), x, y, found.r,
                       found.g, found.b, expected.r, expected.g, expected.b);
    }
}

void expect_picture(const uint8_t *expected, int tolerance) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            expect_pixel(x, y, pixel_of(expected, x, y), tolerance);
        }
    }
}
