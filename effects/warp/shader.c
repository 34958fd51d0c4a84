/* A vertex shader warps a flat grid that stays on the GPU. Its source is put together from the
   maps of the chain's warps. */
#include "lofx_shaders.h"
#include "warp/warp.h"

#include <stdio.h>
#include <string.h>

/* Room for one line that the code below writes. */
enum { LINE_SIZE = 192 };

static bool is_first_of_its_kind(const lofx_post_type *const *types, int index) {
    for (int i = 0; i < index; i++) {
        if (types[i] == types[index]) {
            return false;
        }
    }
    return true;
}

/* The last effect shows the picture of the one before, so its map comes first. */
static void write_source(char *text, size_t size, const lofx_post_type *const *types, int count) {
    const char *end = text + size;
    text += snprintf(text, size, "%s", lofx_shaders_warp_grid_vert);
    for (int i = 0; i < count; i++) {
        if (types[i]->warp.glsl && is_first_of_its_kind(types, i)) {
            text += snprintf(text, (size_t)(end - text), "%s", types[i]->warp.glsl);
        }
    }
    text += snprintf(text, LINE_SIZE, "vec2 warp(vec2 p, float channel) {\n");
    for (int i = count - 1; i >= 0; i--) {
        if (types[i]->warp.glsl) {
            text += snprintf(text, LINE_SIZE,
                             "    if (u_looks[%d].x != 0.0) "
                             "p = %s(inside(p), channel, u_looks[%d], u_looks[%d]);\n",
                             2 * i, types[i]->about.name, 2 * i, 2 * i + 1);
        }
    }
    snprintf(text, LINE_SIZE, "    return p;\n}\n");
}

static lofx_program *create_program(lofx_context *ctx, const char *common, const char *vertex) {
    const lofx_program_desc desc = {.name = "warp",
                                    .common = common,
                                    .vertex = vertex,
                                    .fragment = lofx_shaders_warp_grid_frag,
                                    .uniforms = {{"u_map", 4, 1},
                                                 {"u_half_size", 2, 1},
                                                 {"u_looks", 4, 2 * LOFX_MAX_POST_EFFECTS}}};
    return lofx_program_create(ctx, &desc);
}

bool lofx_warp_programs_replace(lofx_context *ctx, lofx_warp_programs *programs,
                                const lofx_post_type *const *types, int count) {
    size_t size = strlen(lofx_shaders_warp_grid_vert) + 2 * (size_t)LINE_SIZE;
    for (int i = 0; i < count; i++) {
        size += types[i]->warp.glsl ? strlen(types[i]->warp.glsl) + LINE_SIZE : 0;
    }
    lofx_warp_programs made = {.source = lofx_alloc(ctx, size, 1)};
    if (made.source) {
        write_source(made.source, size, types, count);
        made.together = create_program(ctx, NULL, made.source);
        made.by_channel = create_program(ctx, "#define BY_CHANNEL\n", made.source);
    }
    if (!made.together || !made.by_channel) {
        lofx_warp_programs_destroy(ctx, &made);
        return false;
    }
    lofx_warp_programs_destroy(ctx, programs);
    *programs = made;
    return true;
}

void lofx_warp_programs_destroy(lofx_context *ctx, lofx_warp_programs *programs) {
    lofx_program_destroy(programs->together);
    lofx_program_destroy(programs->by_channel);
    lofx_free(ctx, programs->source);
}

/* Its positions are fractions of the picture, so it lasts through a resize. */
static lofx_triangles flat_grid(lofx_warp *warp, lofx_grid grid) {
    const lofx_mesh_info *mesh = lofx_mesh_get_info(warp->mesh);
    lofx_vertex *vertices = mesh->data;
    const int count = (int)grid_vertex_count(grid);
    if (grid.columns != warp->mesh_grid.columns || grid.rows != warp->mesh_grid.rows) {
        for (int i = 0; i < count; i++) {
            const int row = i / (grid.columns + 1);
            vertices[i].position = v3((float)(i % (grid.columns + 1)) / (float)grid.columns,
                                      (float)row / (float)grid.rows, 0);
        }
        lofx_grid_indices(grid, mesh->indices);
        lofx_mesh_changed(warp->mesh);
        warp->mesh_grid = grid;
    }
    return (lofx_triangles){.vertices = vertices,
                            .indices = mesh->indices,
                            .vertex_count = count,
                            .index_count = lofx_grid_index_count(grid),
                            .mesh = warp->mesh};
}

void lofx_warp_record_shader(lofx_warp *warp, const lofx_warp_plan *plan, lofx_program *program) {
    lofx_pass *pass = warp->pass;
    static const lofx_layer unit_square = {.width = 1, .height = 1};
    lofx_step *step =
        lofx_pass_brush(pass, &(lofx_brush){&pass->frame, &unit_square, .program = program});
    memcpy(warp->uniforms.map, &pass->map, sizeof warp->uniforms.map);
    warp->uniforms.half_size[0] = pass->screen.width / pass->screen.height / 2;
    warp->uniforms.half_size[1] = 0.5f;
    memcpy(warp->uniforms.looks, warp->run.looks, sizeof warp->uniforms.looks);
    step->command.state.shading.uniforms = (const float *)&warp->uniforms;
    step->command.state.scissor = plan->bounds;
    step->command.as.triangles = flat_grid(warp, plan->grid);
}
