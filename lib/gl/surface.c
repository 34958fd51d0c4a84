/* Filling surfaces: by capturing the picture, or by drawing into them. */
#include "core/vector.h"
#include "draw/texture.h"
#include "gl/renderer.h"

static GLuint games_framebuffer(lofx_gl *gl) {
    return gl->driver.framebuffers
               ? (GLuint)lofx_gl_before(&gl->cache, GL_DRAW_FRAMEBUFFER_BINDING)[0]
               : 0;
}

static void draw_to(lofx_gl *gl, GLuint framebuffer) {
    gl_integer(&gl->cache, GL_DRAW_FRAMEBUFFER_BINDING, framebuffer);
}

static void set_viewport(lofx_gl *gl, lofx_area area) {
    gl->pass.viewport = area;
    gl_integers(&gl->cache, GL_VIEWPORT, area.x, area.y, area.width, area.height);
}

/* Leaves it bound. GL_FRAMEBUFFER means the one drawn to. */
static GLuint new_framebuffer(lofx_gl *gl, GLuint texture) {
    GLuint framebuffer = 0;
    gl->driver.api.GenFramebuffers(1, &framebuffer);
    draw_to(gl, framebuffer);
    gl->driver.api.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                        texture, 0);
    return framebuffer;
}

bool lofx_gl_can_draw_into(lofx_gl *gl, GLuint texture) {
    const lofx_gl_api *api = &gl->driver.api;
    const GLuint framebuffer = new_framebuffer(gl, texture);
    const bool complete = api->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    draw_to(gl, games_framebuffer(gl));
    api->DeleteFramebuffers(1, &framebuffer);
    return complete;
}

/* The game's framebuffer must be the one that is drawn to. */
static const lofx_gl_format *games_format(lofx_gl *gl) {
    const lofx_gl_frame *frame = gl->cache.frame;
    if (gl->driver.blit) {
        gl_integer(&gl->cache, GL_READ_FRAMEBUFFER_BINDING, games_framebuffer(gl));
    }
    if (!gl->pass.format.drawn) {
        const GLenum told = frame && frame->format ? frame->format : gl->frame.multisample_format;
        const GLenum sized = !frame ? lofx_gl_format_read(&gl->driver, !games_framebuffer(gl))
                             : told ? told
                                    : GL_RGBA8;
        gl->pass.format = lofx_gl_format_of(&gl->driver, sized);
    }
    return &gl->pass.format;
}

/* A window's own samples are resolved by the copy itself. */
static bool needs_resolving(lofx_gl *gl) {
    if (gl->cache.frame || !gl->driver.blit || !games_framebuffer(gl)) {
        return gl->driver.blit && gl->frame.multisample_format;
    }
    GLint sample_buffers = 0;
    gl->driver.api.GetIntegerv(GL_SAMPLE_BUFFERS, &sample_buffers);
    return sample_buffers > 0;
}

/* Samples can only be resolved to the same place, in a buffer of the same format. */
static GLuint resolve(lofx_gl *gl, lofx_area area, GLenum format) {
    const lofx_gl_api *api = &gl->driver.api;
    lofx_gl_resolved *resolved = &gl->objects.resolved;
    const int right = area.x + area.width;
    const int top = area.y + area.height;
    if (!resolved->framebuffer) {
        api->GenFramebuffers(1, &resolved->framebuffer);
        api->GenRenderbuffers(1, &resolved->renderbuffer);
    }
    draw_to(gl, resolved->framebuffer);
    if (format != resolved->format || right > resolved->width || top > resolved->height) {
        resolved->format = format;
        resolved->width = i_max(resolved->width, right);
        resolved->height = i_max(resolved->height, top);
        gl_integer(&gl->cache, GL_RENDERBUFFER_BINDING, resolved->renderbuffer);
        api->RenderbufferStorage(GL_RENDERBUFFER, format, resolved->width, resolved->height);
        api->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                     resolved->renderbuffer);
    }
    gl_switch(&gl->cache, GL_SCISSOR_TEST, false);
    gl->pass.state = NULL;
    api->BlitFramebuffer(area.x, area.y, right, top, area.x, area.y, right, top,
                         GL_COLOR_BUFFER_BIT, GL_NEAREST);
    draw_to(gl, games_framebuffer(gl));
    return resolved->framebuffer;
}

/* Along one axis, a run of pixels to copy to the texture. */
typedef struct run {
    int from, to, length;
} run;

/* The run itself, then its first and last pixels again wherever there is padding beside them. */
static int add_edges(run runs[3], int texture_size) {
    const run whole = runs[0];
    int count = 1;
    if (whole.to > 0) {
        runs[count++] = (run){whole.from, whole.to - 1, 1};
    }
    if (whole.to + whole.length < texture_size) {
        runs[count++] = (run){whole.from + whole.length - 1, whole.to + whole.length, 1};
    }
    return count;
}

/* The pixels that a surface's picture covers, with its top left corner at (x, y) in the game's
   viewport. */
static lofx_area covered(const lofx_gl *gl, const lofx_texture *surface, int x, int y) {
    const lofx_area frame = gl->pass.frame;
    const lofx_area picture = surface->info.picture;
    return (lofx_area){frame.x + x, frame.y + frame.height - y - picture.height, picture.width,
                       picture.height};
}

/* Leaves out of a run what is not among the `length` pixels from `first`. */
static run cut_run(run whole, int first, int length) {
    const int from = i_max(whole.from, first);
    const int end = i_min(whole.from + whole.length, first + length);
    return (run){from, whole.to + from - whole.from, end - from};
}

/* In the framebuffer, as `wanted` is. */
static lofx_area needed_of(lofx_area wanted, lofx_area needed) {
    return needed.width > 0 ? (lofx_area){wanted.x + needed.x,
                                          wanted.y + wanted.height - needed.y - needed.height,
                                          needed.width, needed.height}
                            : wanted;
}

/* Rows are padded to four bytes. */
static size_t grey_bytes(lofx_area area) { return ((size_t)area.width + 3) * (size_t)area.height; }

/* Before combiners, only reading back can mix channels: a luminance is the sum of all three. */
static lofx_result capture_grey(lofx_gl *gl, lofx_area from, int x, int y) {
    static const GLenum packing[] = {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                     GL_PACK_SKIP_PIXELS};
    static const GLenum scales[] = {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE};
    static const float weights[] = {0.299f, 0.587f, 0.114f};
    const lofx_gl_api *api = &gl->driver.api;
    void *greys = lofx_gl_scratch(gl, grey_bytes(from));
    if (!greys) {
        return LOFX_ERROR_MEMORY;
    }
    for (int i = 0; i < LOFX_COUNT(packing); i++) {
        lofx_gl_set_default(&gl->cache, gl_key(LOFX_GL_INTEGERS, packing[i]));
    }
    if (api->ARB_pixel_buffer_object) {
        gl_integer(&gl->cache, GL_PIXEL_PACK_BUFFER_BINDING, 0);
    }
    for (int i = 0; i < LOFX_COUNT(scales); i++) {
        lofx_gl_set(&gl->cache, gl_key(LOFX_GL_FLOATS, scales[i]),
                    &(lofx_gl_value){.f = {weights[i]}});
    }
    api->ReadPixels(from.x, from.y, from.width, from.height, GL_LUMINANCE, GL_UNSIGNED_BYTE, greys);
    lofx_gl_neutral_unpacking(gl);
    api->TexSubImage2D(GL_TEXTURE_2D, 0, x, y, from.width, from.height, GL_LUMINANCE,
                       GL_UNSIGNED_BYTE, greys);
    return LOFX_OK;
}

lofx_result lofx_gl_capture(lofx_gl *gl, const lofx_capture *capture) {
    const lofx_texture_info *info = &capture->surface->info;
    const lofx_gl_format *format = games_format(gl);
    if (!format->captured) {
        gl->pass.capture_failed = true;
        return lofx_fail(gl->ctx, LOFX_ERROR_UNSUPPORTED,
                         "this driver cannot capture a framebuffer of that colour format (0x%04X), "
                         "so what needs the picture is left out; GL_RGBA8 always works",
                         format->sized);
    }
    const lofx_gl_copy *copy = lofx_gl_surface_copy(gl, capture->surface, format->captured);
    if (!copy) {
        return LOFX_ERROR_MEMORY;
    }
    const lofx_area wanted = covered(gl, capture->surface, capture->x, capture->y);
    const lofx_area area = gl_intersect(wanted, gl->pass.frame);
    if (area.width == 0 || area.height == 0) {
        return LOFX_OK;
    }
    const lofx_area needed = needed_of(wanted, capture->needed);
    if (needs_resolving(gl)) {
        gl_integer(&gl->cache, GL_READ_FRAMEBUFFER_BINDING, resolve(gl, area, format->sized));
    }
    lofx_gl_neutral_transfer(gl);
    lofx_gl_edit_texture(&gl->cache, copy->texture);
    run across[3] = {{area.x, info->picture.x + area.x - wanted.x, area.width}};
    run up[3] = {{area.y, info->picture.y + area.y - wanted.y, area.height}};
    if (capture->grey) {
        return capture_grey(gl, area, across[0].to, up[0].to);
    }
    const int columns = add_edges(across, info->width);
    const int rows = add_edges(up, info->height);
    for (const run *y = up; y < up + rows; y++) {
        for (const run *x = across; x < across + columns; x++) {
            const run wide = cut_run(*x, needed.x, needed.width);
            const run high = cut_run(*y, needed.y, needed.height);
            if (wide.length > 0 && high.length > 0) {
                gl->driver.api.CopyTexSubImage2D(GL_TEXTURE_2D, 0, wide.to, high.to, wide.from,
                                                 high.from, wide.length, high.length);
            }
        }
    }
    return LOFX_OK;
}

static lofx_result leave_target(lofx_gl *gl) {
    const lofx_capture drawn = {.surface = gl->pass.target};
    gl->pass.target = NULL;
    gl->pass.target_spares_alpha = false;
    set_viewport(gl, gl->pass.frame);
    if (gl->info.caps.scratch) {
        return lofx_gl_capture(gl, &drawn);
    }
    draw_to(gl, games_framebuffer(gl));
    return LOFX_OK;
}

/* A post-effect's targets hold the game's picture, so they need its range and encoding. */
static GLenum target_format(lofx_gl *gl, const lofx_texture *target) {
    if (gl->info.caps.scratch) {
        return 0; /* the capture that fills it decides */
    }
    if (target->info.alpha) {
        return GL_RGBA8;
    }
    return gl->pass.stage == LOFX_STAGE_POST ? games_format(gl)->drawn : GL_RGB8;
}

static lofx_result enter_target(lofx_gl *gl, const lofx_texture *target) {
    lofx_gl_copy *copy = lofx_gl_surface_copy(gl, target, target_format(gl, target));
    if (!copy) {
        return LOFX_ERROR_MEMORY;
    }
    gl->pass.target = target;
    copy->drawing = target->drawing;
    if (gl->info.caps.scratch) {
        gl->pass.target_spares_alpha = true;
        set_viewport(gl, covered(gl, target, 0, 0));
        return LOFX_OK;
    }
    if (!copy->framebuffer) {
        copy->framebuffer = new_framebuffer(gl, copy->texture);
    }
    draw_to(gl, copy->framebuffer);
    set_viewport(gl, target->info.picture);
    /* A clear saves a tiled GPU from loading what the target held. It also sets for good any alpha
       that only the format asks for. */
    const bool unwanted_alpha = !target->info.alpha && copy->format != GL_RGB8;
    const lofx_clearing clear = {.color = true, .value.a = unwanted_alpha ? 1 : 0};
    lofx_gl_clear(gl, &(lofx_command){.state.target = target, .as.clear = clear});
    gl->pass.target_spares_alpha = unwanted_alpha;
    return LOFX_OK;
}

lofx_result lofx_gl_make_surface(lofx_gl *gl, const lofx_command *command) {
    const bool captures = command->type == LOFX_COMMAND_CAPTURE;
    const lofx_texture *surface = captures ? command->as.capture.surface : command->state.target;
    if (!surface) {
        return LOFX_OK;
    }
    const bool copied = captures || gl->info.caps.scratch;
    gl->pass.stage = command->stage;
    const GLenum format = copied ? games_format(gl)->captured : target_format(gl, surface);
    lofx_gl_copy *copy = lofx_gl_surface_copy(gl, surface, format);
    if (!copy || (captures && command->as.capture.grey &&
                  !lofx_gl_scratch(gl, grey_bytes(surface->info.picture)))) {
        return LOFX_ERROR_MEMORY;
    }
    if (!copied && !copy->framebuffer) {
        copy->framebuffer = new_framebuffer(gl, copy->texture);
        draw_to(gl, games_framebuffer(gl));
    }
    return LOFX_OK;
}

lofx_result lofx_gl_set_target(lofx_gl *gl, const lofx_texture *target) {
    if (target == gl->pass.target) {
        return LOFX_OK;
    }
    const lofx_result result = gl->pass.target ? leave_target(gl) : LOFX_OK;
    return target && result == LOFX_OK ? enter_target(gl, target) : result;
}
