/* A vertex shader warps a flat grid that stays on the GPU. If its slots cannot hold all the warps
   that are active, the CPU tells each vertex where to look, and it is still one pass. */
#include "composite/composite.h"

/* Its positions are fractions of the picture, so it lasts through a resize. */
static lofx_triangles flat_grid(lofx_composite *composite, lofx_grid grid) {
    const lofx_mesh_info *mesh = lofx_mesh_get_info(composite->mesh);
    lofx_vertex *vertices = mesh->data;
    const int count = (int)grid_vertex_count(grid);
    if (grid.columns != composite->mesh_grid.columns || grid.rows != composite->mesh_grid.rows) {
        for (int i = 0; i < count; i++) {
            const int row = i / (grid.columns + 1);
            vertices[i].position = v3((float)(i % (grid.columns + 1)) / (float)grid.columns,
                                      (float)row / (float)grid.rows, 0);
        }
        lofx_grid_indices(grid, mesh->indices);
        lofx_mesh_changed(composite->mesh);
        composite->mesh_grid = grid;
    }
    return (lofx_triangles){.vertices = vertices,
                            .indices = mesh->indices,
                            .vertex_count = count,
                            .index_count = lofx_grid_index_count(grid),
                            .mesh = composite->mesh};
}

/* Gives each warp, in order, the next slot of its kind. If one finds none, all are left idle. */
static bool fill_slots(lofx_composite *composite, const lofx_slots *slots) {
    const lofx_recipe *recipe = &composite->recipe;
    float looks[LOFX_MOST_SLOTS][LOFX_LOOK_FLOATS] = {{0}};
    int placed = 0;
    for (int i = 0; i < slots->count && placed < recipe->warp_count; i++) {
        if (slots->types[i]->glsl == recipe->warps[placed].type->glsl) {
            memcpy(looks[i], recipe->warps[placed++].numbers, sizeof looks[i]);
        }
    }
    if (placed < recipe->warp_count) {
        memset(looks, 0, sizeof looks);
    }
    memcpy(composite->uniforms.warps, looks, sizeof looks);
    return placed == recipe->warp_count;
}

static lofx_triangles warped_grid(lofx_composite *composite, const lofx_composite_plan *plan,
                                  const lofx_slots *slots) {
    lofx_triangles triangles = flat_grid(composite, plan->grid);
    const bool in_slots = fill_slots(composite, slots);
    if (!in_slots) {
        const lofx_lattice lattice = lofx_lattice_over(plan->grid, (lofx_rect){0, 0, 1, 1}, false);
        lofx_composite_sample(composite, &lattice, plan->by_channel);
    }
    static const int channels[] = {1, 0, 2};
    for (int i = 0; i < (plan->by_channel ? 3 : 1); i++) {
        triangles.streams[i] =
            in_slots ? (lofx_stream){&triangles.vertices->position.x, 2, sizeof(lofx_vertex)}
                     : (lofx_stream){&composite->samples[channels[i]]->x, 2, 0};
    }
    return triangles;
}

/* From picture heights about the centre to a layer's texture coordinates. */
static void write_map(float *map, const lofx_pass *pass, const lofx_layer *layer) {
    if (layer->surface) {
        const lofx_layer *screen = &pass->screen;
        const lofx_uv_map own = lofx_layer_map(pass, layer);
        map[0] = own.origin.u + own.scale.u * (screen->width / 2 - layer->x) / layer->width;
        map[1] = own.origin.v + own.scale.v * (screen->height / 2 - layer->y) / layer->height;
        map[2] = own.scale.u * screen->height / layer->width;
        map[3] = own.scale.v * screen->height / layer->height;
    }
}

static void write_uniforms(lofx_composite *composite) {
    const lofx_pass *pass = composite->pass;
    const lofx_recipe *recipe = &composite->recipe;
    const float height = pass->screen.height;
    const float half_width = pass->screen.width / height / 2;
    write_map(composite->uniforms.maps[0], pass, &pass->frame);
    write_map(composite->uniforms.maps[1], pass, &recipe->blur.layer);
    write_map(composite->uniforms.maps[2], pass, &recipe->glow.layer);
    if (recipe->blur.layer.surface) {
        const lofx_zone_shape *shape = &recipe->blur.shape;
        const float ramp = recipe->blur.to - recipe->blur.from;
        const float focus[2][4] = {{shape->x / height - half_width, shape->y / height - 0.5f,
                                    shape->across_x, shape->across_y},
                                   {shape->round, height / ramp, -recipe->blur.from / ramp}};
        memcpy(composite->uniforms.focus, focus, sizeof focus);
    }
    composite->uniforms.half_size[0] = half_width;
    composite->uniforms.half_size[1] = 0.5f;
    composite->uniforms.glow = recipe->glow.strength;
    memcpy(composite->uniforms.colors, recipe->colors, sizeof recipe->colors);
}

static lofx_draw_state *draw_into(lofx_composite *composite, const lofx_texture *target,
                                  const lofx_triangles *triangles, lofx_program *program) {
    const lofx_recipe *recipe = &composite->recipe;
    lofx_pass *pass = composite->pass;
    const lofx_layer unit_square = {target, .width = 1, .height = 1, .flipped = pass->view.flipped};
    lofx_command *command =
        &lofx_pass_brush(pass, &(lofx_brush){&pass->frame, .target = &unit_square})->command;
    command->state.shading =
        (lofx_shading){program,
                       (const float *)&composite->uniforms,
                       {recipe->blur.layer.surface, recipe->glow.layer.surface}};
    command->as.triangles = *triangles;
    return &command->state;
}

void lofx_composite_shader(lofx_composite *composite, const lofx_composite_plan *plan,
                           const lofx_slots *slots, lofx_program *program) {
    lofx_pass *pass = composite->pass;
    const lofx_triangles triangles = warped_grid(composite, plan, slots);
    write_uniforms(composite);
    /* A quarter of a screen, where a capture would have the GPU store the screen and load it back.
     */
    if (composite->recipe.preview && pass->view.caps.targets && !pass->view.caps.scratch &&
        plan->covers) {
        composite->preview = lofx_pass_patch(pass, layer_area(&pass->screen), 2)->surface;
        draw_into(composite, composite->preview, &triangles, program);
    }
    lofx_draw_state *state = draw_into(composite, NULL, &triangles, program);
    state->discard = plan->covers;
    state->scissor = plan->covers ? (lofx_rect){0} : pass_flip(pass, plan->moved);
}
