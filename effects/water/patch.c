#include "water/patch.h"

#include "draw/list.h"

#include <string.h>

/* With no vertices, it only counts them. */
typedef struct builder {
    lofx_vertex *vertices;
    lofx_uv *uvs;
    uint16_t *indices;
    int vertex_count, index_count;
} builder;

/* Its triangles are the grid's own, so that they have the surface's depths. */
static void add_strip(const lofx_water_patch *patch, builder *out, int row, int first, int end) {
    static const int corners[6] = {0, 1, 3, 0, 3, 2};
    for (int column = first; out->vertices && column <= end; column++) {
        const int top = out->vertex_count + 2 * (column - first);
        patch->write(patch->user, column, row, &out->vertices[top], &out->uvs[top]);
        patch->write(patch->user, column, row + 1, &out->vertices[top + 1], &out->uvs[top + 1]);
        for (int i = 0; column < end && i < 6; i++) {
            out->indices[out->index_count++] = (uint16_t)(top + corners[i]);
        }
    }
    out->vertex_count += 2 * (end - first + 1);
}

static bool shows(const uint8_t *top, const uint8_t *bottom) {
    return !(top[0] & top[1] & bottom[0] & bottom[1]);
}

/* Most of the grid is empty, so this looks at eight cells at once. */
static bool eight_are_empty(const uint8_t *top, const uint8_t *bottom) {
    const uint64_t ones = 0x0101010101010101;
    uint64_t corners[4];
    memcpy(&corners[0], top, 8);
    memcpy(&corners[1], top + 1, 8);
    memcpy(&corners[2], bottom, 8);
    memcpy(&corners[3], bottom + 1, 8);
    const uint64_t shared = corners[0] & corners[1] & corners[2] & corners[3];
    return !((shared - ones) & ~shared & ones << 7); /* no byte is 0 */
}

static void add_strips(const lofx_water_patch *patch, builder *out) {
    const int cells = patch->field->columns - 1;
    for (int row = 0; row < patch->field->rows - 1; row++) {
        const uint8_t *top = patch->codes + field_index(patch->field, 0, row);
        const uint8_t *bottom = top + patch->field->columns;
        for (int column = 0; column < cells; column++) {
            while (column + 8 <= cells && eight_are_empty(top + column, bottom + column)) {
                column += 8;
            }
            const int first = column;
            while (column < cells && shows(top + column, bottom + column)) {
                column++;
            }
            if (column > first) {
                add_strip(patch, out, row, first, column);
            }
        }
    }
}

bool lofx_water_patch_build(const lofx_water_patch *patch, lofx_draw_list *list,
                            lofx_triangles *triangles) {
    builder out = {0};
    add_strips(patch, &out);
    const int count = out.vertex_count;
    *triangles = (lofx_triangles){0};
    if (count == 0 || count > MOST_PATCH_VERTICES ||
        !lofx_draw_list_has_room(list, patch_bytes(count) + patch->spare_bytes)) {
        return count == 0;
    }
    out = (builder){.vertices = lofx_draw_list_reserve(list, patch_bytes(count))};
    out.uvs = (lofx_uv *)(out.vertices + count);
    out.indices = (uint16_t *)(out.uvs + count);
    add_strips(patch, &out);
    *triangles = (lofx_triangles){.vertices = out.vertices,
                                  .uvs = out.uvs,
                                  .indices = out.indices,
                                  .vertex_count = count,
                                  .index_count = out.index_count};
    return true;
}
