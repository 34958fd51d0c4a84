#include "cost/uploads.h"

static bool has_changed(uploads *self, uint32_t id, uint32_t version) {
    const uint32_t slot = id % UPLOADS_REMEMBERED;
    const bool changed = self->seen[slot].id == id && self->seen[slot].version != version;
    self->seen[slot].id = id;
    self->seen[slot].version = version;
    return changed;
}

static size_t changed_texture(uploads *self, const lofx_texture *texture) {
    const lofx_texture_info *info = texture ? lofx_texture_get_info(texture) : NULL;
    if (!info || !info->pixels || !has_changed(self, info->id, info->version)) {
        return 0;
    }
    const size_t bytes = (size_t)info->width * (size_t)info->height * 4;
    return info->mipmaps ? bytes * 4 / 3 : bytes;
}

static const lofx_mesh_info *kept_mesh(const lofx_gl_info *gl, const lofx_command *command) {
    const bool kept =
        gl->vertex_buffers && command->type == LOFX_COMMAND_TRIANGLES && command->as.triangles.mesh;
    return kept ? lofx_mesh_get_info(command->as.triangles.mesh) : NULL;
}

size_t uploads_changed(uploads *self, const lofx_gl_info *gl, const lofx_command *command) {
    size_t bytes = changed_texture(self, command->state.texture);
    for (int i = 0; i < LOFX_MAX_MORE_TEXTURES; i++) {
        bytes += changed_texture(self, command->state.shading.more_textures[i]);
    }
    const lofx_mesh_info *mesh = kept_mesh(gl, command);
    if (mesh && has_changed(self, mesh->id, mesh->version)) {
        bytes += mesh->data_bytes + (size_t)mesh->index_count * sizeof(uint16_t);
    }
    return bytes;
}

static bool lies_in(const lofx_mesh_info *mesh, const void *array) {
    return mesh && ((uintptr_t)array - (uintptr_t)mesh->data < mesh->data_bytes ||
                    (uintptr_t)array - (uintptr_t)mesh->indices <
                        (size_t)mesh->index_count * sizeof(uint16_t));
}

static size_t array_bytes(const lofx_mesh_info *mesh, const void *array, const void *previous,
                          int count, size_t size) {
    return !array || array == previous || lies_in(mesh, array) ? 0 : (size_t)count * size;
}

/* The indices of particles' quads stay on the GPU. */
static bool is_quads(const lofx_triangles *triangles) {
    uint16_t quad[6];
    lofx_quad_indices(1, quad);
    bool quads = triangles->index_count * 4 == triangles->vertex_count * 6;
    for (int i = 0; quads && i < triangles->index_count; i++) {
        quads = triangles->indices[i] == i / 6 * 4 + quad[i % 6];
    }
    return quads;
}

static size_t triangles_bytes(const lofx_gl_info *gl, const lofx_command *command,
                              const lofx_triangles *sent) {
    const lofx_triangles *own = &command->as.triangles;
    const lofx_mesh_info *mesh = kept_mesh(gl, command);
    const bool shaded = command->state.shading.program != NULL;
    const int count = own->vertex_count;
    size_t bytes = array_bytes(mesh, own->vertices, sent->vertices, count, sizeof(lofx_vertex));
    if (!gl->vertex_buffers || !is_quads(own)) {
        bytes += array_bytes(mesh, own->indices, sent->indices, own->index_count, sizeof(uint16_t));
    }
    if (command->state.texture || shaded) {
        bytes += array_bytes(mesh, own->uvs, sent->uvs, count, sizeof(lofx_uv));
    }
    for (int i = 0; shaded && i < LOFX_MAX_STREAMS; i++) {
        const lofx_stream *stream = &own->streams[i];
        const size_t size =
            stream->stride ? (size_t)stream->stride : (size_t)stream->components * sizeof(float);
        bytes += array_bytes(mesh, stream->values, sent->streams[i].values, count, size);
    }
    return bytes;
}

size_t uploads_streamed(const lofx_gl_info *gl, const lofx_command *command,
                        const lofx_command *previous) {
    static const lofx_triangles nothing;
    if (command->type == LOFX_COMMAND_SPRITES) {
        const lofx_sprites *sprites = &command->as.sprites;
        const size_t each =
            sizeof(lofx_sprite) + (sprites->one_form ? 0 : sizeof(lofx_sprite_form));
        return (size_t)sprites->count * each * (gl->instancing ? 1 : 4);
    }
    const bool follows = gl->vertex_buffers && previous && previous->type == LOFX_COMMAND_TRIANGLES;
    return triangles_bytes(gl, command, follows ? &previous->as.triangles : &nothing);
}
