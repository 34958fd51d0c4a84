/* What a draw list will cost its renderer. */
#include "core/vector.h"
#include "draw/clip.h"
#include "draw/list.h"
#include "draw/surface.h"

/* As a fraction of the viewport. */
static float triangle_fill(const lofx_draw_state *state, const lofx_vertex *vertices,
                           const uint16_t *indices) {
    clip_polygon shape = {.count = 3};
    for (int i = 0; i < 3; i++) {
        shape.corners[i] = to_clip(state->transform, vertices[indices[i]].position);
    }
    lofx_clip_polygon(&shape, CLIP_PLANES);
    float area = 0;
    for (int i = 0; i < shape.count; i++) {
        const clip_point *a = &shape.corners[i];
        const clip_point *b = &shape.corners[(i + 1) % shape.count];
        area += (a->x * b->y - b->x * a->y) / (a->w * b->w) / 8;
    }
    const bool culled = state->cull == (area > 0 ? LOFX_CULL_FRONT : LOFX_CULL_BACK);
    return culled || !isfinite(area) ? 0 : fabsf(area);
}

static float triangles_fill(const lofx_draw_state *state, const lofx_triangles *triangles) {
    double fill = 0;
    for (int i = 0; i + 2 < triangles->index_count; i += 3) {
        fill += (double)triangle_fill(state, triangles->vertices, triangles->indices + i);
    }
    return (float)fill;
}

static float sprites_fill(const lofx_draw_state *state, const lofx_sprites *all) {
    lofx_vertex vertices[4];
    lofx_uv uvs[4];
    uint16_t indices[6];
    lofx_quad_indices(1, indices);
    const lofx_triangles quad = {.vertices = vertices, .indices = indices, .index_count = 6};
    double fill = 0;
    for (int i = 0; i < all->count; i++) {
        const lofx_sprites one = {all->sprites + i, all->forms + (all->one_form ? 0 : i), 1, true};
        lofx_sprites_expand(&one, vertices, uvs);
        fill += (double)triangles_fill(state, &quad);
    }
    return (float)fill;
}

static size_t triangles_bytes(const lofx_triangles *triangles) {
    size_t vertex = sizeof(lofx_vertex) + (triangles->uvs ? sizeof(lofx_uv) : 0);
    for (int i = 0; i < LOFX_MAX_STREAMS; i++) {
        vertex += triangles->streams[i].values
                      ? (size_t)triangles->streams[i].components * sizeof(float)
                      : 0;
    }
    return vertex * (size_t)triangles->vertex_count +
           sizeof(uint16_t) * (size_t)triangles->index_count;
}

static float captured_pixels(const lofx_capture *capture) {
    const lofx_area needed = capture->needed;
    return needed.width > 0 ? (float)needed.width * (float)needed.height
                            : surface_pixels(capture->surface);
}

/* A scratch target is drawn in the viewport's corner, and copied out after each run of commands. */
static float scratch_pixels(const lofx_draw_list *list) {
    float pixels = 0;
    for (unsigned stage = LOFX_STAGE_PREPARE; stage <= LOFX_STAGE_POST; stage *= 2) {
        const lofx_texture *previous = NULL;
        for (const lofx_command *c = list->commands; c < list->commands + list->command_count;
             c++) {
            if (c->stage == stage) {
                const lofx_texture *target =
                    c->type == LOFX_COMMAND_CAPTURE ? NULL : c->state.target;
                pixels += target && target != previous ? surface_pixels(target) : 0;
                previous = target;
            }
        }
    }
    return pixels;
}

lofx_draw_list_stats lofx_draw_list_get_stats(const lofx_draw_list *list, int width, int height) {
    const float screen = (float)i_max(width, 1) * (float)i_max(height, 1);
    lofx_draw_list_stats stats = {.dropped = list->dropped};
    for (const lofx_command *c = list->commands; c < list->commands + list->command_count; c++) {
        const float size = c->state.target ? surface_pixels(c->state.target) / screen : 1;
        if (c->type == LOFX_COMMAND_TRIANGLES) {
            stats.draw_calls++;
            stats.vertices += c->as.triangles.vertex_count;
            stats.bytes += triangles_bytes(&c->as.triangles);
            stats.fill += size * triangles_fill(&c->state, &c->as.triangles);
        } else if (c->type == LOFX_COMMAND_SPRITES) {
            const size_t count = (size_t)c->as.sprites.count;
            stats.draw_calls++;
            stats.vertices += c->as.sprites.count * 4;
            stats.bytes += count * sizeof(lofx_sprite) +
                           (c->as.sprites.one_form ? 1 : count) * sizeof(lofx_sprite_form);
            stats.fill += size * sprites_fill(&c->state, &c->as.sprites);
        } else if (c->type == LOFX_COMMAND_CAPTURE) {
            stats.copied += captured_pixels(&c->as.capture) / screen;
        }
    }
    stats.copied += list->desc.caps.scratch ? scratch_pixels(list) / screen : 0;
    return stats;
}
