/* Makes the GL objects that every list needs, and finds out on the way what really works. */
#include "gl/renderer.h"

#include "lofx_gl_shaders.h"

#include <string.h>

enum { MOST_CORNERS = LOFX_MAX_COMMAND_QUADS * 4, CORNER_BYTES = 4 };

static bool build_plain(lofx_gl *gl, lofx_combine combine, char message[LOFX_MESSAGE_SIZE]) {
    static const char *const variants[][2] = {{"plain", NULL},
                                              {"fourth power", "#define FOURTH_POWER\n"},
                                              {"dot product", "#define DOT\n"}};
    const lofx_program_desc desc = {.name = variants[combine][0],
                                    .common = variants[combine][1],
                                    .vertex = lofx_gl_shaders_plain_vert,
                                    .fragment = lofx_gl_shaders_plain_frag};
    return lofx_gl_program_build(gl, &desc, &gl->objects.plain[combine], message);
}

static bool build_sprites(lofx_gl *gl, char message[LOFX_MESSAGE_SIZE]) {
    const lofx_program_desc any_form = {.name = "sprite",
                                        .vertex = lofx_gl_shaders_sprite_vert,
                                        .fragment = lofx_gl_shaders_plain_frag};
    lofx_program_desc one_form = any_form;
    one_form.common = "#define ONE_FORM\n";
    one_form.uniforms[0] = (lofx_uniform){"u_form", 4, 3};
    return lofx_gl_program_build(gl, &any_form, &gl->objects.sprite, message) &&
           lofx_gl_program_build(gl, &one_form, &gl->objects.one_form_sprite, message);
}

static lofx_result make_programs(lofx_gl *gl) {
    char message[LOFX_MESSAGE_SIZE];
    const bool has_plain = build_plain(gl, LOFX_COMBINE_MODULATE, message);
    if (has_plain && (!gl->info.caps.shaders || build_sprites(gl, message))) {
        return LOFX_OK;
    }
    if (gl->desc.path != LOFX_PATH_AUTO || !(has_plain || gl->driver.fixed_function)) {
        return lofx_fail(gl->ctx, LOFX_ERROR_UNSUPPORTED, "%s", message);
    }
    lofx_warn(gl->ctx, "taking the fallback path, because %s", message);
    lofx_gl_desc fallback = gl->desc;
    fallback.path = LOFX_PATH_FALLBACK;
    gl->info = lofx_gl_driver_choose(&gl->driver, &fallback);
    return LOFX_OK;
}

/* Effects can do without these, so a driver that refuses them only loses the capability. */
static void make_combining_programs(lofx_gl *gl) {
    char message[LOFX_MESSAGE_SIZE];
    gl->info.caps.combine = build_plain(gl, LOFX_COMBINE_FOURTH_POWER, message) &&
                            build_plain(gl, LOFX_COMBINE_DOT, message);
}

static void fill_quad_corners(lofx_gl *gl) {
    static const int8_t corners[4][CORNER_BYTES] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const size_t bytes = gl->info.instancing ? sizeof corners : (size_t)MOST_CORNERS * CORNER_BYTES;
    for (size_t at = 0; at < bytes; at += sizeof corners) {
        memcpy((char *)gl->scratch + at, corners, sizeof corners);
    }
    gl->driver.api.GenBuffers(1, &gl->objects.quad_corners);
    lofx_gl_fill_buffer(gl, GL_ARRAY_BUFFER, gl->objects.quad_corners,
                        (lofx_gl_span){gl->scratch, bytes}, GL_STATIC_DRAW);
}

static lofx_result make_buffers(lofx_gl *gl) {
    const lofx_gl_api *api = &gl->driver.api;
    lofx_gl_objects *objects = &gl->objects;
    const size_t index_bytes = (size_t)LOFX_MAX_COMMAND_QUADS * 6 * sizeof(uint16_t);
    /* Without instancing, each frame uses the scratch for its four copies of every sprite. */
    const bool copies_sprites = gl->info.caps.shaders && !gl->info.instancing;
    if (!lofx_gl_scratch(gl, copies_sprites ? MOST_CORNERS * sizeof(lofx_sprite) : index_bytes)) {
        return LOFX_ERROR_MEMORY;
    }
    if (gl->driver.vertex_arrays) {
        api->GenVertexArrays(1, &objects->vertex_array);
    }
    lofx_gl_neutral_arrays(gl);
    api->GenBuffers(SOURCE_COUNT, objects->streams);
    api->GenBuffers(1, &objects->quad_indices);
    lofx_quad_indices(LOFX_MAX_COMMAND_QUADS, gl->scratch);
    lofx_gl_fill_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, objects->quad_indices,
                        (lofx_gl_span){gl->scratch, index_bytes}, GL_STATIC_DRAW);
    if (gl->info.caps.shaders) {
        fill_quad_corners(gl);
    }
    return LOFX_OK;
}

lofx_result lofx_gl_objects_make(lofx_gl *gl) {
    lofx_result result = gl_uses_programs(gl) ? make_programs(gl) : LOFX_OK;
    if (result == LOFX_OK && gl_uses_programs(gl) && gl->info.caps.combine) {
        make_combining_programs(gl);
    }
    if (result == LOFX_OK && gl->info.vertex_buffers) {
        result = make_buffers(gl);
    }
    gl->objects.white = lofx_gl_white_texture(gl);
    /* ES 2 does not promise that an 8-bit RGB texture can be drawn into. */
    if (gl->info.framebuffers && !lofx_gl_can_draw_into(gl, gl->objects.white)) {
        gl->info.framebuffers = gl->info.caps.alpha_targets = false;
        gl->info.caps.scratch = true;
        gl->info.caps.coarse_targets = gl->driver.red_bits < 8;
    }
    lofx_gl_restore(&gl->cache);
    gl->objects.made = true;
    if (result != LOFX_OK) {
        lofx_gl_objects_delete(gl);
    }
    return result;
}

void lofx_gl_objects_delete(lofx_gl *gl) {
    const lofx_gl_api *api = &gl->driver.api;
    const lofx_gl_objects *objects = &gl->objects;
    if (!objects->made) {
        return;
    }
    api->DeleteTextures(1, &objects->white);
    if (objects->vertex_array) {
        api->DeleteVertexArrays(1, &objects->vertex_array);
    }
    if (objects->quad_indices) {
        api->DeleteBuffers(SOURCE_COUNT, objects->streams);
        api->DeleteBuffers(1, &objects->quad_indices);
        api->DeleteBuffers(1, &objects->quad_corners);
    }
    if (objects->plain[0].name) {
        for (int i = 0; i < LOFX_COUNT(objects->plain); i++) {
            api->DeleteProgram(objects->plain[i].name);
        }
        api->DeleteProgram(objects->sprite.name);
        api->DeleteProgram(objects->one_form_sprite.name);
    }
    if (objects->resolved.framebuffer) {
        api->DeleteFramebuffers(1, &objects->resolved.framebuffer);
        api->DeleteRenderbuffers(1, &objects->resolved.renderbuffer);
    }
    gl->objects = (lofx_gl_objects){0};
}
