#include "draw/surface.h"

#include "draw/list.h"
#include "draw/texture.h"
#include "draw/view.h"

/* 0 if the renderer has no texture so large. */
static int stored_size(lofx_caps caps, int size) {
    const int largest = i_min(caps.max_texture_size, 1 << 30);
    const int stored = caps.npot || size > largest ? size : power_of_two_from(size);
    return stored <= largest ? stored : 0;
}

/* The renderer repeats the picture's edge into the padding. With room, leave a texel for that on
   the near side too: GL 1.1 cannot clamp to the edge. */
static int inset(int size, int stored) { return stored - size >= 2; }

lofx_result lofx_surface_resize(lofx_texture *surface, lofx_caps caps, int width, int height) {
    lofx_texture_info *info = &surface->info;
    if (width < 1 || height < 1) {
        return lofx_fail(surface->resource.ctx, LOFX_ERROR_INVALID,
                         "a surface of %dx%d has no pixels", width, height);
    }
    const int stored_width = stored_size(caps, width);
    const int stored_height = stored_size(caps, height);
    if (!stored_width || !stored_height) {
        return lofx_fail(surface->resource.ctx, LOFX_ERROR_UNSUPPORTED,
                         "a picture of %dx%d does not fit the renderer's largest texture, %dx%d",
                         width, height, caps.max_texture_size, caps.max_texture_size);
    }
    info->version += stored_width != info->width || stored_height != info->height;
    info->width = stored_width;
    info->height = stored_height;
    info->picture =
        (lofx_area){inset(width, stored_width), inset(height, stored_height), width, height};
    surface->bottom_up = caps.bottom_up;
    return LOFX_OK;
}

lofx_uv_map lofx_surface_map(const lofx_texture *surface) {
    const lofx_area picture = surface->info.picture;
    const float width = (float)surface->info.width;
    const float height = (float)surface->info.height;
    const int top = surface->bottom_up ? picture.y + picture.height : picture.y;
    const int down = surface->bottom_up ? -picture.height : picture.height;
    return (lofx_uv_map){{(float)picture.x / width, (float)top / height},
                         {(float)picture.width / width, (float)down / height}};
}

lofx_draw_state lofx_picture_state(void) {
    return (lofx_draw_state){
        .transform = {[0] = 2, [5] = -2, [10] = 1, [12] = -1, [13] = 1, [15] = 1}};
}

bool lofx_draw_capture(lofx_draw_list *list, lofx_stage stage, const lofx_texture *surface, int x,
                       int y) {
    const lofx_command command = {.type = LOFX_COMMAND_CAPTURE,
                                  .stage = stage,
                                  .as.capture = {.surface = surface, .x = x, .y = y}};
    return lofx_draw_list_add(list, &command);
}

bool lofx_draw_surface(lofx_draw_list *list, lofx_stage stage, const lofx_draw_state *state,
                       lofx_rgba8 color) {
    static const lofx_vec3 corners[] = {{0, 1, 0}, {1, 1, 0}, {1, 0, 0}, {0, 0, 0}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    struct {
        lofx_vertex vertices[4];
        lofx_uv uvs[4];
    } *quad = lofx_draw_list_reserve(list, sizeof *quad);
    if (!quad) {
        return false;
    }
    const lofx_uv_map map = lofx_surface_map(state->texture);
    for (int i = 0; i < 4; i++) {
        quad->vertices[i] = (lofx_vertex){corners[i], color};
        quad->uvs[i] = uv_at(map, corners[i].x, corners[i].y);
    }
    const lofx_command command = {.type = LOFX_COMMAND_TRIANGLES,
                                  .stage = stage,
                                  .state = *state,
                                  .as.triangles = {.vertices = quad->vertices,
                                                   .uvs = quad->uvs,
                                                   .indices = indices,
                                                   .vertex_count = 4,
                                                   .index_count = 6}};
    return lofx_draw_list_add(list, &command);
}

/* ---- A second view in the same list ---- */

static bool can_redirect(const lofx_command *command) {
    const lofx_texture *texture = command->state.texture;
    return command->type != LOFX_COMMAND_CAPTURE && command->stage != LOFX_STAGE_POST &&
           !command->state.target && !(texture && texture->info.surface);
}

/* Keeps those that can be redirected, in the order in which they would have run. */
static int sort_by_stage(lofx_command *commands, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const lofx_command command = commands[i];
        if (can_redirect(&command)) {
            int place = kept++;
            for (; place > 0 && commands[place - 1].stage > command.stage; place--) {
                commands[place] = commands[place - 1];
            }
            commands[place] = command;
        }
    }
    return kept;
}

bool lofx_draw_list_redirect(lofx_draw_list *list, int first, const lofx_texture *surface,
                             int width, int height) {
    const lofx_area picture = surface->info.picture;
    if (first < 0 || first > list->command_count || !surface->info.surface ||
        !list->desc.caps.capture || picture.width > width || picture.height > height) {
        lofx_fail(list->ctx, LOFX_ERROR_INVALID,
                  "redirecting needs a command of the list, a renderer that can capture, and a "
                  "surface that fits the viewport");
        return false;
    }
    lofx_batch_close(&list->batches);
    list->command_count =
        first + sort_by_stage(list->commands + first, list->command_count - first);
    const lofx_rect corner = {0, 0, (float)picture.width, (float)picture.height};
    const float across = corner.width / (float)width;
    const float down = corner.height / (float)height;
    const float shrink[16] = {across, [5] = down, [10] = 1, [12] = across - 1, 1 - down, [15] = 1};
    for (lofx_command *c = list->commands + first; c < list->commands + list->command_count; c++) {
        c->stage = LOFX_STAGE_PREPARE;
        lofx_matrix_multiply(shrink, c->state.transform, c->state.transform);
        /* Clearing all of the viewport saves a tiled GPU from loading the rest. */
        if (c->state.scissor.width == 0 && c->type != LOFX_COMMAND_CLEAR) {
            c->state.scissor = corner;
        }
    }
    return lofx_draw_capture(list, LOFX_STAGE_PREPARE, surface, 0, 0);
}
