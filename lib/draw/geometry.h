/* Reading a game's own vertex arrays. */
#ifndef LOFX_DRAW_GEOMETRY_H
#define LOFX_DRAW_GEOMETRY_H

#include "core/context.h"
#include "core/vector.h"

#include <lofx/geometry.h>

#include <string.h>

enum { LOFX_MAX_GEOMETRY_INDICES = 3 << 20 };

/* Refuses missing positions, short strides, too many of anything, and an index with no vertex. */
lofx_result lofx_geometry_check(lofx_context *ctx, const lofx_geometry *geometry, const char *owner,
                                int most_vertices, int most_indices);

/* Copies the triangles whose corners are all sane, and returns how many indices that is. */
int lofx_geometry_sane_triangles(const lofx_geometry *geometry, uint16_t *indices);

static inline int geometry_index_count(const lofx_geometry *geometry) {
    return geometry->indices ? geometry->index_count : geometry->vertex_count;
}

/* Room for whole vectors on every instruction set. */
static inline size_t padded_count(int count) { return ((size_t)count + 7) / 8 * 8; }

static inline const void *array_item(lofx_array array, int index, size_t packed) {
    return (const char *)array.first + (size_t)index * (array.stride ? array.stride : packed);
}

static inline lofx_vec3 array_vec3(lofx_array array, int index) {
    lofx_vec3 value;
    memcpy(&value, array_item(array, index, sizeof value), sizeof value);
    return value;
}

static inline lofx_vec3 matrix_column(const float matrix[16], size_t index) {
    return v3(matrix[index * 4], matrix[index * 4 + 1], matrix[index * 4 + 2]);
}

static inline void matrix_identity(float matrix[16]) {
    for (int i = 0; i < 16; i++) {
        matrix[i] = i % 5 == 0 ? 1.0f : 0.0f;
    }
}

/* Whether the game has given no mesh at all, as opposed to a faulty one. */
static inline bool geometry_is_absent(const lofx_geometry *geometry) {
    return !geometry->positions.first && !geometry->indices;
}

#endif
