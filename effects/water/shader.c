/* The shader path: a static grid, a stream of heights, and a normal map. */
#include "lofx_shaders.h"
#include "water/look.h"
#include "water/model.h"

lofx_program *lofx_water_program_create(lofx_context *ctx) {
    static const lofx_program_desc desc = {
        .name = "water",
        .vertex = lofx_shaders_water_surface_vert,
        .fragment = lofx_shaders_water_surface_frag,
        .uniforms = {{"u_eye", 4, 1},
                     {"u_below", 4, 1},
                     {"u_bend", 4, 1},
                     {"u_fog", 3, 1},
                     {"u_depth", 4, 1},
                     {"u_map", 4, 1},
                     {"u_scales", 3, 1},
                     {"u_bounds", 4, 1},
                     {"u_tint", 4, 1},
                     {"u_murk", 4, 1},
                     {"u_toward_sun", 4, 1},
                     {"u_horizon", 3, 1},
                     {"u_zenith", 3, 1},
                     {"u_sun", 3, 1}},
    };
    _Static_assert(sizeof(lofx_water_look) == 51 * sizeof(float), "the uniforms must match");
    return lofx_program_create(ctx, &desc);
}

/* Made once for any number of cameras, and not at all while the water sleeps. */
static const lofx_texture *normal_map(const lofx_water *water) {
    lofx_water_assets *assets = water->assets;
    if (assets->mapped_version != water->version) {
        assets->mapped_version = water->version;
        water->kernels->map_normals(&water->field, (void *)lofx_texture_edit(assets->normal_map));
    }
    return assets->normal_map;
}

void lofx_water_draw_shader(const lofx_water *water, const lofx_water_look *look,
                            lofx_command *command, lofx_draw_list *list) {
    lofx_water_look *uniforms = lofx_draw_list_reserve(list, sizeof *uniforms);
    if (!uniforms) {
        return;
    }
    *uniforms = *look;
    command->state.shading =
        (lofx_shading){water->assets->program, (const float *)uniforms, {normal_map(water)}};
    lofx_triangles *triangles = &command->as.triangles;
    triangles->vertices = lofx_mesh_get_info(water->assets->mesh)->data;
    triangles->streams[0] = (lofx_stream){.values = water->field.surface, .components = 1};
    triangles->streams[1] = (lofx_stream){.values = water->assets->shore, .components = 1};
    const lofx_grid grid = field_grid(&water->field);
    lofx_grid_draw(list, command, grid, 0, grid.rows);
}
