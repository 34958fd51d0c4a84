/* Gives lofx::gl the functions of src/webgl.ts, and draws through the page's camera. */
#include "host.h"

#include <GLES3/gl3.h>
#include <string.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindAttribLocation) X(BindBuffer) X(BindFramebuffer) \
    X(BindRenderbuffer) X(BindSampler) X(BindTexture) X(BindVertexArray) X(BlendEquation) \
    X(BlendEquationSeparate) X(BlendFunc) X(BlendFuncSeparate) X(BlitFramebuffer) X(BufferData) \
    X(CheckFramebufferStatus) X(Clear) X(ClearColor) X(ClearDepthf) X(ColorMask) X(CompileShader) \
    X(CopyTexSubImage2D) X(CreateProgram) X(CreateShader) X(CullFace) X(DeleteBuffers) \
    X(DeleteFramebuffers) X(DeleteProgram) X(DeleteRenderbuffers) X(DeleteShader) \
    X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable) \
    X(DisableVertexAttribArray) X(DrawElements) X(DrawElementsInstanced) X(Enable) \
    X(EnableVertexAttribArray) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(FrontFace) \
    X(GenBuffers) X(GenFramebuffers) X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) \
    X(GetFloatv) X(GetFramebufferAttachmentParameteriv) X(GetIntegerv) X(GetProgramInfoLog) \
    X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderPrecisionFormat) X(GetShaderiv) X(GetString) \
    X(GetUniformLocation) X(GetVertexAttribPointerv) X(GetVertexAttribiv) X(IsEnabled) \
    X(LinkProgram) X(PixelStorei) X(PolygonOffset) X(RenderbufferStorage) X(Scissor) \
    X(ShaderSource) X(StencilMask) X(StencilMaskSeparate) X(TexImage2D) X(TexParameteri) \
    X(TexSubImage2D) X(Uniform1fv) X(Uniform1i) X(Uniform2fv) X(Uniform3fv) X(Uniform4fv) \
    X(UniformMatrix3fv) X(UniformMatrix4fv) X(UseProgram) X(VertexAttribDivisor) \
    X(VertexAttribPointer) X(Viewport)
/* clang-format on */

#define ROW(name) {"gl" #name, (lofx_gl_function)gl##name},

/* WebGL 1's extensions have the core's functions, with a suffix. */
static lofx_gl_function get_function(const char *name) {
    static const struct {
        const char *name;
        lofx_gl_function function;
    } rows[] = {FUNCTIONS(ROW)};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const size_t length = strlen(rows[i].name);
        if (strncmp(name, rows[i].name, length) == 0 &&
            (!name[length] || strcmp(name + length, "ANGLE") == 0 ||
             strcmp(name + length, "OES") == 0)) {
            return rows[i].function;
        }
    }
    return NULL;
}

EXPORT lofx_gl *js_gl_create(lofx_path path) {
    lofx_gl_desc desc = lofx_gl_defaults();
    desc.get_function = get_function;
    desc.path = path;
    return lofx_gl_create(host.ctx, &desc);
}

EXPORT void js_gl_set_frame(lofx_gl *gl, unsigned framebuffer, int x, int y, int width,
                            int height) {
    lofx_gl_set_frame(
        gl, &(lofx_gl_frame){.viewport = {x, y, width, height}, .framebuffer = framebuffer});
}

/* Cameras. Each of the first three starts a new one. */

EXPORT void js_camera_from_matrices(int width, int height) {
    host.camera = lofx_camera_defaults(width, height);
    memcpy(host.camera.view, host.numbers, sizeof host.camera.view);
    memcpy(host.camera.projection, host.numbers + 16, sizeof host.camera.projection);
}

EXPORT void js_camera_look_at(int width, int height, float fov, float near_plane, float far_plane) {
    const lofx_look_at look = {host_vec3(0), host_vec3(3), host_vec3(6),
                               fov,          near_plane,   far_plane};
    host.camera = lofx_camera_perspective(width, height, &look);
}

EXPORT void js_camera_flat(int width, int height) {
    host.camera = lofx_camera_pixels(width, height);
    memcpy(host.camera.view, host.numbers, sizeof host.camera.view);
}

EXPORT void js_camera_set_fog(lofx_fog_mode mode, float start, float end, float density) {
    host.camera.fog = (lofx_fog){mode, host_color(0), start, end, density};
}

EXPORT void js_camera_set_layers(uint32_t layers) { host.camera.layers = layers; }

/* Reflections */

static lofx_camera mirror;

/* Writes the mirror's view and projection. */
EXPORT bool js_next_reflection(lofx_gl *gl, lofx_scene *scene) {
    const bool found = lofx_gl_next_reflection(gl, scene, &host.camera, &mirror);
    if (found) {
        memcpy(host.numbers, mirror.view, sizeof mirror.view);
        lofx_camera_projection(&mirror, host.numbers + 16);
    }
    return found;
}

EXPORT void js_camera_from_mirror(void) { host.camera = mirror; }

/* Drawing */

EXPORT lofx_result js_draw(lofx_gl *gl, lofx_scene *scene, unsigned stages) {
    return lofx_gl_draw_scene(gl, scene, &host.camera, stages);
}

EXPORT lofx_result js_preload(lofx_gl *gl, lofx_scene *scene) {
    return lofx_gl_preload_scene(gl, scene, &host.camera);
}

void host_put_cost(const lofx_draw_list *list) {
    const lofx_draw_list_stats stats =
        lofx_draw_list_get_stats(list, host.camera.width, host.camera.height);
    const float cost[] = {(float)stats.draw_calls, (float)stats.vertices, stats.fill, stats.copied,
                          (float)stats.dropped};
    memcpy(host.numbers, cost, sizeof cost);
}

EXPORT lofx_result js_measure(lofx_gl *gl, lofx_scene *scene) {
    const lofx_draw_list *list =
        lofx_scene_get_list(scene, lofx_gl_get_info(gl)->caps, &host.camera, LOFX_STAGE_ALL);
    if (!list) {
        return lofx_last_result(host.ctx);
    }
    host_put_cost(list);
    return LOFX_OK;
}
