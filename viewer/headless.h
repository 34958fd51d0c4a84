/* A GL context with no window and no display, through EGL. */
#ifndef VIEWER_HEADLESS_H
#define VIEWER_HEADLESS_H

#include <lofx/gl.h>

typedef struct headless headless;

typedef struct headless_desc {
    lofx_gl_profile profile; /* LOFX_GL_AUTO takes the first that opens, from gl3 down */
    int width, height;
    bool rgb565; /* instead of 8 bits of red, green, blue and alpha */
    bool newest; /* leaves the environment alone, for the driver's newest version of that API */
} headless_desc;

/* Makes Mesa take away what `profile` lacks; other drivers ignore it. Mesa reads these variables
   once, so call this before the first context opens, and keep to one profile in a process. */
void headless_set_environment(lofx_gl_profile profile);

/* Sets the environment and opens a context with depth and stencil. It is current, and its viewport
   covers it. On failure, writes the cause to `error` and returns NULL. */
headless *headless_open(const headless_desc *desc, char *error, size_t error_size);

/* Accepts NULL. */
void headless_close(headless *screen);

/* For lofx_gl_desc. */
lofx_gl_function headless_get_function(const char *name);

/* In pixels from the top left. */
void headless_set_viewport(const headless *screen, int x, int y, int width, int height);

/* Writes width * height * 4 bytes of RGBA, top row first. Alpha is 255. */
void headless_read(const headless *screen, uint8_t *pixels);

#endif
