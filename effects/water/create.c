/* From a description to a grid, a time step and memory. */
#include "water/model.h"

#include "water/look.h"

/* The scheme is stable while (speed^2 step^2 + 2 viscosity step) (1/cell_x^2 + 1/cell_z^2) < 1. */
#define STABILITY_SHARE 0.8

/* Damping comes once a step, and would be seen to flicker at a lower rate. */
#define LONGEST_STEP (1.0 / 30)

static bool place(lofx_water *water) {
    const lofx_water_desc *desc = &water->desc;
    const lofx_vec3 none = {0};
    water->up = v3_unit_or(desc->up, none);
    const lofx_vec3 along = v3_cross(v3_unit_or(desc->across, none), water->up);
    if (v3_length(along) < 1e-3f) {
        lofx_fail(water->ctx, LOFX_ERROR_INVALID,
                  "water.up and water.across must not be zero or parallel");
        return false;
    }
    water->along = v3_unit_or(along, none);
    water->across = v3_cross(water->up, water->along);
    water->origin = v3_add_scaled(v3_add_scaled(desc->center, water->across, -desc->width / 2),
                                  water->along, -desc->length / 2);
    return true;
}

/* Cells are as near to square as whole numbers of them allow. */
static void size_grid(lofx_water_field *field, const lofx_water_desc *desc, float quality) {
    const float cells = (float)(desc->resolution - 1) * f_mix(0.5f, 1, quality);
    const float cells_per_unit = cells / f_max(desc->width, desc->length);
    const int columns = (int)(desc->width * cells_per_unit + 1.5f);
    field->columns = (columns + WATER_LANES - 1) / WATER_LANES * WATER_LANES;
    field->rows = i_max((int)(desc->length * cells_per_unit + 1.5f), 3);
    field->cell_x = desc->width / (float)(field->columns - 1);
    field->cell_z = desc->length / (float)(field->rows - 1);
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

static bool allocate_field(lofx_water *water) {
    lofx_water_field *field = &water->field;
    const size_t margin = (size_t)field->columns + WATER_LANES;
    const size_t array = field_size(field) + margin;
    const size_t tables = field_index(field, 0, 2 * WATER_SWELL_WAVES);
    const size_t rim = (size_t)field_rim_size(field);
    water->memory = lofx_alloc(water->ctx, 4 * (array + margin) + tables + rim, sizeof(float));
    if (!water->memory) {
        return false;
    }
    field->height = water->memory + margin;
    field->rise = field->height + array;
    field->open = field->rise + array;
    water->composed = field->open + array;
    field->scratch = water->composed + array;
    water->swell.tables = field->scratch + 3 * margin;
    water->rim_kicks = water->swell.tables + tables;
    return true;
}

lofx_water *lofx_water_create(lofx_context *ctx, const lofx_water_desc *desc) {
    const lofx_water_desc chosen = desc ? *desc : lofx_water_defaults();
    if (lofx_params_check(ctx, lofx_water_params(), &chosen, "water") != LOFX_OK) {
        return NULL;
    }
    lofx_water *water = lofx_alloc(ctx, 1, sizeof *water);
    if (!water) {
        return NULL;
    }
    *water =
        (lofx_water){.ctx = ctx,
                     .desc = chosen,
                     .kernels = LOFX_WIDE_PICK(lofx_context_simd(ctx), lofx_water_field_kernels),
                     .asleep = true};
    size_grid(&water->field, &chosen, ctx->quality);
    if (!place(water) || !allocate_field(water) || !lofx_water_assets_create(water)) {
        lofx_water_destroy(water);
        return NULL;
    }
    choose_step(water);
    lofx_water_swell_init(water);
    lofx_water_set_obstacles(water, NULL, 0, 0);
    return water;
}

void lofx_water_destroy(lofx_water *water) {
    if (water) {
        lofx_water_assets_destroy(water);
        lofx_free(water->ctx, water->memory);
        lofx_free(water->ctx, water);
    }
}

lofx_water_info lofx_water_get_info(const lofx_water *water) {
    return (lofx_water_info){water->field.columns, water->field.rows, (float)water->step_seconds,
                             water->asleep, lofx_water_fallback_bytes(&water->field)};
}
