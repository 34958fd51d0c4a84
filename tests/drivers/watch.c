#include "watch.h"

#include "headless.h"
#include "vertex_shaders.h"

#include <GLES3/gl32.h>
#include <jansson.h>
#include <string.h>

#define REAL(type, name) ((PFNGL##type##PROC)headless_get_function("gl" name))

enum { NO_PROGRAM = -1, SOURCE_SIZE = 1 << 16 };

static const lofx_draw_list *rendering;
static GLuint used;

/* The program that is linking or drawing. At other times a driver compiles shaders of its own. */
static int subject = NO_PROGRAM;

void print_event(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *event = json_vpack_ex(NULL, 0, format, arguments);
    va_end(arguments);
    puts(json_dumpf(event, stdout, 0) == 0 ? "" : "an event could not be printed");
    json_decref(event);
}

static void GL_APIENTRY print_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                      GLsizei length, const GLchar *text, const void *user) {
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    print_event("{ss si sb ss}", "event", "message", "program", subject, "error",
                type == GL_DEBUG_TYPE_ERROR, "text", text);
}

void watch_start(void) {
    REAL(ENABLE, "Enable")(GL_DEBUG_OUTPUT);
    REAL(ENABLE, "Enable")(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    REAL(DEBUGMESSAGECONTROL, "DebugMessageControl")
    (GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    REAL(DEBUGMESSAGECALLBACK, "DebugMessageCallback")(print_message, NULL);
}

static void read_source(GLuint program, GLint stage, char source[SOURCE_SIZE]) {
    GLuint shaders[2];
    GLsizei count = 0;
    source[0] = '\0';
    REAL(GETATTACHEDSHADERS, "GetAttachedShaders")(program, 2, &count, shaders);
    for (int i = 0; i < count; i++) {
        GLint type = 0;
        REAL(GETSHADERIV, "GetShaderiv")(shaders[i], GL_SHADER_TYPE, &type);
        if (type == stage) {
            REAL(GETSHADERSOURCE, "GetShaderSource")(shaders[i], SOURCE_SIZE, NULL, source);
        }
    }
}

/* An effect's program has a name. The renderer's own go by their vertex shader's file. */
static const char *name_program(const char *vertex, const char *fragment) {
    int count = 0;
    const lofx_command *commands =
        rendering ? lofx_draw_list_get_commands(rendering, &count) : NULL;
    const char *name = NULL;
    size_t longest = 0; /* one variant's options may begin with another's */
    for (int i = 0; i < count; i++) {
        const lofx_program *program = commands[i].state.shading.program;
        const lofx_program_desc *desc = program ? &lofx_program_get_info(program)->desc : NULL;
        const char *options = desc && desc->common ? desc->common : "";
        if (desc && strstr(vertex, desc->vertex) && strstr(fragment, desc->fragment) &&
            strstr(vertex, options) && strlen(options) >= longest) {
            name = desc->name;
            longest = strlen(options);
        }
    }
    if (name) {
        return name;
    }
    for (const vertex_shaders_file *file = vertex_shaders; file->path; file++) {
        if (strstr(vertex, file->data)) {
            return file->path;
        }
    }
    return "unnamed";
}

static void GL_APIENTRY link_program(GLuint program) {
    static char vertex[SOURCE_SIZE];
    static char fragment[SOURCE_SIZE];
    read_source(program, GL_VERTEX_SHADER, vertex);
    read_source(program, GL_FRAGMENT_SHADER, fragment);
    print_event("{ss si ss ss ss}", "event", "link", "program", (int)program, "name",
                name_program(vertex, fragment), "vertex", vertex, "fragment", fragment);
    subject = (int)program;
    REAL(LINKPROGRAM, "LinkProgram")(program);
    subject = NO_PROGRAM;
}

static void GL_APIENTRY use_program(GLuint program) {
    used = program;
    REAL(USEPROGRAM, "UseProgram")(program);
}

static void end_draw(void) {
    print_event("{ss si}", "event", "draw", "program", subject);
    subject = NO_PROGRAM;
}

static void GL_APIENTRY draw_arrays(GLenum mode, GLint first, GLsizei count) {
    subject = (int)used;
    REAL(DRAWARRAYS, "DrawArrays")(mode, first, count);
    end_draw();
}

static void GL_APIENTRY draw_elements(GLenum mode, GLsizei count, GLenum type, const void *at) {
    subject = (int)used;
    REAL(DRAWELEMENTS, "DrawElements")(mode, count, type, at);
    end_draw();
}

static void GL_APIENTRY draw_arrays_instanced(GLenum mode, GLint first, GLsizei count,
                                              GLsizei instances) {
    subject = (int)used;
    REAL(DRAWARRAYSINSTANCED, "DrawArraysInstanced")(mode, first, count, instances);
    end_draw();
}

static void GL_APIENTRY draw_elements_instanced(GLenum mode, GLsizei count, GLenum type,
                                                const void *at, GLsizei instances) {
    subject = (int)used;
    REAL(DRAWELEMENTSINSTANCED, "DrawElementsInstanced")(mode, count, type, at, instances);
    end_draw();
}

lofx_gl_function watch_get_function(const char *name) {
    static const struct {
        const char *name;
        lofx_gl_function function;
    } watched[] = {
        {"glLinkProgram", (lofx_gl_function)link_program},
        {"glUseProgram", (lofx_gl_function)use_program},
        {"glDrawArrays", (lofx_gl_function)draw_arrays},
        {"glDrawElements", (lofx_gl_function)draw_elements},
        {"glDrawArraysInstanced", (lofx_gl_function)draw_arrays_instanced},
        {"glDrawElementsInstanced", (lofx_gl_function)draw_elements_instanced},
    };
    for (size_t i = 0; i < sizeof watched / sizeof watched[0]; i++) {
        /* The name may go on with an extension's capitals, such as ARB. */
        const size_t length = strlen(watched[i].name);
        if (strncmp(name, watched[i].name, length) == 0 &&
            !strpbrk(name + length, "abcdefghijklmnopqrstuvwxyz")) {
            return watched[i].function;
        }
    }
    return headless_get_function(name);
}

lofx_result watch_render(lofx_gl *gl, const lofx_draw_list *list) {
    rendering = list;
    const lofx_result result = lofx_gl_render(gl, list);
    rendering = NULL;
    REAL(FLUSH, "Flush")(); /* under a shim, glFinish may wait for ever */
    return result;
}
