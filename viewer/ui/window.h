/* A GLFW window with the context of one profile. */
#ifndef VIEWER_UI_WINDOW_H
#define VIEWER_UI_WINDOW_H

#include "picture.h"

#include <lofx/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* False if there is no display. End with glfwTerminate(). */
bool window_system_open(lofx_gl_profile profile);

/* Makes its context current. LOFX_GL_AUTO takes the first that opens. A `scaled` window is larger
   on a dense screen. Reports a failure. */
GLFWwindow *window_open(lofx_gl_profile profile, int width, int height, bool scaled);

/* Areas are in pixels from the top left. */
lofx_area window_area(GLFWwindow *window);
void window_set_viewport(GLFWwindow *window, lofx_area area);
picture window_read(GLFWwindow *window, lofx_area area);

#endif
