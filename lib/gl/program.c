/* Builds GLSL ES 1.00 on any driver with shaders, and gives programs their uniforms. */
#include "core/vector.h"
#include "gl/renderer.h"

#include <stdio.h>

/* Each GL promises only its own GLSL, and a core context may refuse any older. */
static const char *version_line(const lofx_gl_api *api) {
    switch (api->desktop) {
    case 0: return "#version 100\n";
    case 20: return "#version 110\n";
    case 21: return "#version 120\n";
    case 30: return "#version 130\n";
    case 31: return "#version 140\n";
    case 32: return "#version 150\n";
    default: return "#version 330 core\n";
    }
}

static const char *prelude(const lofx_gl_driver *driver, bool fragment) {
    if (driver->es) {
        return fragment ? "precision mediump float;\n" : "";
    }
    if (driver->api.desktop < 30) {
        return "#define lowp\n#define mediump\n#define highp\n";
    }
    return fragment ? "#define varying in\n#define texture2D texture\n"
                      "#define texture2DProj textureProj\n"
                      "#define gl_FragColor lofx_color\nout vec4 lofx_color;\n"
                    : "#define attribute in\n#define varying out\n";
}

/* Starts a message, and returns where the driver's log goes on from it. */
static GLsizei blame(char message[LOFX_MESSAGE_SIZE], const lofx_program_desc *desc,
                     const char *what) {
    return snprintf(message, LOFX_MESSAGE_SIZE, "program \"%.100s\" %s: ", desc->name, what);
}

static bool attach_shader(lofx_gl *gl, GLuint program, const lofx_program_desc *desc, bool fragment,
                          char message[LOFX_MESSAGE_SIZE]) {
    const lofx_gl_api *api = &gl->driver.api;
    const char *const sources[] = {version_line(api), prelude(&gl->driver, fragment),
                                   desc->common ? desc->common : "", "\n#line 1\n",
                                   fragment ? desc->fragment : desc->vertex};
    const GLuint shader = api->CreateShader(fragment ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    GLint compiled = 0;
    api->ShaderSource(shader, LOFX_COUNT(sources), sources, NULL);
    api->CompileShader(shader);
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        api->AttachShader(program, shader);
    } else {
        const GLsizei used = blame(message, desc,
                                   fragment ? "has a fragment shader that does not compile"
                                            : "has a vertex shader that does not compile");
        api->GetShaderInfoLog(shader, LOFX_MESSAGE_SIZE - used, NULL, message + used);
    }
    api->DeleteShader(shader);
    return compiled;
}

static bool link_program(const lofx_gl_api *api, GLuint program, const lofx_program_desc *desc,
                         char message[LOFX_MESSAGE_SIZE]) {
    static const char *const attributes[A_COUNT] = {"a_position", "a_color",   "a_uv",
                                                    "a_stream0",  "a_stream1", "a_stream2"};
    for (GLuint i = 0; i < A_COUNT; i++) {
        api->BindAttribLocation(program, i, attributes[i]);
    }
    GLint linked = 0;
    api->LinkProgram(program);
    api->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        const GLsizei used = blame(message, desc, "does not link");
        api->GetProgramInfoLog(program, LOFX_MESSAGE_SIZE - used, NULL, message + used);
    }
    return linked;
}

bool lofx_gl_program_build(lofx_gl *gl, const lofx_program_desc *desc, lofx_gl_program *program,
                           char message[LOFX_MESSAGE_SIZE]) {
    const lofx_gl_api *api = &gl->driver.api;
    const GLuint name = api->CreateProgram();
    if (!attach_shader(gl, name, desc, false, message) ||
        !attach_shader(gl, name, desc, true, message) || !link_program(api, name, desc, message)) {
        api->DeleteProgram(name);
        return false;
    }
    program->name = name;
    program->transform = api->GetUniformLocation(name, "u_transform");
    for (int i = 0; i < LOFX_MAX_UNIFORMS && desc->uniforms[i].name; i++) {
        program->uniforms[i] = api->GetUniformLocation(name, desc->uniforms[i].name);
    }
    gl_integer(&gl->cache, GL_CURRENT_PROGRAM, name);
    api->Uniform1i(api->GetUniformLocation(name, "u_texture1"), 1);
    api->Uniform1i(api->GetUniformLocation(name, "u_texture2"), 2);
    return true;
}

void lofx_gl_program_use(lofx_gl *gl, lofx_gl_program *program, const float transform[16]) {
    gl_integer(&gl->cache, GL_CURRENT_PROGRAM, program->name);
    if (gl_replace(program->held_transform, transform, sizeof program->held_transform)) {
        gl->driver.api.UniformMatrix4fv(program->transform, 1, GL_FALSE, transform);
    }
}

static void set_uniforms(const lofx_gl_api *api, const lofx_program_desc *desc,
                         const GLint *locations, const float *values) {
    for (int i = 0; i < LOFX_MAX_UNIFORMS && desc->uniforms[i].name; i++) {
        const int components = desc->uniforms[i].components;
        const int count = i_max(desc->uniforms[i].count, 1);
        switch (components) {
        case 1: api->Uniform1fv(locations[i], count, values); break;
        case 2: api->Uniform2fv(locations[i], count, values); break;
        case 3: api->Uniform3fv(locations[i], count, values); break;
        case 4: api->Uniform4fv(locations[i], count, values); break;
        case 9: api->UniformMatrix3fv(locations[i], count, GL_FALSE, values); break;
        default: api->UniformMatrix4fv(locations[i], count, GL_FALSE, values);
        }
        values += (size_t)components * (size_t)count;
    }
}

/* Builds an effect's program when first used. If that fails on the `auto` path, the effect is told,
   and it writes its fallback from the next frame on. */
lofx_result lofx_gl_program_find(lofx_gl *gl, lofx_program *program, lofx_gl_program **built) {
    const lofx_program_info *info = lofx_program_get_info(program);
    const bool automatic = gl->desc.path == LOFX_PATH_AUTO;
    *built = NULL;
    if (info->rejected && automatic) {
        return LOFX_OK;
    }
    lofx_gl_copy *copy = lofx_gl_copy_of(gl, info->id);
    if (!copy) {
        return LOFX_ERROR_MEMORY;
    }
    char message[LOFX_MESSAGE_SIZE];
    if (!copy->program.name && !lofx_gl_program_build(gl, &info->desc, &copy->program, message)) {
        if (!automatic) {
            return lofx_fail(gl->ctx, LOFX_ERROR_UNSUPPORTED, "%s", message);
        }
        lofx_warn(gl->ctx, "an effect takes the fallback path, because %s", message);
        lofx_program_reject(program);
        return LOFX_OK;
    }
    *built = &copy->program;
    return LOFX_OK;
}

lofx_result lofx_gl_program_shade(lofx_gl *gl, const lofx_draw_state *state, bool *usable) {
    lofx_gl_program *built = NULL;
    const lofx_result result = lofx_gl_program_find(gl, state->shading.program, &built);
    *usable = built != NULL;
    if (built) {
        lofx_gl_program_use(gl, built, state->transform);
        set_uniforms(&gl->driver.api, &lofx_program_get_info(state->shading.program)->desc,
                     built->uniforms, state->shading.uniforms);
    }
    return result;
}
