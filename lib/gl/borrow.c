/* Without framebuffer objects, a target borrows a corner of the game's picture, and post-effects
   work all over it. Usually the game has yet to draw there, or a post-effect covers it afterwards.
   Inside a stencil or a scissor, or when the prepare stage runs late, neither is so, and what is
   borrowed is copied and put back. */
#include "draw/surface.h"
#include "gl/renderer.h"

static lofx_result keep(lofx_gl *gl, lofx_texture **kept, lofx_area corner) {
    *kept = *kept ? *kept : lofx_surface_create(gl->ctx);
    const lofx_area frame = gl->pass.frame;
    const lofx_result result =
        *kept ? lofx_surface_resize(*kept, gl->info.caps, frame.width, frame.height)
              : LOFX_ERROR_MEMORY;
    const lofx_capture capture = {*kept, .needed = {0, 0, corner.width, corner.height}};
    return result == LOFX_OK ? lofx_gl_capture(gl, &capture) : result;
}

static lofx_result put_back(lofx_gl *gl, const lofx_texture *kept, lofx_area corner) {
    static const lofx_vertex vertices[] = {{{0, 1, 0}, {255, 255, 255, 255}},
                                           {{1, 1, 0}, {255, 255, 255, 255}},
                                           {{1, 0, 0}, {255, 255, 255, 255}},
                                           {{0, 0, 0}, {255, 255, 255, 255}}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    lofx_uv uvs[4];
    for (int i = 0; i < 4; i++) {
        uvs[i] = uv_at(lofx_surface_map(kept), vertices[i].position.x, vertices[i].position.y);
    }
    lofx_command command = {
        .state = lofx_picture_state(),
        .as.triangles = {vertices, uvs, indices, .vertex_count = 4, .index_count = 6}};
    command.state.texture = kept;
    command.state.scissor = (lofx_rect){0, 0, (float)corner.width, (float)corner.height};
    /* The command is in no list, so there is nothing after it to upload with it. */
    const lofx_command *end = gl->pass.end;
    gl->pass.end = &command + 1;
    gl->pass.target_spares_alpha = true;
    lofx_result result = lofx_gl_apply_state(gl, &command);
    result = result == LOFX_OK ? lofx_gl_draw_triangles(gl, &command) : result;
    gl->pass.target_spares_alpha = false;
    gl->pass.end = end;
    gl->pass.state = NULL;
    gl->pass.streamed[SOURCE_UVS] = (lofx_gl_span){0};
    return result;
}

static void confine(lofx_gl *gl, bool confined) {
    gl->pass.confined = confined;
    gl->pass.state = NULL; /* so that the next command sets its scissor again */
    gl_switch(&gl->cache, GL_STENCIL_TEST, confined && gl->pass.has_stencil && !gl->pass.target);
}

lofx_result lofx_gl_change_target(lofx_gl *gl, const lofx_texture *target) {
    const lofx_texture *old = gl->pass.target;
    if (target == old) {
        return LOFX_OK;
    }
    lofx_result result = LOFX_OK;
    if (gl->info.caps.scratch && (gl->pass.confined || gl->pass.is_late)) {
        if (old) {
            result = lofx_gl_set_target(gl, NULL);
            const bool confined = gl->pass.confined;
            confine(gl, false);
            result = result == LOFX_OK ? put_back(gl, gl->borrowed, old->info.picture) : result;
            confine(gl, confined);
        }
        if (target && result == LOFX_OK) {
            result = keep(gl, &gl->borrowed, target->info.picture);
        }
    }
    result = result == LOFX_OK ? lofx_gl_set_target(gl, target) : result;
    confine(gl, gl->pass.confined);
    return result;
}

lofx_result lofx_gl_lift_limits(lofx_gl *gl) {
    const lofx_result result = keep(gl, &gl->borrowed, gl->pass.frame);
    confine(gl, result != LOFX_OK);
    return result;
}

lofx_result lofx_gl_apply_limits(lofx_gl *gl) {
    const lofx_area frame = gl->pass.frame;
    const lofx_result kept = keep(gl, &gl->finished, frame);
    const lofx_result result = put_back(gl, gl->borrowed, frame);
    confine(gl, true);
    return kept != LOFX_OK ? kept : result != LOFX_OK ? result : put_back(gl, gl->finished, frame);
}
