/* Recording a pass. */
#include "chain/pass.h"

#include "core/context.h"

/* A grid has two triangles a vertex. */
enum { INDICES_PER_VERTEX = 6 };

static bool create_resources(lofx_pass *pass) {
    const lofx_pass_needs *needs = pass->needs;
    const size_t bytes = (size_t)needs->vertices * (sizeof(lofx_vertex) + sizeof(lofx_uv));
    pass->mesh = lofx_mesh_create(pass->ctx, bytes, needs->vertices * INDICES_PER_VERTEX);
    /* The spare step takes whatever is written after the pass overflows. */
    pass->steps = lofx_alloc(pass->ctx, (size_t)needs->commands + 1, sizeof *pass->steps);
    bool made = pass->mesh && pass->steps;
    for (int i = 0; made && i < needs->layers; i++) {
        pass->layers[i].surface = lofx_surface_create(pass->ctx);
        made = pass->layers[i].surface != NULL;
    }
    for (int i = 0; made && i < LOFX_PASS_PROGRAMS && needs->programs[i]; i++) {
        pass->programs[i] = lofx_program_create(pass->ctx, needs->programs[i]);
        made = pass->programs[i] != NULL;
    }
    return made;
}

lofx_pass *lofx_pass_create(lofx_context *ctx, const lofx_pass_needs *needs) {
    lofx_pass *pass = lofx_alloc(ctx, 1, sizeof *pass);
    if (!pass) {
        return NULL;
    }
    pass->ctx = ctx;
    pass->needs = needs;
    if (!create_resources(pass)) {
        lofx_pass_destroy(pass);
        return NULL;
    }
    return pass;
}

void lofx_pass_destroy(lofx_pass *pass) {
    if (!pass) {
        return;
    }
    for (int i = 0; i < LOFX_PASS_LAYERS; i++) {
        lofx_texture_destroy(pass->layers[i].surface);
    }
    for (int i = 0; i < LOFX_PASS_PROGRAMS; i++) {
        lofx_program_destroy(pass->programs[i]);
    }
    lofx_mesh_destroy(pass->mesh);
    lofx_free(pass->ctx, pass->steps);
    lofx_free(pass->ctx, pass);
}

static bool can_shade(const lofx_pass *pass, lofx_caps caps) {
    bool shaded = pass->programs[0] != NULL;
    for (int i = 0; i < LOFX_PASS_PROGRAMS && pass->programs[i]; i++) {
        shaded = shaded && caps_can_shade(caps, pass->programs[i]);
    }
    return shaded;
}

bool lofx_pass_suits(const lofx_pass *pass, const lofx_pass_view *view) {
    const lofx_pass_view *own = &pass->view;
    return own->width == view->width && own->height == view->height &&
           own->economy == view->economy && own->caps.npot == view->caps.npot &&
           own->caps.scratch == view->caps.scratch && own->caps.bottom_up == view->caps.bottom_up &&
           own->caps.coarse_targets == view->caps.coarse_targets &&
           pass->shaded == can_shade(pass, view->caps);
}

void lofx_pass_begin(lofx_pass *pass, const lofx_pass_view *view) {
    pass->view = *view;
    pass->shaded = can_shade(pass, view->caps);
    pass->screen = (lofx_layer){NULL, 1, 0, 0, (float)view->width, (float)view->height};
    pass->frame = pass->screen;
    pass->frame.surface = view->frame;
    pass->layer_count = pass->step_count = pass->vertex_count = pass->index_count = 0;
    pass->overflowed = false;
    pass->replays = 0;
}

static lofx_step *next_step(lofx_pass *pass) {
    pass->overflowed = pass->overflowed || pass->step_count == pass->needs->commands;
    return &pass->steps[pass->overflowed ? pass->step_count : pass->step_count++];
}

void lofx_pass_capture(lofx_pass *pass) {
    next_step(pass)->command = (lofx_command){.type = LOFX_COMMAND_CAPTURE,
                                              .stage = LOFX_STAGE_POST,
                                              .as.capture.surface = pass->frame.surface};
}

const lofx_layer *lofx_pass_layer(lofx_pass *pass, float texel) {
    if (pass->layer_count == pass->needs->layers) {
        pass->overflowed = true;
        return &pass->frame;
    }
    lofx_layer *layer = &pass->layers[pass->layer_count++];
    /* A target must fit the frame, which leaves the tiniest pictures no room for a margin. */
    const float margin = f_min(pass->screen.width, pass->screen.height) >= 4 ? 1 : 0;
    const float columns = ceilf(pass->screen.width / texel) + 2 * margin;
    const float rows = ceilf(pass->screen.height / texel) + 2 * margin;
    lofx_surface_resize(layer->surface, pass->view.caps, (int)columns, (int)rows);
    layer->texel = texel;
    layer->x = layer->y = -margin * texel;
    layer->width = columns * texel;
    layer->height = rows * texel;
    return layer;
}

static lofx_vertex *vertices_of(const lofx_pass *pass) {
    return lofx_mesh_get_info(pass->mesh)->data;
}

lofx_step *lofx_pass_brush(lofx_pass *pass, const lofx_brush *brush) {
    const lofx_layer *target = brush->target;
    const lofx_texture *texture = brush->source ? brush->source->surface : NULL;
    lofx_vertex *vertices = vertices_of(pass);
    const lofx_uv *uvs = (const lofx_uv *)(vertices + pass->needs->vertices);
    lofx_step *step = next_step(pass);
    step->command = (lofx_command){
        .stage = LOFX_STAGE_POST,
        .state = {.transform = {[0] = 2 / target->width,
                                [5] = -2 / target->height,
                                [12] = -1 - 2 * target->x / target->width,
                                [13] = 1 + 2 * target->y / target->height,
                                [15] = 1},
                  .texture = texture,
                  .blend = brush->blend,
                  .target = target->surface,
                  .shading = {.program = brush->program,
                              .uniforms = brush->program ? step->uniforms : NULL}},
        .as.triangles = {.vertices = vertices + pass->vertex_count,
                         .uvs = uvs + pass->vertex_count,
                         .indices = lofx_mesh_get_info(pass->mesh)->indices + pass->index_count}};
    pass->brush = *brush;
    pass->map = texture ? lofx_surface_map(texture) : (lofx_uv_map){0};
    pass->triangles = &step->command.as.triangles;
    return step;
}

int lofx_pass_vertex(lofx_pass *pass, lofx_vertex vertex, float u, float v) {
    if (pass->vertex_count == pass->needs->vertices) {
        pass->overflowed = true;
        return 0;
    }
    lofx_vertex *vertices = vertices_of(pass);
    lofx_uv *uvs = (lofx_uv *)(vertices + pass->needs->vertices);
    const lofx_layer *source = pass->brush.source;
    vertices[pass->vertex_count] = vertex;
    uvs[pass->vertex_count++] =
        source ? uv_at(pass->map, (u - source->x) / source->width, (v - source->y) / source->height)
               : (lofx_uv){0};
    return pass->triangles->vertex_count++;
}

void lofx_pass_triangle(lofx_pass *pass, int a, int b, int c) {
    const lofx_mesh_info *mesh = lofx_mesh_get_info(pass->mesh);
    if (pass->index_count + 3 > mesh->index_count) {
        pass->overflowed = true;
        return;
    }
    mesh->indices[pass->index_count++] = (uint16_t)a;
    mesh->indices[pass->index_count++] = (uint16_t)b;
    mesh->indices[pass->index_count++] = (uint16_t)c;
    pass->triangles->index_count += 3;
}
