/* A mesh is memory for triangles that seldom change, which a renderer may keep on the GPU. */
#ifndef LOFX_MESH_H
#define LOFX_MESH_H

#include <lofx/context.h>

typedef struct lofx_mesh lofx_mesh;

typedef struct lofx_mesh_info {
    uint32_t id;      /* never 0, and never reused by this context */
    uint32_t version; /* grows whenever the data change */
    void *data;       /* any arrays of vertices, texture coordinates and streams */
    size_t data_bytes;
    uint16_t *indices;
    int index_count;
} lofx_mesh_info;

/* All zeros at first. Write to it through its info, then call lofx_mesh_changed(). */
LOFX_API lofx_mesh *lofx_mesh_create(lofx_context *ctx, size_t data_bytes, int index_count);
LOFX_API void lofx_mesh_destroy(lofx_mesh *mesh);

LOFX_API const lofx_mesh_info *lofx_mesh_get_info(const lofx_mesh *mesh);

/* Makes renderers upload it again. */
LOFX_API void lofx_mesh_changed(lofx_mesh *mesh);

#endif
