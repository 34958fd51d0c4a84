#include "hemisphere/model.h"

#include "core/light.h"
#include "core/params.h"

#define BIG 1e6f

#define LOFX_OWNER lofx_ripple
static const lofx_param ripple_rows[] = {
    LOFX_NUMBERS(FLOAT, amplitude, 0, 1e4f, "How far the surface moves each way; 0 is none", 0),
    LOFX_NUMBERS(FLOAT, wavelength, 1e-3f, BIG, "From crest to crest", 1),
    LOFX_NUMBERS(FLOAT, speed, -BIG, BIG, "Of the crests, in units a second", 1),
    LOFX_NUMBERS(VEC3, direction, -BIG, BIG, "In which the crests travel", 0, 1, 0),
};
static const lofx_param_table ripple = LOFX_TABLE(ripple_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_hemisphere_desc
static const lofx_param rows[] = {
    LOFX_GROUP(light, lofx_sky_light_table, "Where the light comes from"),
    LOFX_NUMBERS(COLOR, albedo, 0, 1, "Multiplies the mesh's own colours", 1, 1, 1, 1),
    LOFX_GROUP(ripple, ripple, "A wave along the normals, in the mesh's own units and axes"),
    LOFX_CHOICE(cull, "Which faces are left out; front ones wind counter-clockwise", "none", "back",
                "front"),
};
static const lofx_param_table table = LOFX_TABLE(rows);

const lofx_param_table *lofx_hemisphere_params(void) { return &table; }

lofx_hemisphere_desc lofx_hemisphere_defaults(void) {
    lofx_hemisphere_desc desc = {0};
    lofx_params_reset(&table, &desc);
    return desc;
}

lofx_result lofx_hemisphere_check(lofx_context *ctx, const lofx_hemisphere_desc *desc) {
    const lofx_result result = lofx_params_check(ctx, &table, desc, "hemisphere");
    if (result != LOFX_OK) {
        return result;
    }
    if (!v3_has_direction(desc->light.up)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "hemisphere.light.up: it must not be zero");
    }
    if (!v3_has_direction(desc->ripple.direction)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "hemisphere.ripple.direction: it must not be zero");
    }
    return LOFX_OK;
}
