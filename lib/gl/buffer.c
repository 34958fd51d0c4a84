/* Gets a command's arrays to GL: from a mesh's buffers, by streaming, or by pointer. */
#include "draw/list.h"
#include "gl/renderer.h"

void *lofx_gl_scratch(lofx_gl *gl, size_t bytes) {
    if (bytes > gl->scratch_bytes) {
        void *larger = lofx_alloc(gl->ctx, bytes, 1);
        if (!larger) {
            return NULL;
        }
        lofx_free(gl->ctx, gl->scratch);
        gl->scratch = larger;
        gl->scratch_bytes = bytes;
    }
    return gl->scratch;
}

void lofx_gl_fill_buffer(lofx_gl *gl, GLenum target, GLuint buffer, lofx_gl_span span,
                         GLenum usage) {
    gl_integer(&gl->cache,
               target == GL_ARRAY_BUFFER ? GL_ARRAY_BUFFER_BINDING
                                         : GL_ELEMENT_ARRAY_BUFFER_BINDING,
               buffer);
    /* New storage each time, so that the driver need not wait for draws from the old. */
    gl->driver.api.BufferData(target, (GLsizeiptr)span.bytes, span.start, usage);
}

static lofx_gl_span span_of(const void *start, int count, size_t size) {
    return (lofx_gl_span){start, start && count > 0 ? (size_t)count * size : 0};
}

static lofx_gl_span mesh_span(const lofx_mesh *mesh, bool indices) {
    const lofx_mesh_info *info = lofx_mesh_get_info(mesh);
    return indices ? span_of(info->indices, info->index_count, sizeof(uint16_t))
                   : (lofx_gl_span){info->data, info->data_bytes};
}

lofx_result lofx_gl_upload_mesh(lofx_gl *gl, const lofx_mesh *mesh) {
    if (!mesh || !gl->info.vertex_buffers) {
        return LOFX_OK;
    }
    const lofx_mesh_info *info = lofx_mesh_get_info(mesh);
    lofx_gl_copy *copy = lofx_gl_copy_of(gl, info->id);
    if (!copy) {
        return LOFX_ERROR_MEMORY;
    }
    if (!copy->buffers[0]) {
        gl->driver.api.GenBuffers(2, copy->buffers);
    }
    if (copy->version != info->version) {
        lofx_gl_fill_buffer(gl, GL_ARRAY_BUFFER, copy->buffers[0], mesh_span(mesh, false),
                            GL_STATIC_DRAW);
        lofx_gl_fill_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, copy->buffers[1], mesh_span(mesh, true),
                            GL_STATIC_DRAW);
        copy->version = info->version;
    }
    return LOFX_OK;
}

static lofx_gl_span triangles_span(const lofx_triangles *triangles, lofx_gl_source source) {
    const int count = triangles->vertex_count;
    switch (source) {
    case SOURCE_INDICES:
        return span_of(triangles->indices, triangles->index_count, sizeof(uint16_t));
    case SOURCE_VERTICES: return span_of(triangles->vertices, count, sizeof(lofx_vertex));
    case SOURCE_UVS: return span_of(triangles->uvs, count, sizeof(lofx_uv));
    case SOURCE_SPRITES:
    case SOURCE_FORMS: return (lofx_gl_span){0};
    default: break;
    }
    const lofx_stream *stream = &triangles->streams[source - SOURCE_STREAM0];
    const size_t size = (size_t)stream->components * sizeof(float);
    const size_t stride = stream->stride ? (size_t)stream->stride : size;
    lofx_gl_span span = span_of(stream->values, count, stride);
    if (span.bytes) {
        span.bytes -= stride - size; /* the array may end with its last value */
    }
    return span;
}

static lofx_gl_span command_span(const lofx_command *command, lofx_gl_source source) {
    const lofx_sprites *sprites = &command->as.sprites;
    if (command->type == LOFX_COMMAND_TRIANGLES) {
        return triangles_span(&command->as.triangles, source);
    }
    if (command->type == LOFX_COMMAND_SPRITES && source == SOURCE_SPRITES) {
        return span_of(sprites->sprites, sprites->count, sizeof(lofx_sprite));
    }
    if (command->type == LOFX_COMMAND_SPRITES && source == SOURCE_FORMS && !sprites->one_form) {
        return span_of(sprites->forms, sprites->count, sizeof(lofx_sprite_form));
    }
    return (lofx_gl_span){0};
}

/* Huge if `inner` starts before `outer`. */
static uintptr_t offset_in(lofx_gl_span outer, lofx_gl_span inner) {
    return (uintptr_t)inner.start - (uintptr_t)outer.start;
}

static bool contains(lofx_gl_span outer, lofx_gl_span inner) {
    return inner.bytes <= outer.bytes && offset_in(outer, inner) <= outer.bytes - inner.bytes;
}

/* Batches lie end to end in the list, so one upload can serve all the commands that follow. */
static lofx_gl_span with_followers(const lofx_gl *gl, const lofx_command *first,
                                   lofx_gl_source source, size_t most_bytes) {
    lofx_gl_span all = command_span(first, source);
    for (const lofx_command *command = first + 1; command < gl->pass.end; command++) {
        const lofx_gl_span span = command_span(command, source);
        if (command->stage != first->stage || span.bytes == 0 || contains(all, span)) {
            continue;
        }
        if (offset_in(all, span) > all.bytes || offset_in(all, span) + span.bytes > most_bytes) {
            break;
        }
        all.bytes = offset_in(all, span) + span.bytes;
    }
    return all;
}

/* Without instancing, each corner needs its own copy of a sprite's record. */
static size_t copies_of(const lofx_gl *gl, lofx_gl_source source) {
    return (source == SOURCE_SPRITES || source == SOURCE_FORMS) && !gl->info.instancing ? 4 : 1;
}

static lofx_gl_span copy_to_corners(lofx_gl *gl, lofx_gl_span records) {
    _Static_assert(sizeof(lofx_sprite) == sizeof(lofx_sprite_form), "both are copied as a record");
    enum { SIZE = sizeof(lofx_sprite) };
    char(*to)[SIZE] = gl->scratch;
    for (size_t at = 0; at < records.bytes; at += SIZE, to += 4) {
        const char *record = (const char *)records.start + at;
        memcpy(to[0], record, SIZE);
        memcpy(to[1], record, SIZE);
        memcpy(to[2], record, SIZE);
        memcpy(to[3], record, SIZE);
    }
    return (lofx_gl_span){gl->scratch, records.bytes * 4};
}

static void stream(lofx_gl *gl, const lofx_command *command, lofx_gl_source source) {
    const bool copied = copies_of(gl, source) > 1;
    const lofx_gl_span span =
        with_followers(gl, command, source, copied ? gl->scratch_bytes / 4 : SIZE_MAX);
    gl->pass.streamed[source] = span;
    /* ES 1 has no GL_STREAM_DRAW. */
    lofx_gl_fill_buffer(gl, source == SOURCE_INDICES ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER,
                        gl->objects.streams[source], copied ? copy_to_corners(gl, span) : span,
                        gl->driver.shaders ? GL_STREAM_DRAW : GL_DYNAMIC_DRAW);
}

lofx_gl_place lofx_gl_place_of(lofx_gl *gl, const lofx_command *command, lofx_gl_source source) {
    const lofx_gl_span span = command_span(command, source);
    const bool indices = source == SOURCE_INDICES;
    if (!gl->info.vertex_buffers) {
        return (lofx_gl_place){0, (uintptr_t)span.start};
    }
    if (indices && span.start == gl->pass.list->batches.indices) {
        return (lofx_gl_place){gl->objects.quad_indices, 0};
    }
    const lofx_mesh *mesh =
        command->type == LOFX_COMMAND_TRIANGLES ? command->as.triangles.mesh : NULL;
    if (mesh && contains(mesh_span(mesh, indices), span)) {
        const lofx_gl_copy *copy = lofx_gl_copy_of(gl, lofx_mesh_get_info(mesh)->id);
        return (lofx_gl_place){copy->buffers[indices], offset_in(mesh_span(mesh, indices), span)};
    }
    if (!contains(gl->pass.streamed[source], span)) {
        stream(gl, command, source);
    }
    return (lofx_gl_place){gl->objects.streams[source],
                           offset_in(gl->pass.streamed[source], span) * copies_of(gl, source)};
}
