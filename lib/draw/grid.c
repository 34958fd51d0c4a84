#include "draw/grid.h"

#include "core/vector.h"

/* Index 65535 restarts a primitive on some renderers. */
enum { BAND_VERTICES = 65535 };

static int band_rows(lofx_grid grid) {
    return i_min(BAND_VERTICES / (grid.columns + 1) - 1, grid.rows);
}

int lofx_grid_index_count(lofx_grid grid) { return band_rows(grid) * grid.columns * 6; }

void lofx_grid_indices(lofx_grid grid, uint16_t *indices) {
    const int below = grid.columns + 1;
    const int corners[6] = {0, below, below + 1, 0, below + 1, 1};
    for (int cell = 0; cell < band_rows(grid) * grid.columns; cell++) {
        const int top_left = cell + cell / grid.columns;
        for (int i = 0; i < 6; i++) {
            *indices++ = (uint16_t)(top_left + corners[i]);
        }
    }
}

static void skip_vertices(lofx_triangles *triangles, size_t count) {
    triangles->vertices += count;
    if (triangles->uvs) {
        triangles->uvs += count;
    }
    for (int i = 0; i < LOFX_MAX_STREAMS; i++) {
        lofx_stream *stream = &triangles->streams[i];
        const int floats =
            stream->stride ? stream->stride / (int)sizeof(float) : stream->components;
        if (stream->values) {
            stream->values += count * (size_t)floats;
        }
    }
}

bool lofx_grid_draw(lofx_draw_list *list, const lofx_command *whole, lofx_grid grid, int first_row,
                    int row_count) {
    const int end = i_min(first_row + row_count, grid.rows);
    const int most = band_rows(grid);
    bool fits = most > 0;
    for (int row = i_max(first_row, 0); fits && row < end; row += most) {
        const int rows = i_min(most, end - row);
        lofx_command band = *whole;
        skip_vertices(&band.as.triangles, (size_t)row * ((size_t)grid.columns + 1));
        band.as.triangles.vertex_count = (rows + 1) * (grid.columns + 1);
        band.as.triangles.index_count = rows * grid.columns * 6;
        fits = lofx_draw_list_add(list, &band);
    }
    return fits;
}
