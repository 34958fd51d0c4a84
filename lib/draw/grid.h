/* Grids of any number of vertices, with 16-bit indices. The vertices lie row after row, so a big
   grid is drawn in bands of whole rows, and one set of indices serves every band. */
#ifndef LOFX_DRAW_GRID_H
#define LOFX_DRAW_GRID_H

#include <lofx/draw.h>

/* Two rows of vertices must fit a band. */
enum { LOFX_MAX_GRID_COLUMNS = 32766 };

/* Counted in cells, at least one each way. There is one more vertex each way. */
typedef struct lofx_grid {
    int columns, rows;
} lofx_grid;

static inline size_t grid_vertex_count(lofx_grid grid) {
    return ((size_t)grid.columns + 1) * ((size_t)grid.rows + 1);
}

/* With columns running right and rows running down the screen, the triangles face the eye. */
int lofx_grid_index_count(lofx_grid grid);
void lofx_grid_indices(lofx_grid grid, uint16_t *indices);

/* Appends `row_count` rows of cells from `first_row`. The triangles of `whole` give the arrays of
   the whole grid, and its indices; their counts are not used. False if the list fills up. */
bool lofx_grid_draw(lofx_draw_list *list, const lofx_command *whole, lofx_grid grid, int first_row,
                    int row_count);

#endif
