/* The pictures that the examples save. */
#ifndef TESTS_EXAMPLES_PICTURES_H
#define TESTS_EXAMPLES_PICTURES_H

#include "commands/desktop.h"

/* Goes before a command, which then has only OpenGL 1.1. */
#define ON_GL1                                                                                     \
    "env MESA_GL_VERSION_OVERRIDE=1.1 MESA_EXTENSION_MAX_YEAR=1997"                                \
    " MESA_EXTENSION_OVERRIDE='-GL_ARB_texture_non_power_of_two -GL_ARB_fragment_shader"           \
    " -GL_ARB_vertex_shader' "

/* Runs `PROGRAM --shot FILE ARGUMENTS`, and reads that file. */
picture take_shot(const char *program, const char *arguments);

/* Holds a frame to docs/pictures/NAME.png, so that the manual cannot go stale. With
   LOFX_REFRESH_GOLDENS set, writes that picture first. */
void expect_as_documented(const picture *frame, const char *name);

#endif
