/* The shader path: a mesh that stays on the GPU, rippled for each vertex and lit for each pixel. */
#include "hemisphere/model.h"

#include "draw/program.h"
#include "lofx_shaders.h"

const char *lofx_hemisphere_glsl(void) { return lofx_shaders_hemisphere_light_glsl; }

lofx_program *lofx_hemisphere_program(lofx_context *ctx) {
    static const lofx_program_desc desc = {
        .name = "hemisphere",
        .common = lofx_shaders_hemisphere_light_glsl,
        .vertex = lofx_shaders_hemisphere_mesh_vert,
        .fragment = lofx_shaders_hemisphere_mesh_frag,
        .uniforms = {{"u_normal_matrix", 9, 1},
                     {"u_wave", 4, 1},
                     {"u_amplitude", 1, 1},
                     {"u_up", 3, 1},
                     {"u_sky", 3, 1},
                     {"u_ground", 3, 1},
                     {"u_fog", 4, 2},
                     {"u_fog_color", 3, 1}},
    };
    return lofx_program_share(ctx, &desc);
}

static void fill(const lofx_hemisphere *lit, lofx_vertex *vertices, lofx_vec3 *normals) {
    for (int i = 0; i < lit->vertex_count; i++) {
        const lofx_lit_block *block = &lit->blocks[i / LOFX_LIT_BLOCK];
        const lofx_vec3 albedo = v3_add(block_get(block->albedo, i), v3(0.5f, 0.5f, 0.5f));
        vertices[i] = (lofx_vertex){block_get(block->position, i),
                                    {(uint8_t)albedo.x, (uint8_t)albedo.y, (uint8_t)albedo.z, 255}};
        normals[i] = block_get(block->normal, i);
    }
}

void lofx_hemisphere_draw_shader(const lofx_hemisphere *lit, lofx_lit_drawing *drawing,
                                 lofx_draw_list *list) {
    lofx_lit_uniforms *values = lofx_draw_list_reserve(list, sizeof *values);
    if (!values) {
        return;
    }
    *values = (lofx_lit_uniforms){drawing->lighting, drawing->fog, drawing->fog_color};

    lofx_lit_cache *cache = lit->for_shader;
    const lofx_mesh_info *info = lofx_mesh_get_info(cache->mesh);
    lofx_vec3 *normals =
        (lofx_vec3 *)(void *)((char *)info->data + info->data_bytes) - lit->vertex_count;
    lofx_command *command = &drawing->command;
    command->as.triangles.streams[0] = (lofx_stream){&normals->x, 3, 0};
    command->state.shading = (lofx_shading){.program = lit->program, .uniforms = (void *)values};
    if (!cache->current) {
        fill(lit, info->data, normals);
        lofx_mesh_changed(cache->mesh);
        cache->current = true;
    }
    lofx_draw_list_add(list, command);
}
