#include "draw/geometry.h"

static lofx_result check_strides(lofx_context *ctx, const lofx_geometry *geometry,
                                 const char *owner) {
    const struct {
        const char *name;
        size_t stride, least;
    } arrays[] = {
        {"positions", geometry->positions.stride, sizeof(lofx_vec3)},
        {"normals", geometry->normals.stride, sizeof(lofx_vec3)},
        {"albedos", geometry->albedos.stride, 3},
        {"occlusion", geometry->occlusion.stride, sizeof(float)},
        {"uvs", geometry->uvs.stride, 2 * sizeof(float)},
    };
    for (int i = 0; i < LOFX_COUNT(arrays); i++) {
        if (arrays[i].stride != 0 && arrays[i].stride < arrays[i].least) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID,
                             "%s.geometry.%s: a stride is in bytes, and must be 0 or at least %d",
                             owner, arrays[i].name, (int)arrays[i].least);
        }
    }
    return LOFX_OK;
}

lofx_result lofx_geometry_check(lofx_context *ctx, const lofx_geometry *geometry, const char *owner,
                                int most_vertices, int most_indices) {
    const int vertices = geometry->vertex_count;
    const int indices = geometry_index_count(geometry);
    if (!geometry->positions.first || (!geometry->indices && geometry->index_count != 0)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "%s.geometry: it needs positions and indices",
                         owner);
    }
    if (vertices < 1 || vertices > most_vertices) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "%s.geometry.vertex_count: %d is out of range; it must be from 1 to %d",
                         owner, vertices, most_vertices);
    }
    if (indices < 0 || indices > most_indices || indices % 3 != 0) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "%s.geometry.%s_count: %d is not a multiple of 3 from 0 to %d", owner,
                         geometry->indices ? "index" : "vertex", indices, most_indices);
    }
    for (int i = 0; i < geometry->index_count; i++) {
        if (geometry->indices[i] >= vertices) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID,
                             "%s.geometry.indices[%d]: there is no vertex %d among %d", owner, i,
                             geometry->indices[i], vertices);
        }
    }
    return check_strides(ctx, geometry, owner);
}

static bool vertex_is_sane(const lofx_geometry *geometry, int index) {
    return v3_is_sane(array_vec3(geometry->positions, index));
}

int lofx_geometry_sane_triangles(const lofx_geometry *geometry, uint16_t *indices) {
    int sane = 0;
    while (sane < geometry->vertex_count && vertex_is_sane(geometry, sane)) {
        sane++;
    }
    if (sane == geometry->vertex_count && geometry->indices) {
        memcpy(indices, geometry->indices, (size_t)geometry->index_count * sizeof *indices);
        return geometry->index_count;
    }
    int count = 0;
    for (int i = 0; i < geometry_index_count(geometry); i += 3) {
        const uint16_t in_order[3] = {(uint16_t)i, (uint16_t)(i + 1), (uint16_t)(i + 2)};
        const uint16_t *corners = geometry->indices ? geometry->indices + i : in_order;
        if (vertex_is_sane(geometry, corners[0]) && vertex_is_sane(geometry, corners[1]) &&
            vertex_is_sane(geometry, corners[2])) {
            memcpy(indices + count, corners, 3 * sizeof *indices);
            count += 3;
        }
    }
    return count;
}
