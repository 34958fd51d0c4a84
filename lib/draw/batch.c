#include "draw/batch.h"

#include "core/vector.h"
#include "draw/list.h"

#include <string.h>

/* No real region has its left edge beyond its right. */
static const lofx_region mixed_regions = {{1, 0, 0, 0}};

static int quads_in(const lofx_command *command) {
    return command->type == LOFX_COMMAND_SPRITES ? command->as.sprites.count
                                                 : command->as.triangles.vertex_count / 4;
}

static lofx_command empty_command(const lofx_batches *batches, lofx_command_type type,
                                  const lofx_draw_state *state) {
    const lofx_stage stage = state->target ? LOFX_STAGE_PREPARE : LOFX_STAGE_TRANSPARENT;
    lofx_command command = {.type = type, .stage = stage, .state = *state};
    if (type == LOFX_COMMAND_SPRITES) {
        command.as.sprites = (lofx_sprites){.sprites = batches->sprites + batches->sprite_count,
                                            .forms = batches->forms + batches->sprite_count};
    } else {
        const size_t first = (size_t)batches->quad_count * 4;
        command.as.triangles = (lofx_triangles){.vertices = batches->vertices + first,
                                                .uvs = batches->uvs + first,
                                                .indices = batches->indices};
    }
    return command;
}

/* Opens a command with room for `count` more if need be, and returns how many fit. */
static int make_room(lofx_draw_list *list, lofx_command_type type, const lofx_draw_state *state,
                     int count) {
    lofx_batches *batches = &list->batches;
    int fits = i_min(count, list_room(list));
    if (type == LOFX_COMMAND_SPRITES) { /* what was borrowed is room for quads alone */
        fits = i_min(fits, list->desc.max_quads - batches->sprite_count);
    }
    const lofx_command *open = batches->open;
    const bool joins = open && open->type == type && open->state.texture == state->texture &&
                       open->state.blend == state->blend &&
                       open->state.shading.uniforms == state->shading.uniforms &&
                       quads_in(open) + fits <= LOFX_MAX_COMMAND_QUADS;
    if (!joins && list->command_count == list->desc.max_commands) {
        fits = 0;
    }
    if (!joins && fits > 0) {
        batches->open = &list->commands[list->command_count++];
        *batches->open = empty_command(batches, type, state);
    }
    if (fits > 0 && state->depth_bias > 0) { /* sharing one costs less than another draw call */
        batches->open->state.depth_bias = state->depth_bias;
    }
    if (fits < count) {
        lofx_draw_list_drop(list, count - fits);
    }
    return fits;
}

/* Whoever starts a run fills all of it, so that small emitters that agree write nothing more. */
static void fill_run(lofx_batches *batches, size_t run, size_t first, size_t end,
                     const lofx_region *region) {
    const size_t start = run * LOFX_UV_RUN;
    const bool starts_it = first <= start;
    const size_t stop = starts_it || end > start + LOFX_UV_RUN ? start + LOFX_UV_RUN : end;
    lofx_uv corners[4];
    lofx_region_corners(region->edges, corners);
    for (size_t quad = starts_it ? start : first; quad < stop; quad++) {
        memcpy(batches->uvs + quad * 4, corners, sizeof corners);
    }
    batches->uv_regions[run] = starts_it ? *region : mixed_regions;
}

static void fill_uvs(lofx_batches *batches, size_t first, size_t end, const lofx_region *region) {
    for (size_t run = first / LOFX_UV_RUN; run * LOFX_UV_RUN < end; run++) {
        if (memcmp(&batches->uv_regions[run], region, sizeof *region) != 0) {
            fill_run(batches, run, first, end, region);
        }
    }
}

lofx_quad_span lofx_batch_quads(lofx_draw_list *list, const lofx_draw_state *state, int count,
                                const lofx_region *region) {
    lofx_batches *batches = &list->batches;
    count = make_room(list, LOFX_COMMAND_TRIANGLES, state, count);
    if (count == 0) {
        return (lofx_quad_span){0};
    }
    const int first = batches->quad_count;
    batches->quad_count += count;
    batches->open->as.triangles.vertex_count += count * 4;
    batches->open->as.triangles.index_count += count * 6;
    lofx_quad_span span = {.vertices = batches->vertices + (size_t)first * 4, .count = count};
    if (region) {
        fill_uvs(batches, (size_t)first, (size_t)batches->quad_count, region);
        return span;
    }
    for (int run = first / LOFX_UV_RUN; run <= (first + count + LOFX_BATCH_SLACK) / LOFX_UV_RUN;
         run++) {
        batches->uv_regions[run] = mixed_regions;
    }
    span.uvs = batches->uvs + (size_t)first * 4;
    return span;
}

static void fill_forms(lofx_sprite_form *forms, int count, lofx_sprite_form form) {
    for (int i = 0; i < count; i++) {
        forms[i] = form;
    }
}

/* A command keeps a single form for as long as all its sprites agree on it. */
lofx_sprite_span lofx_batch_sprites(lofx_draw_list *list, const lofx_draw_state *state, int count,
                                    const lofx_sprite_form *form) {
    lofx_batches *batches = &list->batches;
    count = make_room(list, LOFX_COMMAND_SPRITES, state, count);
    if (count == 0) {
        return (lofx_sprite_span){0};
    }
    lofx_sprites *open = &batches->open->as.sprites;
    const int first = batches->sprite_count;
    lofx_sprite_form *forms = batches->forms + first - open->count;
    if (open->count == 0 && form) {
        forms[0] = *form;
        open->one_form = true;
    } else if (open->one_form && (!form || memcmp(form, forms, sizeof *form) != 0)) {
        fill_forms(forms, open->count, forms[0]);
        open->one_form = false;
    }
    if (form && !open->one_form) {
        fill_forms(batches->forms + first, count, *form);
    }
    open->count += count;
    batches->sprite_count += count;
    return (lofx_sprite_span){batches->sprites + first, form ? NULL : batches->forms + first,
                              count};
}
