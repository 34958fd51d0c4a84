/* From a description to a place in the world, and memory for its finest grid. */
#include "water/model.h"

#include "water/look.h"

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

static bool allocate_field(lofx_water *water) {
    lofx_water_field *field = &water->field;
    water->finest = *field = lofx_water_grid(&water->desc, 0);
    const size_t margin = (size_t)field->columns + WATER_LANES;
    const size_t array = field_size(field) + margin;
    const size_t tables = field_index(field, 0, 2 * WATER_SWELL_WAVES);
    const size_t rim = (size_t)field_rim_size(field);
    water->memory = lofx_alloc(
        water->ctx, 4 * array + (1 + WATER_WINDOW_ROWS) * margin + tables + rim, sizeof(float));
    water->solid = lofx_alloc(water->ctx, field_size(field), sizeof *water->solid);
    if (!water->memory || !water->solid) {
        return false;
    }
    field->height = water->memory + margin;
    field->rise = field->height + array;
    field->open = field->rise + array;
    water->composed = field->open + array;
    field->scratch = water->composed + array;
    water->swell.tables = field->scratch + WATER_WINDOW_ROWS * margin;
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
    *water = (lofx_water){.ctx = ctx,
                          .desc = chosen,
                          .kernels =
                              LOFX_WIDE_PICK(lofx_context_get_simd(ctx), lofx_water_field_kernels),
                          .asleep = true};

    if (!place(water) || !allocate_field(water) || !lofx_water_assets_create(water)) {
        lofx_water_destroy(water);
        return NULL;
    }
    lofx_water_swell_init(water);
    lofx_water_regrid(water, (int)(water_economy(water) + 0.5f));
    return water;
}

void lofx_water_destroy(lofx_water *water) {
    if (water) {
        lofx_water_assets_destroy(water);
        lofx_free(water->ctx, water->memory);
        lofx_free(water->ctx, water->solid);
        lofx_free(water->ctx, water);
    }
}

lofx_water_stats lofx_water_get_stats(const lofx_water *water) {
    return (lofx_water_stats){water->field.columns, water->field.rows, (float)water->step_seconds,
                              water->asleep, lofx_water_fallback_bytes(&water->finest)};
}
