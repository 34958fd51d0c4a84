/* The surface at a point, for buoyancy and for particles. */
#include "water/model.h"

/* The height at a point of the grid as y, between its slopes along x and z. */
static lofx_vec3 grid_sample(const lofx_water_field *field, int column, int row) {
    const int left = i_max(column - 1, 0);
    const int right = i_min(column + 1, field->columns - 1);
    const int above = i_max(row - 1, 0);
    const int below = i_min(row + 1, field->rows - 1);
    const float *in_row = field->surface + field_index(field, 0, row);
    const float *in_column = field->surface + column;
    const float gain_z =
        in_column[field_index(field, 0, below)] - in_column[field_index(field, 0, above)];
    return v3((in_row[right] - in_row[left]) / ((float)(right - left) * field->cell_x),
              in_row[column], gain_z / ((float)(below - above) * field->cell_z));
}

static lofx_vec3 sample(const lofx_water_field *field, float x, float z) {
    const int column = i_min((int)x, field->columns - 2);
    const int row = i_min((int)z, field->rows - 2);
    lofx_vec3 rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = v3_mix(grid_sample(field, column, row + i),
                         grid_sample(field, column + 1, row + i), x - (float)column);
    }
    return v3_mix(rows[0], rows[1], z - (float)row);
}

lofx_water_point lofx_water_at(const lofx_water *water, lofx_vec3 position) {
    const lofx_water_field *field = &water->field;
    const lofx_water_point calm = {false, v3_dot(water->desc.center, water->up), water->up};
    const lofx_vec3 at = water_position(water, position);
    if (!(at.x >= 0 && at.x <= water->desc.width && at.z >= 0 && at.z <= water->desc.length)) {
        return calm;
    }
    const float x = at.x / field->cell_x;
    const float z = at.z / field->cell_z;
    if (field->open[field_index(field, (int)(x + 0.5f), (int)(z + 0.5f))] == 0) {
        return calm;
    }
    const lofx_vec3 found = sample(field, x, z);
    const lofx_vec3 normal =
        v3_add_scaled(v3_add_scaled(water->up, water->across, -found.x), water->along, -found.z);
    return (lofx_water_point){true, calm.height + found.y, v3_unit_or(normal, water->up)};
}

static void find_ground(void *user, const lofx_ground_query *query) {
    for (int i = 0; i < query->count; i++) {
        const lofx_water_point point =
            lofx_water_at(user, v3(query->x[i], query->y[i], query->z[i]));
        if (point.wet && point.height > query->height[i]) {
            query->height[i] = point.height;
            query->normal_x[i] = point.normal.x;
            query->normal_y[i] = point.normal.y;
            query->normal_z[i] = point.normal.z;
        }
    }
}

lofx_ground lofx_water_get_ground(lofx_water *water) { return (lofx_ground){find_ground, water}; }
