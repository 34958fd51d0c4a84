/* The shader path: the vertex shader fades the ring, which is uploaded when a mark is added. */
#include "marks/model.h"

#include "draw/program.h"
#include "lofx_shaders.h"

lofx_program *lofx_marks_program(lofx_context *ctx) {
    static const lofx_program_desc desc = {
        .name = "marks",
        .vertex = lofx_shaders_marks_fade_vert,
        .fragment = lofx_shaders_marks_fade_frag,
        .uniforms = {{"u_fading", 4, 1}, {"u_fog", 4, 2}},
    };
    return lofx_program_share(ctx, &desc);
}

void lofx_marks_draw_shader(const lofx_marks *marks, size_t first, const lofx_marks_fading *fading,
                            lofx_command *command, lofx_draw_list *list) {
    lofx_marks_fading *uniforms = lofx_draw_list_reserve(list, sizeof *uniforms);
    if (!uniforms) {
        return;
    }
    *uniforms = *fading;
    command->state.shading =
        (lofx_shading){.program = marks->program, .uniforms = (void *)uniforms};
    command->as.triangles.streams[0] = (lofx_stream){&marks->ages[first].spawn_time, 2, 0};
    command->as.triangles.mesh = marks->mesh;
    lofx_draw_list_add(list, command);
}
