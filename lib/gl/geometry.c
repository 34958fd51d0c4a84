/* The draw calls: triangles, and sprites that the vertex shader expands. */
#include "gl/renderer.h"

#include <string.h>

#define ARRAY_BYTES (offsetof(lofx_gl_array, stride) + sizeof(GLint)) /* without padding */

static lofx_gl_array array_at(lofx_gl_place place, size_t offset, GLint size, GLint type,
                              size_t stride) {
    return (lofx_gl_array){.address = place.address + offset,
                           .buffer = (GLint)place.buffer,
                           .size = size,
                           .type = type,
                           .normalized = type == GL_UNSIGNED_BYTE,
                           .stride = (GLint)stride};
}

static void point_array(lofx_gl_state_cache *cache, lofx_gl_key key, const lofx_gl_array *array) {
    lofx_gl_value value = {{0}};
    memcpy(&value.array, array, ARRAY_BYTES);
    lofx_gl_set(cache, key, &value);
}

static void set_client_array(lofx_gl_state_cache *cache, int index, const lofx_gl_array *array) {
    static const GLenum names[] = {GL_VERTEX_ARRAY, GL_COLOR_ARRAY, GL_TEXTURE_COORD_ARRAY};
    const int unit = index == A_UV ? 0 : LOFX_GL_NO_UNIT;
    lofx_gl_set_integer(cache, (lofx_gl_key){LOFX_GL_CLIENT_SWITCH, names[index], unit},
                        array->size > 0);
    if (array->size > 0) {
        point_array(cache, (lofx_gl_key){LOFX_GL_CLIENT_ARRAY, names[index], unit}, array);
    }
}

static lofx_gl_key attribute(GLenum name, int index) {
    return (lofx_gl_key){LOFX_GL_ATTRIBUTE, name, index};
}

static void set_attribute(lofx_gl_state_cache *cache, int index, const lofx_gl_array *array,
                          bool instanced) {
    lofx_gl_set_integer(cache, attribute(GL_VERTEX_ATTRIB_ARRAY_ENABLED, index), array->size > 0);
    if (array->size == 0) {
        return;
    }
    point_array(cache, attribute(GL_VERTEX_ATTRIB_ARRAY_POINTER, index), array);
    if (cache->driver->instancing) {
        lofx_gl_set_integer(cache, attribute(GL_VERTEX_ATTRIB_ARRAY_DIVISOR, index),
                            instanced && index > 0);
    }
}

static void set_layout(lofx_gl *gl, const lofx_gl_layout *wanted) {
    lofx_gl_layout *last = &gl->pass.layout;
    const bool all = last->arrays[A_POSITION].size == 0 || last->instanced != wanted->instanced;
    last->instanced = wanted->instanced;
    for (int i = 0; i < A_COUNT; i++) {
        if (!gl_replace(&last->arrays[i], &wanted->arrays[i], ARRAY_BYTES) && !all) {
            continue;
        }
        if (gl_uses_programs(gl)) {
            set_attribute(&gl->cache, i, &wanted->arrays[i], wanted->instanced);
        } else if (i < A_STREAM0) {
            set_client_array(&gl->cache, i, &wanted->arrays[i]);
        }
    }
}

/* Batches that share an upload can share their pointers too, if each starts further into the quads'
   indices. Moves the arrays back by as many quads as it can, and returns that number. */
static size_t rewind_quads(lofx_gl_layout *wanted, GLuint corners, int count) {
    size_t quads = SIZE_MAX;
    for (const lofx_gl_array *array = wanted->arrays; array < wanted->arrays + A_COUNT; array++) {
        if (array->size > 0 && (GLuint)array->buffer != corners) {
            const size_t before = array->stride ? array->address / (4 * (size_t)array->stride) : 0;
            quads = before < quads ? before : quads;
        }
    }
    if (quads + (size_t)count > LOFX_MAX_COMMAND_QUADS) {
        return 0;
    }
    for (lofx_gl_array *array = wanted->arrays; array < wanted->arrays + A_COUNT; array++) {
        if ((GLuint)array->buffer != corners) {
            array->address -= quads * 4 * (size_t)array->stride;
        }
    }
    return quads;
}

static void draw_elements(lofx_gl *gl, lofx_gl_layout *wanted, lofx_gl_place indices, int count) {
    const lofx_gl_api *api = &gl->driver.api;
    if (indices.buffer && indices.buffer == gl->objects.quad_indices && !wanted->instanced) {
        const size_t first = rewind_quads(wanted, gl->objects.quad_corners, (count + 5) / 6);
        indices.address = first * 6 * sizeof(uint16_t);
    }
    set_layout(gl, wanted);
    if (api->BindBuffer) {
        gl_integer(&gl->cache, GL_ELEMENT_ARRAY_BUFFER_BINDING, indices.buffer);
    }
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset in a buffer as a pointer */
    const void *first = (const void *)indices.address;
    if (wanted->instanced) {
        api->DrawElementsInstanced(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, first, count / 6);
    } else {
        api->DrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, first);
    }
}

static lofx_gl_layout triangles_layout(lofx_gl *gl, const lofx_command *command) {
    const lofx_triangles *triangles = &command->as.triangles;
    const bool shaded = command->state.shading.program != NULL;
    const lofx_gl_place vertices = lofx_gl_place_of(gl, command, SOURCE_VERTICES);
    lofx_gl_layout result = {.arrays = {array_at(vertices, 0, 3, GL_FLOAT, sizeof(lofx_vertex)),
                                        array_at(vertices, offsetof(lofx_vertex, color), 4,
                                                 GL_UNSIGNED_BYTE, sizeof(lofx_vertex))}};
    if (triangles->uvs && (command->state.texture || shaded)) {
        result.arrays[A_UV] =
            array_at(lofx_gl_place_of(gl, command, SOURCE_UVS), 0, 2, GL_FLOAT, sizeof(lofx_uv));
    }
    for (int i = 0; shaded && i < LOFX_MAX_STREAMS; i++) {
        const lofx_stream *stream = &triangles->streams[i];
        if (stream->values) {
            result.arrays[A_STREAM0 + i] =
                array_at(lofx_gl_place_of(gl, command, (lofx_gl_source)(SOURCE_STREAM0 + i)), 0,
                         stream->components, GL_FLOAT, (size_t)stream->stride);
        }
    }
    return result;
}

static void use_fixed_function(lofx_gl *gl, const lofx_draw_state *state) {
    lofx_gl_state_cache *cache = &gl->cache;
    const lofx_uv extent = lofx_gl_texture_extent(gl, state->texture);
    lofx_gl_set(cache, (lofx_gl_key){LOFX_GL_FLOATS, GL_TEXTURE_MATRIX, 0},
                &(lofx_gl_value){.f = {[0] = extent.u, [5] = extent.v, [10] = 1, [15] = 1}});
    lofx_gl_value transform;
    memcpy(transform.f, state->transform, sizeof transform.f);
    lofx_gl_set(cache, gl_key(LOFX_GL_FLOATS, GL_PROJECTION_MATRIX), &transform);
    lofx_gl_set_integer(cache, (lofx_gl_key){LOFX_GL_SWITCH, GL_TEXTURE_2D, 0},
                        state->texture != NULL);
}

lofx_result lofx_gl_draw_triangles(lofx_gl *gl, const lofx_command *command) {
    const lofx_draw_state *state = &command->state;
    lofx_result result = lofx_gl_upload_mesh(gl, command->as.triangles.mesh);
    bool usable = result == LOFX_OK;
    if (usable && state->shading.program) {
        result = lofx_gl_program_shade(gl, state, &usable);
    } else if (gl_uses_programs(gl)) {
        lofx_gl_program_use(gl, &gl->objects.plain[state->combine], state->transform);
    } else {
        use_fixed_function(gl, state);
        lofx_gl_set_combine(gl, state->combine);
    }
    if (usable) {
        lofx_gl_layout wanted = triangles_layout(gl, command);
        draw_elements(gl, &wanted, lofx_gl_place_of(gl, command, SOURCE_INDICES),
                      command->as.triangles.index_count);
    }
    return result;
}

static void use_one_form(lofx_gl *gl, const lofx_sprite_form *form, const float transform[16]) {
    lofx_gl_program *program = &gl->objects.one_form_sprite;
    lofx_gl_program_use(gl, program, transform);
    if (gl_replace(&gl->objects.held_form, form, sizeof *form)) {
        const float values[3][4] = {
            {form->right[0], form->right[1], form->right[2], form->up[0]},
            {form->up[1], form->up[2]},
            {form->region[0], form->region[1], form->region[2], form->region[3]}};
        gl->driver.api.Uniform4fv(program->uniforms[0], 3, values[0]);
    }
}

/* shaders/sprite.vert says what each attribute means here. */
void lofx_gl_draw_sprites(lofx_gl *gl, const lofx_command *command) {
    const lofx_sprites *sprites = &command->as.sprites;
    const size_t stride = sizeof(lofx_sprite);
    const lofx_gl_place corners = {gl->objects.quad_corners, 0};
    const lofx_gl_place records = lofx_gl_place_of(gl, command, SOURCE_SPRITES);
    lofx_gl_layout wanted = {
        .arrays = {array_at(corners, 0, 2, GL_BYTE, 4),
                   array_at(records, offsetof(lofx_sprite, color), 4, GL_UNSIGNED_BYTE, stride),
                   array_at(records, 0, 4, GL_FLOAT, stride)},
        .instanced = gl->info.instancing};
    if (sprites->one_form) {
        use_one_form(gl, sprites->forms, command->state.transform);
    } else {
        const lofx_gl_place forms = lofx_gl_place_of(gl, command, SOURCE_FORMS);
        lofx_gl_array *arrays = &wanted.arrays[A_STREAM0];
        arrays[0] = array_at(forms, 0, 4, GL_SHORT, stride);
        arrays[1] = array_at(forms, 4 * sizeof(int16_t), 2, GL_SHORT, stride);
        arrays[2] =
            array_at(forms, offsetof(lofx_sprite_form, region), 4, GL_UNSIGNED_SHORT, stride);
        lofx_gl_program_use(gl, &gl->objects.sprite, command->state.transform);
    }
    draw_elements(gl, &wanted, (lofx_gl_place){gl->objects.quad_indices, 0}, sprites->count * 6);
}
