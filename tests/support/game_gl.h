/* A game's own GL functions, apart from those that lofx loads. Link lofx_test_glad. */
#ifndef TESTS_SUPPORT_GAME_GL_H
#define TESTS_SUPPORT_GAME_GL_H

#include <glad/gl.h>
#include <headless.h>

static inline void load_game_gl(GladGLContext *api, lofx_gl_profile profile) {
    if (profile == LOFX_GL_GLES1) {
        gladLoadGLES1Context(api, headless_get_function);
    } else if (profile == LOFX_GL_GLES2) {
        gladLoadGLES2Context(api, headless_get_function);
    } else {
        gladLoadGLContext(api, headless_get_function);
    }
}

#endif
