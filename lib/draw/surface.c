#include "draw/surface.h"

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
