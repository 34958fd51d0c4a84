/* Stands between lofx and GL, to count calls and to play a poorer driver. */
#ifndef TESTS_GL_SPY_H
#define TESTS_GL_SPY_H

#include <lofx/gl.h>

typedef struct gl_spy {
    /* Set these before a renderer is made. */
    const char *hidden[4];        /* functions with one of these in their name are not found */
    const char *broken_shader;    /* shaders that contain this do not compile */
    const char *hidden_extension; /* extensions with this in their name are not listed one by one */
    const char *only_version;     /* shaders whose first line is another do not compile */
    int max_texture_size;
    bool no_extensions, incomplete_framebuffers;

    int gets, draws, buffer_uploads, texture_uploads, copies, edge_clamps, pointers, matrices;
    int objects; /* made and not yet deleted */
    int framebuffers_made, buffers_made, programs_made;
} gl_spy;

extern gl_spy spy;

lofx_gl_function spy_get_function(const char *name);

#endif
