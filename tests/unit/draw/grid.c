#include "draw/grid.h"

#include <criterion/criterion.h>
#include <stdlib.h>

/* Each cell must be drawn twice, as two triangles, if its row is wanted, and otherwise never. */
static void check_grid(lofx_grid grid, int first_row, int row_count) {
    lofx_context *ctx = lofx_context_create(NULL);
    lofx_draw_list *list = lofx_draw_list_create(ctx, &(lofx_draw_list_desc){.max_commands = 16});
    const size_t count = grid_vertex_count(grid);
    lofx_vertex *vertices = calloc(count, sizeof *vertices);
    uint16_t *indices = calloc(lofx_grid_index_count(grid), sizeof *indices);
    lofx_command whole = {.as.triangles = {.vertices = vertices, .indices = indices}};
    whole.as.triangles.streams[1] = (lofx_stream){&vertices->position.x, 1, sizeof *vertices};
    lofx_grid_indices(grid, indices);
    cr_assert(lofx_grid_draw(list, &whole, grid, first_row, row_count));
    int commands = 0;
    int wrong = 0;
    for (const lofx_command *band = lofx_draw_list_get_commands(list, &commands); commands--;
         band++) {
        const lofx_triangles *triangles = &band->as.triangles;
        wrong += triangles->streams[1].values != &triangles->vertices->position.x;
        wrong += triangles->vertex_count > 65535;
        for (int i = 0; i < triangles->index_count; i++) {
            wrong += indices[i] >= triangles->vertex_count;
            vertices[triangles->vertices - vertices + indices[i]].color.a += i % 3 == 0;
        }
    }
    for (int i = 0; i < (int)count; i++) {
        const int row = i / (grid.columns + 1);
        const bool drawn = i % (grid.columns + 1) < grid.columns && row >= first_row &&
                           row < first_row + row_count;
        wrong += vertices[i].color.a != 2 * drawn;
    }
    cr_assert_eq(wrong, 0, "%dx%d", grid.columns, grid.rows);
    free(indices);
    free(vertices);
    lofx_context_destroy(ctx);
}

Test(grid, bands_cover_each_cell_once) {
    check_grid((lofx_grid){1, 1}, 0, 1);
    check_grid((lofx_grid){7, 9}, 2, 3);
    check_grid((lofx_grid){255, 255}, 0, 255);
    check_grid((lofx_grid){512, 512}, 100, 400);
    check_grid((lofx_grid){LOFX_MAX_GRID_COLUMNS, 3}, 0, 3);
}
