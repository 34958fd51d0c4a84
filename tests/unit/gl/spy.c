#include "spy.h"

#include "rig.h"

#include <string.h>

gl_spy spy;

/* Every function that is only counted: its name, what it counts, its parameters and arguments. */
#define COUNTED(X)                                                                                 \
    X(GetFloatv, spy.gets++, (GLenum a, GLfloat * b), (a, b))                                      \
    X(GetPointerv, spy.gets++, (GLenum a, void **b), (a, b))                                       \
    X(GetTexEnviv, spy.gets++, (GLenum a, GLenum b, GLint * c), (a, b, c))                         \
    X(GetVertexAttribiv, spy.gets++, (GLuint a, GLenum b, GLint * c), (a, b, c))                   \
    X(GetVertexAttribPointerv, spy.gets++, (GLuint a, GLenum b, void **c), (a, b, c))              \
    X(GetFramebufferAttachmentParameteriv, spy.gets++, (GLenum a, GLenum b, GLenum c, GLint * d),  \
      (a, b, c, d))                                                                                \
    X(DrawElements, spy.draws++, (GLenum a, GLsizei b, GLenum c, const void *d), (a, b, c, d))     \
    X(DrawElementsInstanced, spy.draws++,                                                          \
      (GLenum a, GLsizei b, GLenum c, const void *d, GLsizei e), (a, b, c, d, e))                  \
    X(BufferData, spy.buffer_uploads++, (GLenum a, GLsizeiptr b, const void *c, GLenum d),         \
      (a, b, c, d))                                                                                \
    X(TexImage2D, spy.texture_uploads++,                                                           \
      (GLenum a, GLint b, GLint c, GLsizei d, GLsizei e, GLint f, GLenum g, GLenum h,              \
       const void *i),                                                                             \
      (a, b, c, d, e, f, g, h, i))                                                                 \
    X(TexSubImage2D, spy.texture_uploads++,                                                        \
      (GLenum a, GLint b, GLint c, GLint d, GLsizei e, GLsizei f, GLenum g, GLenum h,              \
       const void *i),                                                                             \
      (a, b, c, d, e, f, g, h, i))                                                                 \
    X(CopyTexSubImage2D, spy.copies++,                                                             \
      (GLenum a, GLint b, GLint c, GLint d, GLint e, GLint f, GLsizei g, GLsizei h),               \
      (a, b, c, d, e, f, g, h))                                                                    \
    X(VertexAttribPointer, spy.pointers++,                                                         \
      (GLuint a, GLint b, GLenum c, GLboolean d, GLsizei e, const void *f), (a, b, c, d, e, f))    \
    X(VertexPointer, spy.pointers++, (GLint a, GLenum b, GLsizei c, const void *d), (a, b, c, d))  \
    X(UniformMatrix4fv, spy.matrices++, (GLint a, GLsizei b, GLboolean c, const GLfloat *d),       \
      (a, b, c, d))                                                                                \
    X(TexParameteri, spy.edge_clamps += c == GL_CLAMP_TO_EDGE, (GLenum a, GLenum b, GLint c),      \
      (a, b, c))                                                                                   \
    X(GenTextures, spy.objects += n, (GLsizei n, GLuint * a), (n, a))                              \
    X(GenVertexArrays, spy.objects += n, (GLsizei n, GLuint * a), (n, a))                          \
    X(GenRenderbuffers, spy.objects += n, (GLsizei n, GLuint * a), (n, a))                         \
    X(GenBuffers, (spy.objects += n, spy.buffers_made++), (GLsizei n, GLuint * a), (n, a))         \
    X(GenFramebuffers, (spy.objects += n, spy.framebuffers_made++), (GLsizei n, GLuint * a),       \
      (n, a))                                                                                      \
    X(DeleteTextures, deleted(n, a), (GLsizei n, const GLuint *a), (n, a))                         \
    X(DeleteVertexArrays, deleted(n, a), (GLsizei n, const GLuint *a), (n, a))                     \
    X(DeleteRenderbuffers, deleted(n, a), (GLsizei n, const GLuint *a), (n, a))                    \
    X(DeleteBuffers, deleted(n, a), (GLsizei n, const GLuint *a), (n, a))                          \
    X(DeleteFramebuffers, deleted(n, a), (GLsizei n, const GLuint *a), (n, a))                     \
    X(DeleteProgram, deleted(1, &a), (GLuint a), (a))

static void deleted(GLsizei count, const GLuint *names) {
    for (int i = 0; i < count; i++) {
        spy.objects -= names[i] != 0;
    }
}

#define DEFINE(name, count, parameters, arguments)                                                 \
    static void spy_##name parameters {                                                            \
        count;                                                                                     \
        rig.api.name arguments;                                                                    \
    }
COUNTED(DEFINE)

static GLboolean spy_IsEnabled(GLenum name) {
    spy.gets++;
    return rig.api.IsEnabled(name);
}

static GLenum spy_GetError(void) {
    cr_assert_fail("glGetError stalls, and takes the game's errors");
    return GL_NO_ERROR;
}

static GLint spy_GetUniformLocation(GLuint program, const GLchar *name) {
    spy.gets++;
    return rig.api.GetUniformLocation(program, name);
}

static void spy_GetIntegerv(GLenum name, GLint *values) {
    spy.gets++;
    rig.api.GetIntegerv(name, values);
    if (name == GL_MAX_TEXTURE_SIZE && spy.max_texture_size) {
        *values = spy.max_texture_size;
    }
}

static const GLubyte *spy_GetString(GLenum name) {
    return name == GL_EXTENSIONS && spy.no_extensions ? (const GLubyte *)""
                                                      : rig.api.GetString(name);
}

static const GLubyte *spy_GetStringi(GLenum name, GLuint index) {
    const GLubyte *text = rig.api.GetStringi(name, index);
    const bool hidden = spy.hidden_extension && strstr((const char *)text, spy.hidden_extension);
    return hidden ? (const GLubyte *)"" : text;
}

static GLuint spy_CreateProgram(void) {
    spy.objects++;
    spy.programs_made++;
    return rig.api.CreateProgram();
}

static GLenum spy_CheckFramebufferStatus(GLenum target) {
    spy.gets++;
    return spy.incomplete_framebuffers ? GL_FRAMEBUFFER_UNSUPPORTED
                                       : rig.api.CheckFramebufferStatus(target);
}

static void spy_ShaderSource(GLuint shader, GLsizei count, const GLchar *const *sources,
                             const GLint *lengths) {
    static const GLchar *const broken[] = {"#error too many instructions\n"};
    rig.api.ShaderSource(shader, count, sources, lengths);
    if (spy.only_version && strncmp(sources[0], spy.only_version, strlen(spy.only_version)) != 0) {
        rig.api.ShaderSource(shader, 1, broken, NULL);
    }
    for (int i = 0; spy.broken_shader && i < count; i++) {
        if (strstr(sources[i], spy.broken_shader)) {
            rig.api.ShaderSource(shader, 1, broken, NULL);
        }
    }
}

#define ENTRY(name) {"gl" #name, (lofx_gl_function)spy_##name},
#define COUNTED_ENTRY(name, count, parameters, arguments) ENTRY(name)

static const struct {
    const char *name;
    lofx_gl_function function;
} spies[] = {COUNTED(COUNTED_ENTRY) ENTRY(IsEnabled) ENTRY(GetString) ENTRY(GetStringi)
                 ENTRY(GetError) ENTRY(GetUniformLocation) ENTRY(GetIntegerv) ENTRY(CreateProgram)
                     ENTRY(CheckFramebufferStatus) ENTRY(ShaderSource)};

/* Whether `name` is `core`, or the same function from an extension. */
static bool names_function(const char *name, const char *core) {
    const size_t length = strlen(core);
    return strncmp(name, core, length) == 0 &&
           strspn(name + length, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == strlen(name + length);
}

lofx_gl_function spy_get_function(const char *name) {
    for (size_t i = 0; i < sizeof spy.hidden / sizeof spy.hidden[0]; i++) {
        if (spy.hidden[i] && strstr(name, spy.hidden[i])) {
            return NULL;
        }
    }
    for (size_t i = 0; i < sizeof spies / sizeof spies[0]; i++) {
        if (names_function(name, spies[i].name)) {
            return spies[i].function;
        }
    }
    return headless_get_function(name);
}
