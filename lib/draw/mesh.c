#include "core/resource.h"

#include <lofx/mesh.h>

enum { MOST_DATA_BYTES = 1 << 30, MOST_INDICES = 1 << 28, DATA_ALIGNMENT = 32 };

/* The data and the indices follow it, in the same allocation. */
struct lofx_mesh {
    lofx_resource resource;
    lofx_mesh_info info;
};

static size_t aligned(size_t bytes) {
    return (bytes + DATA_ALIGNMENT - 1) / DATA_ALIGNMENT * DATA_ALIGNMENT;
}

lofx_mesh *lofx_mesh_create(lofx_context *ctx, size_t data_bytes, int index_count) {
    if (data_bytes > MOST_DATA_BYTES || index_count < 0 || index_count > MOST_INDICES) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "a mesh holds up to %d bytes, and from 0 to %d indices",
                  MOST_DATA_BYTES, MOST_INDICES);
        return NULL;
    }
    const size_t data_at = aligned(sizeof(lofx_mesh));
    const size_t indices_at = data_at + aligned(data_bytes);
    lofx_mesh *mesh =
        lofx_resource_create(ctx, indices_at + (size_t)index_count * sizeof(uint16_t));
    if (mesh) {
        mesh->resource.kind = LOFX_RESOURCE_MESH;
        mesh->info = (lofx_mesh_info){.id = mesh->resource.id,
                                      .version = 1,
                                      .data = (char *)mesh + data_at,
                                      .data_bytes = data_bytes,
                                      .indices = (void *)((char *)mesh + indices_at),
                                      .index_count = index_count};
    }
    return mesh;
}

void lofx_mesh_destroy(lofx_mesh *mesh) { lofx_resource_release(mesh); }

const lofx_mesh_info *lofx_mesh_get_info(const lofx_mesh *mesh) { return &mesh->info; }

void lofx_mesh_changed(lofx_mesh *mesh) { mesh->info.version++; }
