/* A headless context with a renderer and a list, and a way to run a test on each profile and path.
 */
#ifndef TESTS_GL_RIG_H
#define TESTS_GL_RIG_H

#include "support/counted_context.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <glad/gl.h>
#include <headless.h>
#include <lofx/lofx.h>

enum { WIDTH = 81, HEIGHT = 61, PICTURE_BYTES = WIDTH * HEIGHT * 4 };

typedef struct setup {
    lofx_gl_profile profile;
    lofx_path path;
} setup;

typedef struct gl_rig {
    setup setup;
    bool rgb565, newest;
    headless *screen;
    GladGLContext api; /* the game's own loader */
    allocation_counts allocations;
    lofx_context *ctx;
    lofx_gl *gl;
    lofx_caps caps;
    lofx_draw_list *list;
    uint8_t picture[PICTURE_BYTES];
} gl_rig;

/* Each test has a process, and so a rig, of its own. */
extern gl_rig rig;

/* The shader path's three come first. */
enum { SHADER_SETUPS = 3, ALL_SETUPS = 8 };
extern setup setups[ALL_SETUPS];

#define TEST_ON(count, suite, name)                                                                \
    ParameterizedTestParameters(suite, name) { return cr_make_param_array(setup, setups, count); } \
    static void suite##_##name##_body(void);                                                       \
    ParameterizedTest(setup *chosen, suite, name) {                                                \
        rig_open(*chosen);                                                                         \
        suite##_##name##_body();                                                                   \
        rig_close();                                                                               \
    }                                                                                              \
    static void suite##_##name##_body(void)

#define TEST_EVERYWHERE(suite, name) TEST_ON(ALL_SETUPS, suite, name)
#define TEST_WITH_SHADERS(suite, name) TEST_ON(SHADER_SETUPS, suite, name)

void rig_open(setup chosen);
void rig_open_screen(void); /* in place of any that is open */
void rig_close(void);

/* Binds one of the picture's size, with no depth. */
GLuint rig_new_framebuffer(GLenum format, GLsizei samples);

/* Replaces the renderer and the list. False if the renderer cannot be made. */
bool rig_restart(lofx_gl_profile profile, lofx_path path);

/* Renders the list, which must succeed with no GL error, and reads the picture. */
void rig_render(void);

/* A command whose positions are pixels from the top left of the picture. */
lofx_command quad(lofx_rect rect, float z, lofx_rgba8 color);
lofx_command clearing(lofx_rgba8 color);
void add(lofx_command command);

/* Premultiplied, without mipmaps. */
lofx_texture *texture_of(int width, int height, const void *pixels);

/* Opaque, with no two neighbours alike. */
lofx_rgba8 pattern_at(int x, int y);
lofx_texture *pattern_texture(int width, int height);

lofx_rgba8 pixel_at(int x, int y);
void expect_pixel(int x, int y, lofx_rgba8 expected, int tolerance);
void expect_picture(const uint8_t *expected, int tolerance);

static inline lofx_rgba8 rgb(int r, int g, int b) {
    return (lofx_rgba8){(uint8_t)r, (uint8_t)g, (uint8_t)b, 255};
}

#define WHOLE ((lofx_rect){0, 0, WIDTH, HEIGHT})
#define BLACK rgb(0, 0, 0)
#define WHITE rgb(255, 255, 255)
#define RED rgb(255, 0, 0)
#define GREEN rgb(0, 255, 0)
#define BLUE rgb(0, 0, 255)

#endif
