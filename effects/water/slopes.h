/* The surface's slopes, for the kernels of both paths. */
#ifndef LOFX_WATER_SLOPES_H
#define LOFX_WATER_SLOPES_H

#include "core/wide.h"
#include "water/field.h"

/* A row of the surface and its neighbours. At the rim, a row stands in for the missing one. */
typedef struct slope_rows {
    const float *above, *here, *below;
    wf per_x, per_z;
} slope_rows;

/* Slopes come out multiplied by `scale`. */
WIDE_INLINE slope_rows slope_rows_at(const lofx_water_field *field, int row, float scale) {
    const float *here = field->surface + field_index(field, 0, row);
    return (slope_rows){row > 0 ? here - field->columns : here, here,
                        row < field->rows - 1 ? here + field->columns : here,
                        wf_set(scale / (2 * field->cell_x)), wf_set(scale / (2 * field->cell_z))};
}

WIDE_INLINE wf slope_between(const float *from, const float *to, wf per_cell) {
    return wf_mul(wf_sub(wf_load(to), wf_load(from)), per_cell);
}

/* Wrong in the first and last columns, which see the far end of another row. */
WIDE_INLINE wf slope_x(const slope_rows *rows, int column) {
    return slope_between(rows->here + column - 1, rows->here + column + 1, rows->per_x);
}

WIDE_INLINE wf slope_z(const slope_rows *rows, int column) {
    return slope_between(rows->above + column, rows->below + column, rows->per_z);
}

#endif
