#include "gl/renderer.h"

lofx_gl_desc lofx_gl_defaults(void) {
    return (lofx_gl_desc){.profile = LOFX_GL_AUTO, .path = LOFX_PATH_AUTO};
}

static lofx_result start(lofx_gl *gl) {
    const lofx_gl_desc *desc = &gl->desc;
    if (!desc->get_function || !lofx_gl_profile_name(desc->profile) ||
        !lofx_path_name(desc->path)) {
        return lofx_fail(gl->ctx, LOFX_ERROR_INVALID,
                         "a GL renderer needs `get_function`, and a known profile and path");
    }
    const lofx_result result = lofx_gl_driver_load(gl->ctx, desc, &gl->driver);
    if (result != LOFX_OK) {
        return result;
    }
    gl->info = lofx_gl_driver_choose(&gl->driver, desc);
    if (desc->path == LOFX_PATH_SHADER && !gl->info.caps.shaders) {
        return lofx_fail(gl->ctx, LOFX_ERROR_UNSUPPORTED,
                         "the shader path needs shaders, and profile %s has none: use the fallback",
                         lofx_gl_profile_name(gl->info.profile));
    }
    return lofx_gl_objects_make(gl);
}

lofx_gl *lofx_gl_create(lofx_context *ctx, const lofx_gl_desc *desc) {
    lofx_gl *gl = lofx_alloc(ctx, 1, sizeof *gl);
    if (!gl) {
        return NULL;
    }
    gl->ctx = ctx;
    gl->desc = *desc;
    gl->cache.driver = &gl->driver;
    if (start(gl) != LOFX_OK) {
        lofx_gl_destroy(gl);
        return NULL;
    }
    return gl;
}

void lofx_gl_destroy(lofx_gl *gl) {
    if (gl) {
        lofx_gl_copies_empty(gl, true);
        lofx_gl_objects_delete(gl);
        lofx_texture_destroy(gl->canvas.surface);
        lofx_texture_destroy(gl->reflection.surface);
        lofx_texture_destroy(gl->borrowed);
        lofx_texture_destroy(gl->finished);
        lofx_draw_list_destroy(gl->copying);
        lofx_free(gl->ctx, gl->scratch);
        lofx_free(gl->ctx, gl);
    }
}

const lofx_gl_info *lofx_gl_get_info(const lofx_gl *gl) { return &gl->info; }

void lofx_gl_set_frame(lofx_gl *gl, const lofx_gl_frame *frame) {
    gl->frame = frame ? *frame : (lofx_gl_frame){0};
    gl->cache.frame = frame ? &gl->frame : NULL;
}

void lofx_gl_context_lost(lofx_gl *gl) {
    lofx_gl_copies_empty(gl, false);
    gl->objects = (lofx_gl_objects){0};
}

const char *lofx_gl_profile_name(lofx_gl_profile profile) {
    static const char *const names[] = {"auto", "gl1", "gles1", "gl2", "gles2", "gl3"};
    return (unsigned)profile < (unsigned)LOFX_COUNT(names) ? names[profile] : NULL;
}

const char *lofx_path_name(lofx_path path) {
    static const char *const names[] = {"auto", "shader", "fallback"};
    return (unsigned)path < (unsigned)LOFX_COUNT(names) ? names[path] : NULL;
}
