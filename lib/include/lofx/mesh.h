/* Static vertex and index buffers, for draw commands whose triangles rarely change. */
#ifndef LOFX_MESH_H
#define LOFX_MESH_H

#include <lofx/context.h>

/* Memory for vertices and indices, which a renderer may keep on the GPU. */
typedef struct lofx_mesh lofx_mesh;

/* A mesh's memory, and what a renderer needs to cache it. */
typedef struct lofx_mesh_info {
    uint32_t id;       /* Never 0, and never reused in this context. */
    uint32_t version;  /* Increases whenever the data changes. */
    void *data;        /* Any arrays of vertices, texture coordinates and streams. */
    size_t data_bytes; /* The size of `data`. */
    uint16_t *indices; /* The index buffer. */
    int index_count;   /* The length of `indices`. */
} lofx_mesh_info;

/* Creates a mesh filled with zeros, or returns NULL. Write to it through lofx_mesh_get_info(), and
   then call lofx_mesh_changed(). */
LOFX_API lofx_mesh *lofx_mesh_create(lofx_context *ctx, size_t data_bytes, int index_count);

/* Frees a mesh. */
LOFX_API void lofx_mesh_destroy(lofx_mesh *mesh);

/* Returns the mesh's memory, id and version. */
LOFX_API const lofx_mesh_info *lofx_mesh_get_info(const lofx_mesh *mesh);

/* Tells renderers to upload the mesh again. Call it after you write to it. */
LOFX_API void lofx_mesh_changed(lofx_mesh *mesh);

#endif
