/* The obstacle mask, and each point's distance from a shore. */
#include "water/model.h"

#define DRY (-1.0f)

static size_t texel_under(int point, int points, int texels) {
    return (size_t)i_min((int)((int64_t)point * texels / (points - 1)), texels - 1);
}

/* Water is drawn one point into an obstacle, so that no gap shows beside it. */
static float seed_distance(const lofx_water_field *field, int column, int row) {
    if (field->open[field_index(field, column, row)] > 0) {
        const bool rim =
            column == 0 || row == 0 || column == field->columns - 1 || row == field->rows - 1;
        return rim ? 0 : WATER_SHORE_CELLS;
    }
    for (int z = i_max(row - 1, 0); z <= i_min(row + 1, field->rows - 1); z++) {
        for (int x = i_max(column - 1, 0); x <= i_min(column + 1, field->columns - 1); x++) {
            if (field->open[field_index(field, x, z)] > 0) {
                return 0;
            }
        }
    }
    return DRY;
}

/* Carries distances one way over the grid. Points on the rim start at 0 or less, so those that
   look at their neighbours have them all. */
static void sweep(const lofx_water_field *field, float *point, ptrdiff_t way) {
    for (size_t left = field_size(field); left > 1; left--, point += way) {
        if (*point > 0) {
            *point = f_min(*point, f_min(point[-way], point[-way * field->columns]) + 1);
        }
    }
}

static void measure_shore(const lofx_water_field *field, float *shore) {
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            shore[field_index(field, column, row)] = seed_distance(field, column, row);
        }
    }
    sweep(field, shore, 1);
    sweep(field, shore + field_size(field) - 1, -1);
}

static int finest_point(int point, int points, int finest) {
    return (point * (finest - 1) + (points - 1) / 2) / (points - 1);
}

void lofx_water_mark_obstacles(lofx_water *water) {
    lofx_water_field *field = &water->field;
    const lofx_water_field *finest = &water->finest;
    field->obstructed = false;
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            const bool solid = water->solid[field_index(
                finest, finest_point(column, field->columns, finest->columns),
                finest_point(row, field->rows, finest->rows))];
            field->open[field_index(field, column, row)] = solid ? 0 : 1;
            field->obstructed |= solid;
        }
    }
    measure_shore(field, water->assets->shore);
    lofx_mesh_changed(water->assets->mesh);
}

lofx_result lofx_water_set_obstacles(lofx_water *water, const uint8_t *mask, int width,
                                     int height) {
    if (mask && (width < 1 || height < 1)) {
        return lofx_fail(water->ctx, LOFX_ERROR_INVALID, "an obstacle mask of %dx%d has no texels",
                         width, height);
    }
    const lofx_water_field *finest = &water->finest;
    for (int row = 0; row < finest->rows; row++) {
        for (int column = 0; column < finest->columns; column++) {
            water->solid[field_index(finest, column, row)] =
                mask && mask[texel_under(row, finest->rows, height) * (size_t)width +
                             texel_under(column, finest->columns, width)];
        }
    }
    lofx_water_mark_obstacles(water);
    const lofx_water_field *field = &water->field;
    for (size_t i = 0; i < field_size(field); i++) {
        if (field->open[i] == 0) {
            field->height[i] = field->rise[i] = 0;
        }
    }
    lofx_water_compose(water);
    return LOFX_OK;
}
