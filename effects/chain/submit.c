/* Replaying a pass into a draw list, and what it costs. */
#include "chain/pass.h"
#include "draw/list.h"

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
    const float share = fabsf(doubled * state->transform[0] * state->transform[5]) / 8;
    return share * (state->target ? surface_pixels(state->target) : screen);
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
    for (int i = 0; i < pass->layer_count; i++) {
        cost.texture_bytes += surface_bytes(pass->layers[i].surface);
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
    if (pass->lacking) {
        return lofx_fail(pass->ctx, LOFX_ERROR_UNSUPPORTED,
                         "at these settings, %s needs a renderer that can %s", name, pass->lacking);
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
