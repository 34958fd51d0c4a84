/* A texture for the game to draw its frame or a reflection in. Where GL cannot give that depth and
   stencil, the game draws in the corner of its own viewport, and the corner is copied. */
#include "draw/surface.h"
#include "draw/texture.h"
#include "gl/renderer.h"

static bool has_depth_and_stencil(const lofx_gl *gl) {
    const lofx_gl_api *api = &gl->driver.api;
    return gl->info.framebuffers &&
           (gl->driver.full_framebuffers || api->OES_packed_depth_stencil ||
            api->EXT_packed_depth_stencil);
}

static bool attach(lofx_gl *gl, lofx_gl_copy *copy) {
    const lofx_gl_api *api = &gl->driver.api;
    if (!copy->framebuffer) {
        api->GenFramebuffers(1, &copy->framebuffer);
        api->GenRenderbuffers(1, &copy->depth);
    }
    gl_integer(&gl->cache, GL_DRAW_FRAMEBUFFER_BINDING, copy->framebuffer);
    gl_integer(&gl->cache, GL_RENDERBUFFER_BINDING, copy->depth);
    api->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, copy->width, copy->height);
    api->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, copy->texture,
                              0);
    api->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, copy->depth);
    api->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                 copy->depth);
    return api->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

/* 0 if the canvas has to be copied instead. */
static GLuint own_framebuffer(lofx_gl *gl, const lofx_texture *surface) {
    lofx_gl_copy *copy = has_depth_and_stencil(gl) ? lofx_gl_texture_copy(gl, surface) : NULL;
    if (copy && (!copy->framebuffer || copy->attached_version != copy->version)) {
        copy->attached_version = copy->version;
        copy->complete = attach(gl, copy);
    }
    return copy && copy->complete ? copy->framebuffer : 0;
}

/* Unlike all else that lofx sets, this is meant to last, so it goes round the state cache. */
static void point_game_at(lofx_gl *gl, const lofx_gl_frame *frame) {
    const lofx_gl_api *api = &gl->driver.api;
    const lofx_area box = frame->viewport;
    if (gl->driver.framebuffers) {
        api->BindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    }
    api->Viewport(box.x, box.y, box.width, box.height);
    if (gl->cache.frame) {
        gl->frame = *frame;
    }
}

static lofx_gl_frame games_frame(lofx_gl *gl) {
    if (gl->cache.frame) {
        return gl->frame;
    }
    const GLint *box = lofx_gl_before(&gl->cache, GL_VIEWPORT);
    lofx_gl_frame frame = {.viewport = {box[0], box[1], box[2], box[3]}};
    if (gl->driver.framebuffers) {
        frame.framebuffer = (GLuint)lofx_gl_before(&gl->cache, GL_DRAW_FRAMEBUFFER_BINDING)[0];
    }
    return frame;
}

static lofx_result prepare(lofx_gl *gl, const lofx_gl_canvas *canvas, const char *name) {
    if (canvas->open) {
        return lofx_fail(gl->ctx, LOFX_ERROR_INVALID, "the %s has begun already", name);
    }
    if (!gl->copying) {
        gl->copying = lofx_draw_list_create(
            gl->ctx, &(lofx_draw_list_desc){gl->info.caps, .max_commands = 1});
    }
    return !gl->copying ? LOFX_ERROR_MEMORY : gl->objects.made ? LOFX_OK : lofx_gl_recover(gl);
}

static lofx_result begin(lofx_gl *gl, lofx_gl_canvas *canvas) {
    const lofx_area picture = canvas->surface->info.picture;
    canvas->outer = games_frame(gl);
    if (gl->driver
            .framebuffers) { /* with lofx_gl_set_frame(), nothing else tells the state cache */
        gl_integer(&gl->cache, GL_DRAW_FRAMEBUFFER_BINDING, canvas->outer.framebuffer);
    }
    lofx_gl_frame inner = {.viewport = picture,
                           .framebuffer = own_framebuffer(gl, canvas->surface),
                           .clip_origin = canvas->outer.clip_origin,
                           .clip_depth = canvas->outer.clip_depth};
    lofx_gl_restore(&gl->cache);
    canvas->copied = !inner.framebuffer;
    if (canvas->copied) {
        const lofx_area room = canvas->outer.viewport;
        if (picture.width > room.width || picture.height > room.height) {
            return lofx_fail(
                gl->ctx, LOFX_ERROR_UNSUPPORTED,
                "this driver cannot draw into a canvas larger than the viewport, %dx%d", room.width,
                room.height);
        }
        inner = canvas->outer;
        inner.viewport = (lofx_area){room.x, room.y, picture.width, picture.height};
    }
    canvas->inner = inner;
    canvas->open = true;
    point_game_at(gl, &inner);
    return LOFX_OK;
}

static lofx_result end(lofx_gl *gl, lofx_gl_canvas *canvas, const char *name) {
    if (!canvas->open) {
        return lofx_fail(gl->ctx, LOFX_ERROR_INVALID, "the %s has not begun", name);
    }
    lofx_result result = LOFX_OK;
    if (canvas->copied) {
        point_game_at(gl, &canvas->inner);
        lofx_draw_list_reset(gl->copying);
        lofx_draw_list_add(gl->copying, &(lofx_command){.type = LOFX_COMMAND_CAPTURE,
                                                        .stage = LOFX_STAGE_POST,
                                                        .as.capture.surface = canvas->surface});
        result = lofx_gl_render(gl, gl->copying);
    }
    canvas->open = false;
    point_game_at(gl, &canvas->outer);
    return result;
}

lofx_result lofx_gl_begin_canvas(lofx_gl *gl, int width, int height) {
    lofx_gl_canvas *canvas = &gl->canvas;
    if (!canvas->surface) {
        canvas->surface = lofx_surface_create(gl->ctx);
    }
    lofx_result result = canvas->surface ? prepare(gl, canvas, "canvas") : LOFX_ERROR_MEMORY;
    if (result == LOFX_OK) {
        result = lofx_surface_resize(canvas->surface, gl->info.caps, width, height);
    }
    return result == LOFX_OK ? begin(gl, canvas) : result;
}

const lofx_texture *lofx_gl_end_canvas(lofx_gl *gl) {
    return end(gl, &gl->canvas, "canvas") == LOFX_OK ? gl->canvas.surface : NULL;
}

lofx_result lofx_gl_begin_reflection(lofx_gl *gl, const lofx_texture *surface) {
    if (!surface || !surface->info.surface || surface->resource.ctx != gl->ctx) {
        return lofx_fail(gl->ctx, LOFX_ERROR_INVALID,
                         "a reflection needs a surface of this context, such as "
                         "lofx_water_begin_reflection() gives");
    }
    const lofx_result result = prepare(gl, &gl->reflection, "reflection");
    if (result != LOFX_OK) {
        return result;
    }
    lofx_texture *before = gl->reflection.surface;
    gl->reflection.surface = (lofx_texture *)surface;
    gl->reflection.surface->resource.references++;
    lofx_texture_destroy(before);
    return begin(gl, &gl->reflection);
}

lofx_result lofx_gl_end_reflection(lofx_gl *gl) { return end(gl, &gl->reflection, "reflection"); }
