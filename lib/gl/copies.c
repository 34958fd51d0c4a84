/* GL's copies of the context's resources, found by id. */
#include "core/resource.h"
#include "gl/renderer.h"

lofx_gl_copy *lofx_gl_copy_of(lofx_gl *gl, uint32_t id) {
    for (lofx_gl_copy *copy = gl->copies; copy; copy = copy->next) {
        if (copy->id == id) {
            return copy;
        }
    }
    lofx_gl_copy *copy = lofx_alloc(gl->ctx, 1, sizeof *copy);
    if (copy) {
        *copy = (lofx_gl_copy){.next = gl->copies, .id = id};
        gl->copies = copy;
    }
    return copy;
}

void lofx_gl_copy_swap(lofx_gl_copy *copy, int width, int height) {
    lofx_gl_spare *spares = copy->spares;
    int at = 0;
    while (at < LOFX_GL_SPARES - 1 && (spares[at].width != width || spares[at].height != height)) {
        at++;
    }
    const lofx_gl_spare taken = spares[at];
    memmove(spares + 1, spares, (size_t)at * sizeof *spares);
    spares[0] =
        (lofx_gl_spare){copy->texture, copy->framebuffer, copy->width, copy->height, copy->format};
    copy->texture = taken.texture;
    copy->framebuffer = taken.framebuffer;
    copy->width = taken.width;
    copy->height = taken.height;
    copy->format = taken.format;
    copy->uses = 0;
}

void lofx_gl_copy_delete_spares(lofx_gl *gl, lofx_gl_copy *copy) {
    for (lofx_gl_spare *spare = copy->spares; spare < copy->spares + LOFX_GL_SPARES; spare++) {
        if (spare->framebuffer) {
            gl->driver.api.DeleteFramebuffers(1, &spare->framebuffer);
        }
        if (spare->texture) {
            gl->driver.api.DeleteTextures(1, &spare->texture);
        }
        *spare = (lofx_gl_spare){0};
    }
}

static void delete_objects_of(const lofx_gl_api *api, const lofx_gl_copy *copy) {
    if (copy->framebuffer) {
        api->DeleteFramebuffers(1, &copy->framebuffer);
    }
    if (copy->depth) {
        api->DeleteRenderbuffers(1, &copy->depth);
    }
    if (copy->texture) {
        api->DeleteTextures(1, &copy->texture);
    }
    if (copy->buffers[0]) {
        api->DeleteBuffers(2, copy->buffers);
    }
    if (copy->program.name) {
        api->DeleteProgram(copy->program.name);
    }
}

static void remove_copy(lofx_gl *gl, lofx_gl_copy **link, bool delete_objects) {
    lofx_gl_copy *copy = *link;
    if (delete_objects) {
        delete_objects_of(&gl->driver.api, copy);
        lofx_gl_copy_delete_spares(gl, copy);
    }
    *link = copy->next;
    lofx_free(gl->ctx, copy);
}

void lofx_gl_copies_sweep(lofx_gl *gl) {
    if (gl->swept_at == gl->ctx->resources_destroyed) {
        return;
    }
    gl->swept_at = gl->ctx->resources_destroyed;
    for (lofx_gl_copy **link = &gl->copies; *link;) {
        if (lofx_resource_exists(gl->ctx, (*link)->id)) {
            link = &(*link)->next;
        } else {
            remove_copy(gl, link, true);
        }
    }
}

void lofx_gl_copies_empty(lofx_gl *gl, bool delete_objects) {
    while (gl->copies) {
        remove_copy(gl, &gl->copies, delete_objects);
    }
}
