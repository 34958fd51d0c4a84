#include "ui/window.h"

#include "headless.h"
#include "maths.h"
#include "report.h"

#include <GLES2/gl2.h>
#include <stdlib.h>

typedef struct context_kind {
    lofx_gl_profile profile;
    int api, major, minor;
} context_kind;

static const context_kind best_first[] = {
    {LOFX_GL_GL3, GLFW_OPENGL_API, 3, 3},      {LOFX_GL_GL2, GLFW_OPENGL_API, 2, 0},
    {LOFX_GL_GLES2, GLFW_OPENGL_ES_API, 2, 0}, {LOFX_GL_GL1, GLFW_OPENGL_API, 1, 1},
    {LOFX_GL_GLES1, GLFW_OPENGL_ES_API, 1, 0},
};

bool window_system_open(lofx_gl_profile profile) {
    headless_set_environment(profile);
    return glfwInit();
}

static GLFWwindow *try_window(const context_kind *kind, int width, int height, bool scaled) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scaled);
    glfwWindowHint(GLFW_CLIENT_API, kind->api);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, kind->major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, kind->minor);
    if (kind->profile == LOFX_GL_GL3) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
    return glfwCreateWindow(width, height, "lofx", NULL, NULL);
}

GLFWwindow *window_open(lofx_gl_profile profile, int width, int height, bool scaled) {
    for (const context_kind *kind = best_first; kind < best_first + COUNT_OF(best_first); kind++) {
        const bool wanted = profile == LOFX_GL_AUTO || profile == kind->profile;
        GLFWwindow *window = wanted ? try_window(kind, width, height, scaled) : NULL;
        if (window) {
            glfwMakeContextCurrent(window);
            glfwSwapInterval(1);
            return window;
        }
    }
    const char *cause = NULL;
    glfwGetError(&cause);
    report("cannot open a window with --gl %s: %s", lofx_gl_profile_name(profile),
           cause ? cause : "GLFW gives no reason");
    return NULL;
}

lofx_area window_area(GLFWwindow *window) {
    lofx_area whole = {0};
    glfwGetFramebufferSize(window, &whole.width, &whole.height);
    return whole;
}

/* GL counts rows from the bottom. */
static int bottom_of(GLFWwindow *window, lofx_area area) {
    return window_area(window).height - area.y - area.height;
}

void window_set_viewport(GLFWwindow *window, lofx_area area) {
    const PFNGLVIEWPORTPROC viewport = (PFNGLVIEWPORTPROC)glfwGetProcAddress("glViewport");
    viewport(area.x, bottom_of(window, area), area.width, area.height);
}

picture window_read(GLFWwindow *window, lofx_area area) {
    const PFNGLREADPIXELSPROC read_pixels = (PFNGLREADPIXELSPROC)glfwGetProcAddress("glReadPixels");
    picture frame = picture_create(area.width, area.height);
    uint8_t *rgba = calloc(picture_area(&frame), 4);
    if (rgba && frame.pixels) {
        read_pixels(area.x, bottom_of(window, area), area.width, area.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, rgba);
        const uint8_t *pixel = rgba;
        for (int y = area.height - 1; y >= 0; y--) {
            for (int x = 0; x < area.width; x++, pixel += 4) {
                memcpy(picture_at(&frame, x, y), pixel, 3);
            }
        }
    } else {
        picture_destroy(&frame);
    }
    free(rgba);
    return frame;
}
