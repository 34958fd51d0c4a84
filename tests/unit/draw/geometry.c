#include "draw/grid.h"
#include "draw/sort.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(sprites, expand_to_corners_from_the_bottom_left) {
    const lofx_sprite sprites[] = {{{1, 2, 3}, 2, {1, 2, 3, 4}}, {{0}, 1, {0}}};
    const lofx_sprite_form forms[] = {{{32767, 0, 0}, {0, 0, 32767}, {0, 0, 65535, 65535}},
                                      {{0, -32767, 0}, {0}, {0}}};
    const float expected[4][4] = {{-1, 1, 0, 1}, {3, 1, 1, 1}, {3, 5, 1, 0}, {-1, 5, 0, 0}};
    lofx_vertex vertices[8];
    lofx_uv uvs[8];
    lofx_sprites_expand(&(lofx_sprites){sprites, forms, 2, false}, vertices, uvs);
    for (int i = 0; i < 4; i++) {
        cr_assert_float_eq(vertices[i].position.x, expected[i][0], 1e-6);
        cr_assert_float_eq(vertices[i].position.z, expected[i][1], 1e-6);
        cr_assert(uvs[i].u == expected[i][2] && uvs[i].v == expected[i][3]);
        cr_assert_eq(vertices[i].color.a, 4);
    }
    cr_assert_float_eq(vertices[4].position.y, 1, 1e-6);
    lofx_sprites_expand(&(lofx_sprites){sprites, forms, 2, true}, vertices, uvs);
    cr_assert_float_eq(vertices[4].position.x, -1, 1e-6);
}

static const float *depths;

static int far_to_near(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    if (depths[first] != depths[second]) {
        return depths[first] > depths[second] ? -1 : 1;
    }
    return first < second ? -1 : 1;
}

Test(sort, agrees_with_qsort_and_keeps_ties_in_order) {
    enum { MOST = 5000 };
    static const int counts[] = {0, 1, 2, 24, 25, 300, MOST};
    static float values[MOST];
    static uint32_t order[MOST];
    static uint32_t keys[LOFX_SORT_WORDS * MOST];
    depths = values;
    for (int round = 0; round < 21; round++) {
        const int count = counts[round / 3];
        const uint32_t spread = round % 3 ? 2001 : 3;
        for (uint32_t i = 0; i < (uint32_t)count; i++) {
            values[i] =
                ((float)((i * 2654435761U >> 7) % spread) + (round % 3 == 2 ? 30.0f : -1000.0f)) /
                8;
            keys[i] = sort_key(values[i]);
            order[i] = i;
        }
        qsort(order, count, sizeof *order, far_to_near);
        lofx_rank(keys, count);
        int wrong = 0;
        for (int i = 0; i < count; i++) {
            wrong += keys[order[i]] != (uint32_t)i;
        }
        cr_assert_eq(wrong, 0, "of %d", count);
    }
}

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
