#include "headless.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>

struct headless {
    EGLDisplay display;
    EGLContext context;
    EGLSurface surface;
    int width, height;
};

typedef struct profile_recipe {
    EGLenum api;
    EGLint renderable;
    EGLint attributes[7];
    const char *environment[3][2];
} profile_recipe;

/* A version override alone removes nothing, so extensions are taken away too. */
static const profile_recipe recipes[] = {
    [LOFX_GL_GL1] = {EGL_OPENGL_API,
                     EGL_OPENGL_BIT,
                     {EGL_NONE},
                     {{"MESA_GL_VERSION_OVERRIDE", "1.1"},
                      {"MESA_EXTENSION_MAX_YEAR", "1997"},
                      {"MESA_EXTENSION_OVERRIDE",
                       "-GL_ARB_texture_non_power_of_two -GL_ARB_fragment_shader "
                       "-GL_ARB_vertex_shader -GL_ARB_instanced_arrays -GL_ARB_texture_float"}}},
    [LOFX_GL_GLES1] = {EGL_OPENGL_ES_API,
                       EGL_OPENGL_ES_BIT,
                       {EGL_CONTEXT_MAJOR_VERSION, 1, EGL_NONE},
                       {{"MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_npot"}}},
    [LOFX_GL_GL2] = {EGL_OPENGL_API,
                     EGL_OPENGL_BIT,
                     {EGL_NONE},
                     {{"MESA_GL_VERSION_OVERRIDE", "2.1"}, {"MESA_GLSL_VERSION_OVERRIDE", "120"}}},
    [LOFX_GL_GLES2] = {EGL_OPENGL_ES_API,
                       EGL_OPENGL_ES2_BIT,
                       {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE},
                       {{"MESA_GLES_VERSION_OVERRIDE", "2.0"}}},
    [LOFX_GL_GL3] = {EGL_OPENGL_API,
                     EGL_OPENGL_BIT,
                     {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                      EGL_NONE},
                     {{NULL}}},
};

void headless_set_environment(lofx_gl_profile profile) {
    const profile_recipe *recipe = &recipes[profile];
    for (int i = 0; i < 3 && recipe->environment[i][0]; i++) {
        setenv(recipe->environment[i][0], recipe->environment[i][1], 1);
    }
}

static EGLint config_value(EGLDisplay display, EGLConfig config, EGLint attribute) {
    EGLint value = 0;
    eglGetConfigAttrib(display, config, attribute, &value);
    return value;
}

/* EGL takes sizes as minimums and lists deeper colour first, so look for the exact one. */
static EGLConfig choose_config(EGLDisplay display, EGLint renderable, bool rgb565) {
    enum { MOST_CONFIGS = 256 };
    const EGLint wanted[][2] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT},
                                {EGL_RENDERABLE_TYPE, renderable},
                                {EGL_DEPTH_SIZE, 16},
                                {EGL_STENCIL_SIZE, 8},
                                {EGL_NONE}};
    EGLConfig configs[MOST_CONFIGS];
    EGLint count = 0;
    eglChooseConfig(display, (const EGLint *)wanted, configs, MOST_CONFIGS, &count);
    for (int i = 0; i < count; i++) {
        if (config_value(display, configs[i], EGL_GREEN_SIZE) == (rgb565 ? 6 : 8) &&
            config_value(display, configs[i], EGL_ALPHA_SIZE) == (rgb565 ? 0 : 8)) {
            return configs[i];
        }
    }
    return NULL;
}

static void release(headless *screen) {
    if (screen->context) {
        if (eglGetCurrentContext() == screen->context) {
            eglMakeCurrent(screen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(screen->display, screen->context);
    }
    if (screen->surface) {
        eglDestroySurface(screen->display, screen->surface);
    }
    screen->context = screen->surface = NULL;
}

#define GL_FUNCTION(type, name) ((PFNGL##type##PROC)eglGetProcAddress("gl" name))

static void attach_buffer(const headless *screen, GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    GL_FUNCTION(GENRENDERBUFFERS, "GenRenderbuffers")(1, &buffer);
    GL_FUNCTION(BINDRENDERBUFFER, "BindRenderbuffer")(GL_RENDERBUFFER, buffer);
    GL_FUNCTION(RENDERBUFFERSTORAGE, "RenderbufferStorage")
    (GL_RENDERBUFFER, format, screen->width, screen->height);
    GL_FUNCTION(FRAMEBUFFERRENDERBUFFER, "FramebufferRenderbuffer")
    (GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

/* A framebuffer object may be far larger than a pbuffer. It goes with the context. */
static bool bind_large_framebuffer(const headless *screen, bool rgb565) {
    GLuint framebuffer = 0;
    GL_FUNCTION(GENFRAMEBUFFERS, "GenFramebuffers")(1, &framebuffer);
    GL_FUNCTION(BINDFRAMEBUFFER, "BindFramebuffer")(GL_FRAMEBUFFER, framebuffer);
    attach_buffer(screen, GL_COLOR_ATTACHMENT0, rgb565 ? GL_RGB565 : GL_RGBA8);
    attach_buffer(screen, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    return GL_FUNCTION(CHECKFRAMEBUFFERSTATUS, "CheckFramebufferStatus")(GL_FRAMEBUFFER) ==
           GL_FRAMEBUFFER_COMPLETE;
}

/* Returns the cause of a failure, or NULL. */
static const char *open_profile(headless *screen, lofx_gl_profile profile, bool rgb565) {
    const profile_recipe *recipe = &recipes[profile];
    release(screen);
    EGLConfig config = choose_config(screen->display, recipe->renderable, rgb565);
    if (!config || !eglBindAPI(recipe->api)) {
        return "the driver has no such pixel format with depth and stencil";
    }
    const bool large =
        screen->width > config_value(screen->display, config, EGL_MAX_PBUFFER_WIDTH) ||
        screen->height > config_value(screen->display, config, EGL_MAX_PBUFFER_HEIGHT);
    screen->context = eglCreateContext(screen->display, config, NULL, recipe->attributes);
    if (!screen->context) {
        return "the driver does not offer that version of GL";
    }
    const EGLint size[] = {EGL_WIDTH, large ? 1 : screen->width, EGL_HEIGHT,
                           large ? 1 : screen->height, EGL_NONE};
    screen->surface = eglCreatePbufferSurface(screen->display, config, size);
    if (!screen->surface ||
        !eglMakeCurrent(screen->display, screen->surface, screen->surface, screen->context)) {
        return "the driver cannot make a picture of that size";
    }
    if (large && !bind_large_framebuffer(screen, rgb565)) {
        return "that is larger than the driver's largest picture";
    }
    return NULL;
}

static const char *open_context(headless *screen, const headless_desc *desc) {
    if (desc->width < 1 || desc->height < 1) {
        return "a picture needs at least one pixel";
    }
    if (!desc->newest) {
        headless_set_environment(desc->profile);
    }
    screen->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(screen->display, NULL, NULL)) {
        return "EGL has no driver that works without a display (Mesa's does)";
    }
    if (desc->profile != LOFX_GL_AUTO) {
        return open_profile(screen, desc->profile, desc->rgb565);
    }
    static const lofx_gl_profile best_first[] = {LOFX_GL_GL3, LOFX_GL_GLES2, LOFX_GL_GL2,
                                                 LOFX_GL_GLES1};
    const char *cause = "";
    for (size_t i = 0; cause && i < sizeof best_first / sizeof best_first[0]; i++) {
        cause = open_profile(screen, best_first[i], desc->rgb565);
    }
    return cause;
}

headless *headless_open(const headless_desc *desc, char *error, size_t error_size) {
    headless *screen = calloc(1, sizeof *screen);
    const char *cause = "out of memory";
    if (screen) {
        screen->width = desc->width;
        screen->height = desc->height;
        cause = open_context(screen, desc);
    }
    if (cause) {
        snprintf(error, error_size, "cannot open a GL context of %dx%d: %s", desc->width,
                 desc->height, cause);
        headless_close(screen);
        return NULL;
    }
    headless_set_viewport(screen, 0, 0, desc->width, desc->height);
    return screen;
}

/* The display stays initialised: eglTerminate would unload Mesa's driver, which then leaks. */
void headless_close(headless *screen) {
    if (screen) {
        release(screen);
        free(screen);
    }
}

lofx_gl_function headless_get_function(const char *name) { return eglGetProcAddress(name); }

void headless_set_viewport(const headless *screen, int x, int y, int width, int height) {
    GL_FUNCTION(VIEWPORT, "Viewport")(x, screen->height - y - height, width, height);
}

void headless_read(const headless *screen, uint8_t *pixels) {
    PFNGLREADPIXELSPROC read_pixels = GL_FUNCTION(READPIXELS, "ReadPixels");
    for (int y = screen->height - 1; y >= 0; y--) {
        read_pixels(0, y, screen->width, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        for (int x = 0; x < screen->width; x++, pixels += 4) {
            pixels[3] = 255;
        }
    }
}
