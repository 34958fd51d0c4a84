/* Absorbing edges. A rim that drags in proportion to the wave speed feels to a wave just like
   more water. The kernel steps the rim as a wall, and this corrects it. */
#include "water/model.h"

/* A point of the rim, and the way inward along each axis: 1, -1, or 0 if the rim runs that way. */
typedef struct rim_point {
    size_t index;
    int inward_x, inward_z;
} rim_point;

/* The first and last rows, then the ends of the others. */
static rim_point rim_point_at(const lofx_water_field *field, int place) {
    const int last_column = field->columns - 1;
    const int last_row = field->rows - 1;
    const int along = place / 2;
    const int far = place % 2;
    const int column = along <= last_column ? along : far * last_column;
    const int row = along <= last_column ? far * last_row : along - last_column;
    return (rim_point){field_index(field, column, row), (column == 0) - (column == last_column),
                       (row == 0) - (row == last_row)};
}

static float drag(const lofx_water_step *step, rim_point point) {
    return (point.inward_x ? sqrtf(step->pull_x) : 0) + (point.inward_z ? sqrtf(step->pull_z) : 0);
}

/* How much higher a neighbour will be at the kick. */
static float gap(const lofx_water *water, size_t index, int offset) {
    const float *height = water->field.height + index;
    const float *rise = water->field.rise + index;
    const float *open = water->field.open + index;
    const float ahead = water->step.before + water->step.lead;
    return (height[offset] - *height + (rise[offset] - *rise) * ahead) * open[offset] * *open;
}

/* A rim point has half a cell's water, so the pull from inside counts twice. Half of the drag
   acts on its rate before the kick. */
void lofx_water_rim_prepare(const lofx_water *water) {
    const lofx_water_field *field = &water->field;
    const lofx_water_step *step = &water->step;
    for (int i = 0; i < field_rim_size(field); i++) {
        const rim_point p = rim_point_at(field, i);
        const float pull = step->pull_x * gap(water, p.index, p.inward_x) +
                           step->pull_z * gap(water, p.index, p.inward_z * field->columns);
        water->rim_kicks[i] = step->keep * (pull - drag(step, p) * field->rise[p.index]);
    }
}

/* The other half acts on its rate after. */
void lofx_water_rim_absorb(const lofx_water *water) {
    const lofx_water_field *field = &water->field;
    for (int i = 0; i < field_rim_size(field); i++) {
        const rim_point p = rim_point_at(field, i);
        const float walled = field->rise[p.index];
        const float rise = f_flush((walled + water->rim_kicks[i]) / (1 + drag(&water->step, p)));
        field->rise[p.index] = rise;
        field->height[p.index] += (rise - walled) * water->step.after;
    }
}
