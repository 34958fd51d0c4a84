/* The shader path: the mesh stays on the GPU, and the vertex shader flattens it. */
#include "planar_shadow/model.h"

#include "draw/program.h"
#include "lofx_shaders.h"

lofx_program *lofx_planar_shadow_program(lofx_context *ctx) {
    static const lofx_program_desc desc = {
        .name = "planar_shadow",
        .vertex = lofx_shaders_planar_shadow_flatten_vert,
        .fragment = lofx_shaders_planar_shadow_flatten_frag,
        .uniforms = {{"u_to_plane", 4, 3},
                     {"u_light", 4, 1},
                     {"u_ceiling", 1, 1},
                     {"u_color", 4, 1}},
    };
    return lofx_program_share(ctx, &desc);
}

void lofx_planar_shadow_draw_shader(const lofx_planar_shadow *shadow, lofx_shadow_drawing *drawing,
                                    lofx_draw_list *list) {
    lofx_shadow_uniforms *values = lofx_draw_list_reserve(list, sizeof *values);
    if (!values) {
        return;
    }
    const lofx_rgba8 c = drawing->color;
    *values = (lofx_shadow_uniforms){
        drawing->flattening,
        {(float)c.r / 255, (float)c.g / 255, (float)c.b / 255, (float)c.a / 255}};
    drawing->command.state.shading =
        (lofx_shading){.program = shadow->program, .uniforms = (void *)values};
    lofx_draw_list_add(list, &drawing->command);
}
