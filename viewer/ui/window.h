/* A GLFW window with the context of one profile. */
#ifndef VIEWER_UI_WINDOW_H
#define VIEWER_UI_WINDOW_H

#include <lofx/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* False if there is no display. End with glfwTerminate(). */
bool window_system_open(lofx_gl_profile profile);

/* Makes its context current. LOFX_GL_AUTO takes the first that opens. Reports a failure. */
GLFWwindow *window_open(lofx_gl_profile profile, int width, int height);

/* Makes GL's viewport cover the window, and gives its size in pixels. */
void window_fit_viewport(GLFWwindow *window, int *width, int *height);

#endif
