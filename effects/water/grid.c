/* The grid and time step for a quality, and carrying the ripples over when it changes. */
#include "water/model.h"

#include <string.h>

/* The scheme is stable while (speed^2 step^2 + 2 viscosity step) (1/cell_x^2 + 1/cell_z^2) < 1. */
#define STABILITY_SHARE 0.8

/* Damping comes once a step, and would be seen to flicker at a lower rate. */
#define LONGEST_STEP (1.0 / 30)

/* Cells are as near to square as whole numbers of them allow. */
lofx_water_field lofx_water_grid(const lofx_water_desc *desc, int economy) {
    const float share = f_mix(1, 0.5f, (float)economy / WATER_MOST_ECONOMY);
    const float cells = (float)(desc->resolution - 1) * share;
    const float cells_per_unit = cells / f_max(desc->width, desc->length);
    const int wanted = (int)(desc->width * cells_per_unit + 1.5f);
    const int columns = (wanted + WATER_LANES - 1) / WATER_LANES * WATER_LANES;
    const int rows = i_max((int)(desc->length * cells_per_unit + 1.5f), 3);
    return (lofx_water_field){.columns = columns,
                              .rows = rows,
                              .cell_x = desc->width / (float)(columns - 1),
                              .cell_z = desc->length / (float)(rows - 1)};
}

static void choose_step(lofx_water *water) {
    const double speed_squared = (double)water->desc.wave_speed * water->desc.wave_speed;
    const double viscosity = water->desc.viscosity;
    const double per_x = 1 / ((double)water->field.cell_x * water->field.cell_x);
    const double per_z = 1 / ((double)water->field.cell_z * water->field.cell_z);
    const double limit = STABILITY_SHARE / (per_x + per_z);
    const double stable = limit / (viscosity + sqrt(viscosity * viscosity + speed_squared * limit));
    const double step = fmin(stable, LONGEST_STEP);
    /* Some loss must survive rounding, or rounding errors could pile up for ever. */
    const double loss = fmax(water->desc.damping * step, 1e-6);
    water->step_seconds = step;
    water->step = (lofx_water_step){.lead = (float)(viscosity / (speed_squared * step)),
                                    .pull_x = (float)(speed_squared * step * step * per_x),
                                    .pull_z = (float)(speed_squared * step * step * per_z),
                                    .keep = (float)((2 - loss) / (2 + loss))};
}

static float value_between(const lofx_water_field *field, const float *values, float x, float z) {
    const int column = i_min((int)x, field->columns - 2);
    const int row = i_min((int)z, field->rows - 2);
    const float *top = values + field_index(field, column, row);
    const float *bottom = top + field->columns;
    return f_mix(f_mix(top[0], top[1], x - (float)column),
                 f_mix(bottom[0], bottom[1], x - (float)column), z - (float)row);
}

/* Takes `values` from the old grid to the water's. They sum to nothing, and must go on doing so,
   or the level would drift. So what interpolation adds is taken off again, from where the ripples
   are: calm water behind a wall stays calm. */
static void resample(const lofx_water *water, const lofx_water_field *old, float *values,
                     float scale) {
    const lofx_water_field *field = &water->field;
    float *out = water->composed;
    double total = 0;
    double stir = 0;
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            const size_t i = field_index(field, column, row);
            out[i] = scale * field->open[i] *
                     value_between(old, values, (float)column * field->cell_x / old->cell_x,
                                   (float)row * field->cell_z / old->cell_z);
            total += out[i];
            stir += fabsf(out[i]);
        }
    }
    const float excess = (float)(total / fmax(stir, 1e-12));
    for (size_t i = 0; i < field_size(field); i++) {
        values[i] = f_flush(out[i] - excess * fabsf(out[i]));
    }
}

void lofx_water_regrid(lofx_water *water, int economy) {
    lofx_water_field *field = &water->field;
    const lofx_water_field old = *field;
    const double old_step = water->step_seconds;
    const lofx_water_field grid = lofx_water_grid(&water->desc, economy);
    water->economy = economy;
    field->columns = grid.columns;
    field->rows = grid.rows;
    field->cell_x = grid.cell_x;
    field->cell_z = grid.cell_z;
    choose_step(water);
    lofx_water_swell_fit(water);
    lofx_water_assets_fit(water);
    lofx_water_mark_obstacles(water);
    if (!water->asleep) {
        resample(water, &old, field->height, 1);
        resample(water, &old, field->rise, (float)(water->step_seconds / old_step));
    }
    /* What a finer grid left beyond the end is now a margin. */
    const size_t size = field_size(field);
    const size_t spare = (field_size(&water->finest) - size) * sizeof(float);
    memset(field->height + size, 0, spare);
    memset(field->rise + size, 0, spare);
    memset(field->open + size, 0, spare);
    lofx_water_compose(water);
}
