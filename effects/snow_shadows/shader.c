/* The shader path draws each pool's mesh as it lies on the GPU, with a few uniforms. */
#include "snow_shadows/draw.h"

#include "lofx_shaders.h"

lofx_program *lofx_snow_program_create(lofx_context *ctx, lofx_snow_shadows_method method) {
    lofx_program_desc desc = {.name = "snow_shadows buffer",
                              .vertex = lofx_shaders_snow_shadows_buffer_vert,
                              .fragment = lofx_shaders_snow_shadows_buffer_frag,
                              .uniforms = {{"u_map", 4, 1}}};
    if (method == LOFX_SNOW_SHADOWS_BAKED) {
        desc = (lofx_program_desc){.name = "snow_shadows baked",
                                   .vertex = lofx_shaders_snow_shadows_baked_vert,
                                   .fragment = lofx_shaders_snow_shadows_baked_frag,
                                   .uniforms = {{"u_wind_offset", 2, 1}, {"u_weights", 2, 1}}};
    }
    return lofx_program_create(ctx, &desc);
}

static void draw_pool(const visible_lamp *lamp, const lofx_texture *texture,
                      const lofx_texture *second, const float values[4]) {
    float *uniforms = lofx_draw_list_reserve(lamp->list, sizeof(float[4]));
    if (uniforms) {
        memcpy(uniforms, values, sizeof(float[4]));
        lofx_command command = lamp->ground;
        command.state.texture = texture;
        command.state.shading = (lofx_shading){lamp->shadows->program, uniforms, {second}};
        lofx_draw_list_add(lamp->list, &command);
    }
}

void lofx_snow_draw_baked_shader(const visible_lamp *lamp, frame_pair frames) {
    const disc_point wind_offset = lamp->moment.wind_offset;
    const float values[4] = {wind_offset.x, wind_offset.y, (1 - frames.blend) * lamp->visibility,
                             frames.blend * lamp->visibility};
    draw_pool(lamp, frames.first, frames.second, values);
}

void lofx_snow_draw_buffer_shader(const visible_lamp *lamp, lofx_uv_map map) {
    const float values[4] = {map.origin.u, map.origin.v, map.scale.u, map.scale.v};
    draw_pool(lamp, lamp->shadows->buffer, NULL, values);
}
