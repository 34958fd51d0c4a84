/* The shader path: a static grid, and streams of heights and slopes. */
#include "lofx_shaders.h"
#include "water/draw.h"
#include "water/model.h"

/* From this grid down, highlights are worked out for each point, as the fallback's are. */
enum { LEAN_LOD = 3 };

lofx_program *lofx_water_program_create(lofx_context *ctx, lofx_water_variant variant) {
    static const char *const variants[WATER_VARIANTS][2] = {
        [WATER_SHARP] = {"water", "#define SHARP_HIGHLIGHTS\n"},
        [WATER_LEAN] = {"lean water", NULL},
        [WATER_PADDED] = {"padded water", "#define SHARP_HIGHLIGHTS\n#define PADDED\n"},
    };
    const lofx_program_desc desc = {
        .name = variants[variant][0],
        .common = variants[variant][1],
        .vertex = lofx_shaders_water_surface_vert,
        .fragment = lofx_shaders_water_surface_frag,
        .uniforms = {{"u_eye", 4, 1},
                     {"u_below", 4, 1},
                     {"u_bend", 4, 1},
                     {"u_fog", 3, 1},
                     {"u_depth", 4, 1},
                     {"u_scales", 3, 1},
                     {"u_bounds", 4, 1},
                     {"u_tint", 3, 1},
                     {"u_murk", 4, 1},
                     {"u_toward_sun", 4, 1},
                     {"u_horizon", 4, 1},
                     {"u_zenith", 3, 1},
                     {"u_sun", 3, 1}},
    };
    _Static_assert(sizeof(lofx_water_uniforms) == 47 * sizeof(float), "the uniforms must match");
    return lofx_program_create(ctx, &desc);
}

lofx_program *lofx_water_program_for(const lofx_water *water, lofx_caps caps) {
    const bool lean = water->lod >= LEAN_LOD || water->desc.highlights == 0;
    return water->assets->programs[!caps.npot ? WATER_PADDED : lean ? WATER_LEAN : WATER_SHARP];
}

/* Packed once for any number of cameras, and not at all while the water sleeps. */
static const float *slopes(const lofx_water *water) {
    lofx_water_assets *assets = water->assets;
    if (assets->slopes_version != water->version) {
        assets->slopes_version = water->version;
        water->kernels->pack_slopes(&water->field, assets->slopes);
    }
    return assets->slopes;
}

void lofx_water_draw_shader(const lofx_water *water, const lofx_water_uniforms *uniforms,
                            lofx_command *command, lofx_draw_list *list) {
    lofx_water_uniforms *copy = lofx_draw_list_reserve(list, sizeof *copy);
    if (!copy) {
        return;
    }
    *copy = *uniforms;
    command->state.shading =
        (lofx_shading){.program = lofx_water_program_for(water, lofx_draw_list_get_caps(list)),
                       .uniforms = (const float *)copy};
    lofx_triangles *triangles = &command->as.triangles;
    triangles->vertices = lofx_mesh_get_info(water->assets->mesh)->data;
    triangles->streams[0] = (lofx_stream){.values = water->field.surface, .components = 1};
    triangles->streams[1] = (lofx_stream){.values = water->assets->shore, .components = 1};
    triangles->streams[2] = (lofx_stream){.values = slopes(water), .components = 1};
    const lofx_grid grid = field_grid(&water->field);
    lofx_grid_draw(list, command, grid, 0, grid.rows);
}
