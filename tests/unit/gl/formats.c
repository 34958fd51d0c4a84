/* Framebuffers that are not plain 8-bit colour. */
#include "scene.h"
#include "spy.h"
#include "yard.h"

#include <math.h>
#include <string.h>

/* These leave a flat picture as it is, at least in its middle. */
static const char *const neutral_effects[] = {"fisheye", "tilt_shift", "chromatic_aberration"};

static lofx_chain *chain_named(const char *name) {
    int index = 0;
    while (strcmp(lofx_post_effect_at(index)->name, name) != 0) {
        index++;
    }
    return chain_of(lofx_post_effect_at(index));
}

static lofx_result filter_flat(const char *effect, float level) {
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    rig.api.ClearColor(level, level, level, 1);
    rig.api.Clear(GL_COLOR_BUFFER_BIT);
    lofx_draw_list_reset(rig.list);
    cr_assert_eq(lofx_chain_draw(chain_named(effect), &camera, rig.list), LOFX_OK);
    const lofx_result result = lofx_gl_render(rig.gl, rig.list);
    cr_assert_eq(rig.api.GetError(), GL_NO_ERROR, "%s", effect);
    return result;
}

/* Binds a copy of the picture that has one sample a pixel. */
static void resolve(GLuint framebuffer, GLenum format) {
    const GLuint copy = rig_new_framebuffer(format, 0);
    rig.api.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    rig.api.BlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
    rig.api.BindFramebuffer(GL_FRAMEBUFFER, copy);
}

static float red_at(int x, int y, bool floats) {
    GLfloat exact[4] = {0};
    GLubyte bytes[4] = {0};
    rig.api.ReadPixels(x, y, 1, 1, GL_RGBA, floats ? GL_FLOAT : GL_UNSIGNED_BYTE,
                       floats ? (void *)exact : bytes);
    cr_assert_eq(rig.api.GetError(), GL_NO_ERROR);
    return floats ? exact[0] : (float)bytes[0];
}

/* `stored` is what ReadPixels gives of a framebuffer that was cleared to `level`. */
static void expect_kept(GLenum format, int samples, float level, float stored) {
    for (int i = 0; i < 6; i++) {
        const GLuint framebuffer = rig_new_framebuffer(format, samples);
        const lofx_gl_frame frame = {
            {0, 0, WIDTH, HEIGHT}, framebuffer, samples ? format : 0, samples ? 0 : format};
        lofx_gl_set_frame(rig.gl, i % 2 ? &frame : NULL);
        cr_assert_eq(filter_flat(neutral_effects[i / 2], level), LOFX_OK, "0x%X: %s", format,
                     lofx_last_error(rig.ctx));
        resolve(framebuffer, format);
        for (int y = 3; y < HEIGHT; y += 9) {
            const float found = red_at(40, y, level > 1);
            cr_assert_leq(fabsf(found - stored), stored / 50, "%s on 0x%X with %d samples: %g",
                          neutral_effects[i / 2], format, samples, found);
        }
    }
}

static void on_each_path(lofx_gl_profile api, void (*check)(void)) {
    static const setup limits[] = {{LOFX_GL_AUTO, LOFX_PATH_SHADER},
                                   {LOFX_GL_AUTO, LOFX_PATH_FALLBACK},
                                   {LOFX_GL_GL1, LOFX_PATH_FALLBACK}};
    rig.newest = true;
    rig_open((setup){api, LOFX_PATH_SHADER});
    for (int i = 0; i < 3; i++) {
        cr_assert(rig_restart(limits[i].profile, limits[i].path));
        check();
    }
    rig_close();
}

static void keep_srgb(void) {
    for (int samples = 0; samples <= 4; samples += 4) {
        expect_kept(GL_SRGB8_ALPHA8, samples, 0.5f, 188);
        expect_kept(GL_SRGB8_ALPHA8, samples, 0.0015f, 5); /* 8 linear bits would make it 0 */
    }
}

Test(formats, srgb_is_kept_on_es3) { on_each_path(LOFX_GL_GLES2, keep_srgb); }

Test(formats, srgb_is_kept_on_an_es3_that_always_encodes) {
    spy.hidden_extension = "sRGB";
    on_each_path(LOFX_GL_GLES2, keep_srgb);
}

static void match_plain_colour(void) {
    static uint8_t expected[PICTURE_BYTES];
    rig_new_framebuffer(GL_RGBA8, 0);
    scene_create();
    rig_render();
    memcpy(expected, rig.picture, sizeof expected);
    rig_new_framebuffer(GL_SRGB8_ALPHA8, 0);
    rig_render();
    expect_picture(expected, 1);
}

Test(formats, srgb_stores_the_same_picture_on_es3) {
    on_each_path(LOFX_GL_GLES2, match_plain_colour);
}

static void keep_deep_colour(void) {
    static const GLenum floats[] = {GL_RGBA16F, GL_R11F_G11F_B10F, GL_RGBA32F};
    for (int samples = 0; samples <= 4; samples += 4) {
        for (int i = 0; i < 3; i++) {
            expect_kept(floats[i], samples, 4, 4);
        }
        expect_kept(GL_RGBA16, samples, 0.4f, 102);
        expect_kept(GL_RGB10_A2, samples, 0.4f, 102);
    }
}

Test(formats, deep_colour_is_kept_on_es3) { on_each_path(LOFX_GL_GLES2, keep_deep_colour); }
Test(formats, deep_colour_is_kept_on_a_core_context) {
    on_each_path(LOFX_GL_GL3, keep_deep_colour);
}

static void keep_deep_colour_though_clamped(void) {
    rig_new_framebuffer(GL_RGBA16F, 0);
    rig.api.ClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FIXED_ONLY);
    cr_assert_eq(filter_flat("fisheye", 4), LOFX_OK);
    rig.api.ClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_OK);
    cr_assert_float_eq(red_at(40, 30, true), 4, 0.01);
}

Test(formats, deep_colour_is_kept_on_a_compatibility_context) {
    on_each_path(LOFX_GL_GL2, keep_deep_colour_though_clamped);
}

Test(formats, half_floats_are_kept_on_es2) {
    rig_open((setup){LOFX_GL_GLES2, LOFX_PATH_SHADER});
    rig_new_framebuffer(GL_RGBA16F, 0);
    cr_assert_eq(filter_flat("tilt_shift", 4), LOFX_OK, "%s", lofx_last_error(rig.ctx));
    lofx_command dim = quad(WHOLE, 0, rgb(32, 32, 32)); /* ES 2 reads back only bytes */
    dim.state.blend = LOFX_BLEND_MULTIPLY;
    lofx_draw_list_reset(rig.list);
    add(dim);
    rig_render();
    expect_pixel(40, 58, rgb(128, 128, 128), 2);
    rig_close();
}

static void refuse_what_cannot_be_copied(void) {
    static const GLenum formats[] = {GL_RGBA32F, GL_RG16F};
    for (int i = 0; i < 2; i++) {
        rig_new_framebuffer(formats[i], 0);
        cr_assert_eq(filter_flat("tilt_shift", 4), LOFX_ERROR_UNSUPPORTED);
        cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "colour format"));
        cr_assert_eq(red_at(2, HEIGHT - 2, true), 4);
    }
}

Test(formats, that_cannot_be_captured_are_named_and_left_as_they_were) {
    spy.hidden_extension = "float_linear";
    on_each_path(LOFX_GL_GLES2, refuse_what_cannot_be_copied);
}

static void ignore_the_sample_mask(void) {
    const GLuint framebuffer = rig_new_framebuffer(GL_RGBA8, 4);
    rig.api.Enable(GL_SAMPLE_MASK);
    rig.api.SampleMaski(0, 1);
    add(clearing(BLACK));
    add(quad(WHOLE, 0, RED));
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_OK);
    cr_assert(rig.api.IsEnabled(GL_SAMPLE_MASK));
    resolve(framebuffer, GL_RGBA8);
    cr_assert_eq(red_at(40, 30, false), 255);
}

Test(formats, every_sample_is_drawn_on_desktop_gl) {
    on_each_path(LOFX_GL_GL2, ignore_the_sample_mask);
}

Test(formats, every_sample_is_drawn_on_es3) { on_each_path(LOFX_GL_GLES2, ignore_the_sample_mask); }
