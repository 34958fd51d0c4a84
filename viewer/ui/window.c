#include "ui/window.h"

#include "headless.h"
#include "maths.h"
#include "report.h"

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

static GLFWwindow *try_window(const context_kind *kind, int width, int height) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, kind->api);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, kind->major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, kind->minor);
    if (kind->profile == LOFX_GL_GL3) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
    return glfwCreateWindow(width, height, "lofx", NULL, NULL);
}

GLFWwindow *window_open(lofx_gl_profile profile, int width, int height) {
    for (const context_kind *kind = best_first; kind < best_first + COUNT_OF(best_first); kind++) {
        const bool wanted = profile == LOFX_GL_AUTO || profile == kind->profile;
        GLFWwindow *window = wanted ? try_window(kind, width, height) : NULL;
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

void window_fit_viewport(GLFWwindow *window, int *width, int *height) {
    typedef void (*viewport_function)(int, int, int, int);
    glfwGetFramebufferSize(window, width, height);
    ((viewport_function)glfwGetProcAddress("glViewport"))(0, 0, *width, *height);
}
