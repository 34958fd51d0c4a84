#include "bench/null_gl.h"

#include <GLES2/gl2.h>
#include <fnmatch.h>
#include <string.h>

null_gl_state null_gl;

void null_gl_call(void) { null_gl.calls++; }

void null_gl_upload(unsigned target, ptrdiff_t bytes, const void *data, unsigned usage) {
    static char memory[sizeof(lofx_sprite) * 4 * LOFX_MAX_COMMAND_QUADS];
    static char *volatile seen_by_the_gpu = memory;
    (void)target, (void)usage;
    memcpy(seen_by_the_gpu, data, (size_t)bytes < sizeof memory ? (size_t)bytes : sizeof memory);
    null_gl.uploaded += (size_t)bytes;
    null_gl.calls++;
}

/* It leaves the caller's zeros in place. */
static int get(void) {
    null_gl.calls++;
    null_gl.gets++;
    return 0;
}

static void get_integers(GLenum name, GLint *values) {
    get();
    if (name == GL_VIEWPORT) {
        memcpy(values, (GLint[]){0, 0, 1280, 720}, 4 * sizeof *values);
    } else if (name == GL_MAX_TEXTURE_SIZE) {
        *values = 2048;
    }
}

static const char *get_string(GLenum name) {
    return name == GL_EXTENSIONS ? null_gl.extensions : null_gl.version;
}

static void get_status(GLuint object, GLenum name, GLint *status) {
    (void)object, (void)name;
    *status = GL_TRUE;
}

static GLenum check_framebuffer(void) { return GL_FRAMEBUFFER_COMPLETE; }

static GLuint create_name(void) {
    static GLuint last;
    return ++last;
}

static void generate_names(GLsizei count, GLuint *names) {
    for (int i = 0; i < count; i++) {
        names[i] = create_name();
    }
}

/* The caller removes a C function's arguments, so one that takes none can stand in for any. */
lofx_gl_function null_gl_get_function(const char *name) {
    static const struct {
        const char *pattern;
        lofx_gl_function function;
    } functions[] = {
        {"glBufferData", (lofx_gl_function)null_gl_upload},
        {"glCheckFramebufferStatus", (lofx_gl_function)check_framebuffer},
        {"glCreate*", (lofx_gl_function)create_name},
        {"glGen*", (lofx_gl_function)generate_names},
        {"glGetIntegerv", (lofx_gl_function)get_integers},
        {"glGetProgramiv", (lofx_gl_function)get_status},
        {"glGetShaderiv", (lofx_gl_function)get_status},
        {"glGetString", (lofx_gl_function)get_string},
        {"glGet*", (lofx_gl_function)get},
        {"glIsEnabled", (lofx_gl_function)get},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (fnmatch(functions[i].pattern, name, 0) == 0) {
            return functions[i].function;
        }
    }
    return null_gl_call;
}
