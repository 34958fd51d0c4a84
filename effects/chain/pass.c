/* Recording a pass, replaying it into a draw list, and what it costs. */
#include "chain/pass.h"
#include "core/context.h"
#include "draw/list.h"
#include "draw/program.h"

/* ---- Recording ---- */

/* A grid has two triangles a vertex. */
enum { INDICES_PER_VERTEX = 6 };

static bool create_resources(lofx_pass *pass) {
    const lofx_pass_needs *needs = pass->needs;
    const size_t bytes = (size_t)needs->vertices * (sizeof(lofx_vertex) + sizeof(lofx_uv));
    pass->mesh = lofx_mesh_create(pass->ctx, bytes, needs->vertices * INDICES_PER_VERTEX);
    /* The spare step takes whatever is written after the pass overflows. */
    pass->steps = lofx_alloc(pass->ctx, (size_t)needs->commands + 1, sizeof *pass->steps);
    bool made = pass->mesh && pass->steps;
    for (int i = 0; made && i < needs->images; i++) {
        pass->surfaces[i] = lofx_surface_create(pass->ctx);
        made = pass->surfaces[i] != NULL;
    }
    for (int i = 0; made && i < LOFX_PASS_PROGRAMS && needs->programs[i]; i++) {
        pass->programs[i] = lofx_program_share(pass->ctx, needs->programs[i]);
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
    for (int i = 0; i < LOFX_PASS_IMAGES; i++) {
        lofx_texture_destroy(pass->surfaces[i]);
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

lofx_uv_map lofx_picture_map(const lofx_texture *picture, lofx_caps caps) {
    const lofx_texture_info *info = lofx_texture_get_info(picture);
    if (info->surface) {
        return lofx_surface_map(picture);
    }
    return info->handle && caps.bottom_up ? (lofx_uv_map){{0, 1}, {1, -1}}
                                          : (lofx_uv_map){{0, 0}, {1, 1}};
}

static bool same_picture(const lofx_pass *pass, const lofx_pass_view *view) {
    if (!view->picture || view->picture != pass->view.picture) {
        return view->picture == pass->view.picture;
    }
    const lofx_uv_map now = lofx_picture_map(view->picture, view->caps);
    const lofx_uv_map then = pass->picture_map;
    return now.origin.u == then.origin.u && now.origin.v == then.origin.v &&
           now.scale.u == then.scale.u && now.scale.v == then.scale.v;
}

bool lofx_pass_is_current(const lofx_pass *pass, const lofx_pass_view *view) {
    const lofx_pass_view *own = &pass->view;
    return own->width == view->width && own->height == view->height &&
           own->quality_drop == view->quality_drop && own->caps.npot == view->caps.npot &&
           own->caps.scratch == view->caps.scratch && own->caps.bottom_up == view->caps.bottom_up &&
           own->caps.coarse_targets == view->caps.coarse_targets &&
           own->caps.subtract == view->caps.subtract && own->caps.combine == view->caps.combine &&
           own->caps.grey_capture == view->caps.grey_capture && own->on_screen == view->on_screen &&
           own->flipped == view->flipped && same_picture(pass, view) &&
           pass->shaded == can_shade(pass, view->caps);
}

void lofx_pass_begin(lofx_pass *pass, const lofx_pass_view *view) {
    pass->view = *view;
    pass->shaded = can_shade(pass, view->caps);
    pass->screen =
        (lofx_pass_image){NULL, 1, 0, 0, (float)view->width, (float)view->height, view->flipped};
    pass->frame = pass->screen;
    pass->frame.surface = view->picture ? view->picture : view->frame;
    pass->picture_map = lofx_picture_map(pass->frame.surface, view->caps);
    pass->captured = view->picture != NULL;
    pass->missing_cap = NULL;
    pass->image_count = pass->step_count = pass->vertex_count = pass->index_count = 0;
    pass->overflowed = false;
    pass->replays = 0;
}

static lofx_step *next_step(lofx_pass *pass) {
    pass->overflowed = pass->overflowed || pass->step_count == pass->needs->commands;
    return &pass->steps[pass->overflowed ? pass->step_count : pass->step_count++];
}

lofx_rect lofx_pass_pixels(const lofx_pass *pass, lofx_rect rect) {
    const float left = floorf(f_clamp(rect.x, 0, pass->screen.width));
    const float top = floorf(f_clamp(rect.y, 0, pass->screen.height));
    return (lofx_rect){left, top,
                       ceilf(f_clamp(rect.x + rect.width, left, pass->screen.width)) - left,
                       ceilf(f_clamp(rect.y + rect.height, top, pass->screen.height)) - top};
}

static void add_capture(lofx_pass *pass, lofx_capture capture) {
    next_step(pass)->command = (lofx_command){
        .type = LOFX_COMMAND_CAPTURE, .stage = LOFX_STAGE_POST, .as.capture = capture};
}

void lofx_pass_capture_part(lofx_pass *pass, lofx_rect part) {
    if (!pass->captured) {
        const lofx_rect box = pass_flip(pass, lofx_pass_pixels(pass, part));
        const lofx_area needed = {(int)box.x, (int)box.y, (int)box.width, (int)box.height};
        add_capture(pass, (lofx_capture){pass->view.frame, .needed = needed});
        pass->frame.surface = pass->view.frame;
        pass->captured = true;
    }
}

void lofx_pass_capture(lofx_pass *pass) { lofx_pass_capture_part(pass, image_area(&pass->screen)); }

void lofx_pass_capture_grey(lofx_pass *pass) {
    add_capture(pass, (lofx_capture){pass->view.frame, .grey = true});
    pass->frame.surface = pass->view.frame;
    pass->captured = false;
}

void lofx_pass_capture_patch(lofx_pass *pass, const lofx_pass_image *patch) {
    const lofx_rect box = pass_flip(pass, image_area(patch));
    add_capture(pass, (lofx_capture){patch->surface, .x = (int)box.x, .y = (int)box.y});
    pass->images[patch - pass->images].flipped = pass->view.flipped;
}

const lofx_pass_image *lofx_pass_add_patch(lofx_pass *pass, lofx_rect area, float texel) {
    if (pass->image_count == pass->needs->images) {
        pass->overflowed = true;
        return &pass->images[0];
    }
    lofx_texture *surface = pass->surfaces[pass->image_count];
    lofx_surface_resize(surface, pass->view.caps, (int)ceilf(area.width / texel),
                        (int)ceilf(area.height / texel));
    lofx_pass_image *image = &pass->images[pass->image_count++];
    *image = (lofx_pass_image){surface, texel, area.x, area.y, area.width, area.height, false};
    return image;
}

const lofx_pass_image *lofx_pass_add_image_over(lofx_pass *pass, lofx_rect part, float texel) {
    /* A target must fit the frame, which leaves the tiniest pictures no room for a margin. */
    const float margin = f_min(pass->screen.width, pass->screen.height) >= 4 ? texel : 0;
    const float left = floorf(part.x / texel) * texel;
    const float top = floorf(part.y / texel) * texel;
    const lofx_rect area = {left, top, ceilf((part.x + part.width) / texel) * texel - left,
                            ceilf((part.y + part.height) / texel) * texel - top};
    return lofx_pass_add_patch(pass, rect_grown(area, margin), texel);
}

const lofx_pass_image *lofx_pass_add_image(lofx_pass *pass, float texel) {
    return lofx_pass_add_image_over(pass, image_area(&pass->screen), texel);
}

static lofx_vertex *vertices_of(const lofx_pass *pass) {
    return lofx_mesh_get_info(pass->mesh)->data;
}

lofx_uv_map lofx_pass_image_map(const lofx_pass *pass, const lofx_pass_image *image) {
    lofx_uv_map map = lofx_picture_map(image->surface, pass->view.caps);
    if (image->flipped) {
        map.origin.v += map.scale.v;
        map.scale.v = -map.scale.v;
    }
    return map;
}

lofx_step *lofx_pass_draw_call(lofx_pass *pass, const lofx_draw_call *call) {
    const lofx_pass_image *target = call->target;
    const lofx_texture *texture = call->source ? call->source->surface : NULL;
    lofx_vertex *vertices = vertices_of(pass);
    const lofx_uv *uvs = (const lofx_uv *)(vertices + pass->needs->vertices);
    const float up = target->flipped ? -1 : 1;
    lofx_step *step = next_step(pass);
    step->command = (lofx_command){
        .stage = LOFX_STAGE_POST,
        .state = {.transform = {[0] = 2 / target->width,
                                [5] = -2 * up / target->height,
                                [12] = -1 - 2 * target->x / target->width,
                                [13] = up * (1 + 2 * target->y / target->height),
                                [15] = 1},
                  .texture = texture,
                  .blend = call->blend,
                  .combine = call->combine,
                  .target = target->surface,
                  .shading = {.program = call->program,
                              .uniforms = call->program ? step->uniforms : NULL}},
        .as.triangles = {.vertices = vertices + pass->vertex_count,
                         .uvs = uvs + pass->vertex_count,
                         .indices = lofx_mesh_get_info(pass->mesh)->indices + pass->index_count}};
    pass->call = *call;
    pass->captured = pass->captured && target->surface;
    if (call->blend == LOFX_BLEND_SUBTRACT && !pass->view.caps.subtract) {
        pass->missing_cap = "subtract when it blends";
    }
    pass->map = texture ? lofx_pass_image_map(pass, call->source) : (lofx_uv_map){0};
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
    const lofx_pass_image *source = pass->call.source;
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

/* ---- Replaying ---- */

static bool is_empty(const lofx_command *command) {
    return command->type == LOFX_COMMAND_TRIANGLES && command->as.triangles.index_count == 0;
}

static float pixels_drawn(const lofx_command *command, float screen) {
    const lofx_draw_state *state = &command->state;
    if (state->scissor.width > 0) {
        return state->scissor.width * state->scissor.height;
    }
    if (command->as.triangles.mesh) { /* the shader path's grid */
        return state->target ? surface_pixels(state->target) : screen;
    }
    const lofx_triangles *triangles = &command->as.triangles;
    float doubled = 0;
    for (int i = 0; i < triangles->index_count; i += 3) {
        const lofx_vec3 a = triangles->vertices[triangles->indices[i]].position;
        const lofx_vec3 b = triangles->vertices[triangles->indices[i + 1]].position;
        const lofx_vec3 c = triangles->vertices[triangles->indices[i + 2]].position;
        doubled += fabsf((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    }
    /* Clip space is 2 by 2. */
    const float fraction = fabsf(doubled * state->transform[0] * state->transform[5]) / 8;
    return fraction * (state->target ? surface_pixels(state->target) : screen);
}

static float pixels_copied(const lofx_capture *capture) {
    const lofx_area part = capture->needed;
    return part.width > 0 ? (float)part.width * (float)part.height
                          : surface_pixels(capture->surface);
}

static lofx_chain_stats measure(const lofx_pass *pass) {
    const float screen = pass->screen.width * pass->screen.height;
    lofx_chain_stats cost = {0};
    const lofx_texture *target = NULL;
    for (int i = 0; i < pass->step_count; i++) {
        const lofx_command *command = &pass->steps[i].command;
        if (command->type == LOFX_COMMAND_CAPTURE) {
            cost.captures++;
            cost.copied += pixels_copied(&command->as.capture) / screen;
        } else if (!is_empty(command)) {
            const bool entered = command->state.target && command->state.target != target;
            target = command->state.target;
            cost.copied += entered && pass->view.caps.scratch ? surface_pixels(target) / screen : 0;
            cost.draw_calls++;
            cost.fill += pixels_drawn(command, screen) / screen;
        }
    }
    for (int i = 0; i < pass->image_count; i++) {
        cost.texture_bytes += surface_bytes(pass->images[i].surface);
    }
    return cost;
}

static void add_cost(lofx_chain_stats *stats, const lofx_pass *pass) {
    stats->rebuilt += pass->replays == 0 && pass->vertex_count > 0;
    stats->captures += pass->cost.captures;
    stats->draw_calls += pass->cost.draw_calls;
    stats->fill += pass->cost.fill;
    stats->copied += pass->cost.copied;
    stats->texture_bytes += pass->cost.texture_bytes;
}

/* Triangles that last a second frame stay on the GPU, unless they are so few that the mesh would be
   mostly waste. The rest are streamed. */
static void append(const lofx_pass *pass, lofx_draw_list *list) {
    const bool kept =
        pass->replays > 0 && pass->vertex_count > i_min(pass->needs->vertices / 16, 2048);
    if (kept && pass->replays == 1) {
        lofx_mesh_changed(pass->mesh);
    }
    for (int i = 0; i < pass->step_count; i++) {
        lofx_command command = pass->steps[i].command;
        if (kept && command.type == LOFX_COMMAND_TRIANGLES) {
            command.as.triangles.mesh = pass->mesh;
        }
        if (!is_empty(&command)) {
            lofx_draw_list_add(list, &command);
        }
    }
}

lofx_result lofx_pass_check(const lofx_pass *pass, const char *name) {
    if (pass->missing_cap) {
        return lofx_fail(pass->ctx, LOFX_ERROR_UNSUPPORTED,
                         "at these settings, %s needs a renderer that can %s", name,
                         pass->missing_cap);
    }
    return pass->overflowed ? lofx_fail(pass->ctx, LOFX_ERROR_UNSUPPORTED,
                                        "%s needs more triangles than it has room for at %dx%d",
                                        name, pass->view.width, pass->view.height)
                            : LOFX_OK;
}

lofx_result lofx_passes_submit(lofx_pass *const *passes, int count, const char *name,
                               lofx_draw_list *list, lofx_chain_stats *stats) {
    int commands = 0;
    for (int i = 0; i < count; i++) {
        if (passes[i]->replays == 0) {
            passes[i]->cost = measure(passes[i]);
        }
        commands += passes[i]->cost.captures + passes[i]->cost.draw_calls;
    }
    if (passes[count - 1]->cost.draw_calls == 0) {
        return LOFX_OK;
    }
    if (list->command_count + commands > list->desc.max_commands) {
        lofx_draw_list_drop(list, commands);
        return lofx_fail(list->ctx, LOFX_ERROR_MEMORY,
                         "the draw list has no room for the %d commands of %s", commands, name);
    }
    for (int i = 0; i < count; i++) {
        append(passes[i], list);
        add_cost(stats, passes[i]);
        passes[i]->replays = i_min(passes[i]->replays + 1, 2);
    }
    stats->passes++;
    return LOFX_OK;
}
