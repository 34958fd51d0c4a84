/* Does ahead of time what a render would do on first meeting each resource. */
#include "core/resource.h"
#include "draw/list.h"
#include "gl/renderer.h"

static lofx_result preload_texture(lofx_gl *gl, const lofx_texture *texture) {
    /* A surface's size and format are settled by the command that fills it. */
    const bool has_pixels = lofx_texture_get_info(texture)->pixels != NULL;
    return !has_pixels || lofx_gl_texture_copy(gl, texture) ? LOFX_OK : LOFX_ERROR_MEMORY;
}

static lofx_result preload(lofx_gl *gl, lofx_resource *resource) {
    lofx_gl_program *built = NULL;
    void *object = resource;
    switch (resource->kind) {
    case LOFX_RESOURCE_TEXTURE: return preload_texture(gl, object);
    case LOFX_RESOURCE_MESH: /* one that has never changed is still all zeros */
        return lofx_mesh_get_info(object)->version > 1 ? lofx_gl_upload_mesh(gl, object) : LOFX_OK;
    case LOFX_RESOURCE_PROGRAM:
        return gl->info.caps.shaders ? lofx_gl_program_find(gl, object, &built) : LOFX_OK;
    default: return LOFX_OK;
    }
}

lofx_result lofx_gl_preload(lofx_gl *gl) {
    lofx_result result = gl->objects.made ? LOFX_OK : lofx_gl_recover(gl);
    if (result != LOFX_OK) {
        return result;
    }
    lofx_gl_copies_sweep(gl);
    lofx_gl_neutral_arrays(gl);
    for (lofx_resource *each = gl->ctx->resources; each; each = each->next) {
        const lofx_result own = each->is_spare ? LOFX_OK : preload(gl, each);
        result = own != LOFX_OK ? own : result;
    }
    lofx_gl_restore(&gl->cache);
    return result;
}

lofx_result lofx_gl_preload_list(lofx_gl *gl, const lofx_draw_list *list) {
    if (list->ctx != gl->ctx) {
        return lofx_fail(gl->ctx, LOFX_ERROR_INVALID,
                         "the list and the GL renderer were made from different contexts");
    }
    lofx_result result = lofx_gl_preload(gl);
    if (!gl->objects.made) {
        return result;
    }
    const GLint *box = lofx_gl_before(&gl->cache, GL_VIEWPORT);
    gl->pass = (lofx_gl_pass){.frame = {box[0], box[1], box[2], box[3]}};
    for (int i = 0; i < list->command_count; i++) {
        /* One that cannot run is left for rendering to report. */
        const lofx_command *command = &list->commands[i];
        const lofx_result own =
            lofx_gl_fault(gl, command) ? LOFX_OK : lofx_gl_make_surface(gl, command);
        result = own != LOFX_OK ? own : result;
    }
    lofx_gl_restore(&gl->cache);
    return result;
}
