/* Catches the mistakes in a command that would otherwise crash, or draw nonsense in silence. */
#include "core/vector.h"
#include "draw/texture.h"
#include "gl/renderer.h"

enum { MOST_VERTICES = 65536, MOST_STRIDE = 252, FARTHEST_CAPTURE = 1 << 20 };

static const char *surface_fault(const lofx_gl *gl, const lofx_texture *surface) {
    if (!surface || !surface->info.surface) {
        return "it fills a texture that is not a surface";
    }
    const lofx_texture_info *info = &surface->info;
    const bool powers = power_of_two_from(info->width) == info->width &&
                        power_of_two_from(info->height) == info->height;
    if (!(powers || gl->info.caps.npot) ||
        i_max(info->width, info->height) > gl->info.caps.max_texture_size) {
        return "its surface was sized for another renderer";
    }
    return NULL;
}

static const char *target_fault(const lofx_gl *gl, const lofx_command *command) {
    const lofx_draw_state *state = &command->state;
    const lofx_area picture = state->target->info.picture;
    if (state->target == state->texture || state->target == state->shading.more_textures[0] ||
        state->target == state->shading.more_textures[1]) {
        return "it reads the surface that it draws into";
    }
    if (gl->info.caps.scratch && !(command->stage & (LOFX_STAGE_PREPARE | LOFX_STAGE_POST))) {
        return "without framebuffer objects, only the prepare and post stages can have targets";
    }
    if (gl->info.caps.scratch &&
        (picture.width > gl->pass.frame.width || picture.height > gl->pass.frame.height)) {
        return "without framebuffer objects, a target cannot be larger than the viewport";
    }
    return surface_fault(gl, state->target);
}

static bool is_sound(const lofx_stream *stream) {
    return !stream->values ||
           (stream->components >= 1 && stream->components <= 4 && stream->stride >= 0 &&
            stream->stride <= MOST_STRIDE && stream->stride % 4 == 0);
}

static const char *triangles_fault(const lofx_gl *gl, const lofx_command *command) {
    const lofx_triangles *triangles = &command->as.triangles;
    const lofx_shading *shading = &command->state.shading;
    if (!triangles->vertices || !triangles->indices ||
        (command->state.texture && !triangles->uvs && !shading->program)) {
        return "it lacks vertices, indices or texture coordinates";
    }
    if (triangles->vertex_count < 1 || triangles->vertex_count > MOST_VERTICES) {
        return "16-bit indices reach from 1 to 65536 vertices";
    }
    const unsigned last_combine =
        gl->info.caps.combine && command->state.texture ? LOFX_COMBINE_DOT : 0;
    if ((unsigned)command->state.combine > last_combine) {
        return "its `combine` is unknown to this renderer, or has no texture";
    }
    if (!shading->program) {
        return NULL;
    }
    if (!gl->info.caps.shaders) {
        return "programs need the shader path; make the list with this renderer's caps";
    }
    if (!shading->uniforms && lofx_program_get_info(shading->program)->desc.uniforms[0].name) {
        return "it lacks the values of its program's uniforms";
    }
    for (int i = 0; i < LOFX_MAX_STREAMS; i++) {
        if (!is_sound(&triangles->streams[i])) {
            return "a stream needs 1 to 4 components, and a stride of 0, 4, 8 ... 252";
        }
    }
    return NULL;
}

static const char *sprites_fault(const lofx_gl *gl, const lofx_sprites *sprites) {
    if (!gl->info.caps.shaders) {
        return "sprites need the shader path; make the list with this renderer's caps";
    }
    if (!sprites->sprites || !sprites->forms || sprites->count > LOFX_MAX_COMMAND_QUADS) {
        return "it lacks sprites or forms, or has more than LOFX_MAX_COMMAND_QUADS";
    }
    return NULL;
}

static const char *capture_fault(const lofx_gl *gl, const lofx_capture *capture) {
    if (i_min(capture->x, capture->y) < -FARTHEST_CAPTURE ||
        i_max(capture->x, capture->y) > FARTHEST_CAPTURE) {
        return "it captures from far outside any viewport";
    }
    if (capture->grey && !gl->info.caps.grey_capture) {
        return "this renderer cannot capture in grey";
    }
    const lofx_area needed = capture->needed;
    if (i_min(i_min(needed.x, needed.y), i_min(needed.width, needed.height)) < 0 ||
        i_max(i_max(needed.x, needed.y), i_max(needed.width, needed.height)) > FARTHEST_CAPTURE) {
        return "the part that it needs is far outside any picture";
    }
    return surface_fault(gl, capture->surface);
}

const char *lofx_gl_fault(const lofx_gl *gl, const lofx_command *command) {
    if (command->type == LOFX_COMMAND_CAPTURE) {
        return capture_fault(gl, &command->as.capture);
    }
    const char *fault = command->state.target ? target_fault(gl, command) : NULL;
    if (fault) {
        return fault;
    }
    if ((unsigned)command->state.blend >
        (gl->info.caps.subtract ? LOFX_BLEND_SUBTRACT : LOFX_BLEND_ADDITIVE)) {
        return "its blend is unknown";
    }
    const lofx_texture *texture = command->state.texture;
    if (command->state.repeat && texture && lofx_texture_get_info(texture)->surface) {
        return "a surface cannot repeat";
    }
    switch (command->type) {
    case LOFX_COMMAND_TRIANGLES: return triangles_fault(gl, command);
    case LOFX_COMMAND_SPRITES: return sprites_fault(gl, &command->as.sprites);
    case LOFX_COMMAND_CLEAR: return NULL;
    default: return "its type is unknown";
    }
}
