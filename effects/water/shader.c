/* The shader path: a static grid, and streams of heights and slopes. */
#include "core/resource.h"
#include "draw/list.h"
#include "lofx_shaders.h"
#include "water/draw.h"

typedef struct mask_uniforms {
    lofx_uv_map below;
    lofx_uv bend_x, bend_z;
    float restores, per_shore_cell, per_w;
    float z_per_x, z_per_y;
} mask_uniforms;

static lofx_program_desc surface_program(lofx_water_variant variant) {
    static const char *const variants[][2] = {
        [WATER_SHARP] = {"water", "#define SHARP_HIGHLIGHTS\n"},
        [WATER_LEAN] = {"lean water", NULL},
        [WATER_PADDED] = {"padded water", "#define SHARP_HIGHLIGHTS\n#define PADDED\n"},
        [WATER_DEEP] = {"deep water", "#define SHARP_HIGHLIGHTS\n#define DEEP\n"},
        [WATER_DEEP_LEAN] = {"lean deep water", "#define DEEP\n"},
        [WATER_MIRROR] = {"mirror water",
                          "#define SHARP_HIGHLIGHTS\n#define DEEP\n#define MIRROR\n"},
        [WATER_MIRROR_LEAN] = {"lean mirror water", "#define DEEP\n#define MIRROR\n"},
    };
    _Static_assert(sizeof(lofx_water_uniforms) == 59 * sizeof(float), "the uniforms must match");
    return (lofx_program_desc){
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
                     {"u_sun", 3, 1},
                     {"u_deep", 4, 1},
                     {"u_absorption", 4, 1},
                     {"u_mirror", 4, 1}},
    };
}

static void set_spare(void *resource, bool is_spare) {
    ((lofx_resource *)resource)->is_spare = is_spare;
}

lofx_program *lofx_water_program_create(lofx_context *ctx, lofx_water_variant variant) {
    const lofx_program_desc mask = {
        .name = "water mask",
        .vertex = lofx_shaders_water_mask_vert,
        .fragment = lofx_shaders_water_mask_frag,
        .uniforms = {
            {"u_below", 4, 1}, {"u_bend", 4, 1}, {"u_scales", 3, 1}, {"u_gradient", 2, 1}}};
    const lofx_program_desc desc = variant == WATER_MASK ? mask : surface_program(variant);
    return lofx_program_create(ctx, &desc);
}

void lofx_water_ready_assets(const lofx_water *water) {
    const lofx_water_desc *desc = &water->desc;
    lofx_program *const *programs = water->assets->programs;
    for (int lean = 0; lean < 2; lean++) {
        set_spare(programs[WATER_DEEP + lean], desc->absorption == 0);
        set_spare(programs[WATER_MIRROR + lean], desc->mirror == 0 && !desc->sky);
    }
    set_spare(programs[WATER_MASK], !desc->masks_foreground);
    if (desc->foam > 0) {
        lofx_water_lace_paint(water->assets->lace);
    }
}

/* NULL if there is none. Only plain water has one for padded textures, which are rare with shaders.
 */
static lofx_program *program_for(const lofx_water_drawing *drawing) {
    const lofx_water *water = drawing->water;
    const int sharp = drawing->reflected           ? WATER_MIRROR
                      : water->desc.absorption > 0 ? WATER_DEEP
                                                   : WATER_SHARP;
    if (!lofx_draw_list_get_caps(drawing->list).npot) {
        return sharp == WATER_SHARP && !drawing->masks ? water->assets->programs[WATER_PADDED]
                                                       : NULL;
    }
    return water->assets->programs[water_has_sharp_highlights(water) ? sharp : sharp + 1];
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

static void draw_mask(lofx_water_drawing *drawing) {
    const lofx_water_uniforms *all = &drawing->uniforms;
    mask_uniforms *uniforms = lofx_draw_list_reserve(drawing->list, 2 * sizeof *uniforms);
    if (!uniforms) {
        return;
    }
    const lofx_vec3 gradient = depth_gradient(drawing->command.state.transform);
    lofx_command commands[2] = {drawing->command, drawing->command};
    for (int i = 0; i < 2; i++) {
        uniforms[i] = (mask_uniforms){all->below,          all->bend_x, all->bend_z, (float)i,
                                      all->per_shore_cell, all->per_w,  gradient.x,  gradient.y};
        commands[i].state.shading =
            (lofx_shading){.program = drawing->water->assets->programs[WATER_MASK],
                           .uniforms = (const float *)&uniforms[i]};
    }
    mask_foreground(drawing, commands[0], commands[1]);
}

bool lofx_water_draw_shader(lofx_water_drawing *drawing) {
    const lofx_water *water = drawing->water;
    lofx_command *command = &drawing->command;
    lofx_program *program = program_for(drawing);
    if (!command->state.texture || !program || !list_can_shade(drawing->list, program) ||
        (drawing->masks && !list_can_shade(drawing->list, water->assets->programs[WATER_MASK]))) {
        return false;
    }
    lofx_water_uniforms *uniforms = lofx_draw_list_reserve(drawing->list, sizeof *uniforms);
    if (!uniforms) {
        return true;
    }
    *uniforms = drawing->uniforms;
    lofx_triangles *triangles = &command->as.triangles;
    triangles->vertices = lofx_mesh_get_info(water->assets->mesh)->data;
    triangles->streams[0] = (lofx_stream){.values = water->field.surface, .components = 1};
    triangles->streams[1] = (lofx_stream){.values = water->assets->shore, .components = 1};
    triangles->streams[2] = (lofx_stream){.values = slopes(water), .components = 1};
    if (drawing->masks) {
        draw_mask(drawing);
    }
    lofx_command surface = *command;
    surface.state.shading = (lofx_shading){program, (const float *)uniforms, {drawing->reflected}};
    draw_grid(drawing, &surface);
    return true;
}
