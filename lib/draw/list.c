#include "draw/list.h"

#include "draw/texture.h"

#include <limits.h>

enum { MOST_QUADS = 1 << 23, MOST_COMMANDS = 1 << 20, GEOMETRY_ALIGNMENT = 32 };

/* A small list needs little room for large sprites. Those out of view take no quads, so an emitter
   with this many more than max_quads may still fit. */
enum { LARGE_MARGIN = 16 };

lofx_draw_list_desc lofx_draw_list_defaults(lofx_caps caps) {
    return (lofx_draw_list_desc){.caps = caps,
                                 .max_quads = 16384,
                                 .max_commands = 1024,
                                 .geometry_bytes = 1 << 20,
                                 .max_large_sprites = 4096};
}

static bool allocate_large(lofx_draw_list *list) {
    const size_t count = (size_t)list->desc.max_large_sprites + LOFX_BATCH_SLACK;
    list->large = (lofx_large_scratch){lofx_alloc(list->ctx, count, sizeof(lofx_sprite)),
                                       lofx_alloc(list->ctx, count, sizeof(lofx_sprite_form)),
                                       lofx_alloc(list->ctx, count, sizeof(lofx_footprint))};
    for (int i = 0; i < LOFX_SLAB_SURFACES; i++) {
        list->slab_surfaces[i] = lofx_surface_create(list->ctx);
        if (!list->slab_surfaces[i]) {
            return false;
        }
        list->slab_surfaces[i]->info.alpha = list->desc.caps.alpha_targets;
    }
    return list->large.sprites && list->large.forms && list->large.footprints;
}

static bool allocate_batches(lofx_context *ctx, lofx_batches *batches,
                             const lofx_draw_list_desc *desc) {
    const int spare = 2 * desc->max_large_sprites;
    const size_t room = (size_t)desc->max_quads + (size_t)spare + LOFX_BATCH_SLACK;
    const size_t sprite_room = desc->caps.shaders ? (size_t)desc->max_quads + LOFX_BATCH_SLACK : 0;
    const int indexed = i_min(desc->max_quads + spare, LOFX_MAX_COMMAND_QUADS);
    *batches = (lofx_batches){
        .most_spare = spare,
        .vertices = lofx_alloc(ctx, room, 4 * sizeof(lofx_vertex)),
        .uvs = lofx_alloc(ctx, room + LOFX_UV_RUN, 4 * sizeof(lofx_uv)),
        .uv_regions = lofx_alloc(ctx, room / LOFX_UV_RUN + 1, sizeof(lofx_region)),
        .indices = lofx_alloc(ctx, (size_t)indexed, 6 * sizeof(uint16_t)),
        .sprites = lofx_alloc(ctx, sprite_room, sizeof(lofx_sprite)),
        .forms = lofx_alloc(ctx, sprite_room, sizeof(lofx_sprite_form)),
    };
    if (batches->indices) {
        lofx_quad_indices(indexed, batches->indices);
    }
    return batches->vertices && batches->uvs && batches->uv_regions && batches->indices &&
           batches->sprites && batches->forms;
}

static void free_batches(lofx_context *ctx, lofx_batches *batches) {
    lofx_free(ctx, batches->vertices);
    lofx_free(ctx, batches->uvs);
    lofx_free(ctx, batches->uv_regions);
    lofx_free(ctx, batches->indices);
    lofx_free(ctx, batches->sprites);
    lofx_free(ctx, batches->forms);
}

static bool allocate_storage(lofx_draw_list *list) {
    lofx_context *ctx = list->ctx;
    const lofx_draw_list_desc *desc = &list->desc;
    list->commands = lofx_alloc(ctx, (size_t)desc->max_commands, sizeof(lofx_command));
    list->geometry = lofx_alloc(ctx, desc->geometry_bytes, 1);
    list->sort_scratch = lofx_alloc(ctx, sort_scratch_words(desc->max_quads), sizeof(uint32_t));
    return list->commands && list->geometry && list->sort_scratch && allocate_large(list) &&
           allocate_batches(ctx, &list->batches, desc);
}

lofx_draw_list *lofx_draw_list_create(lofx_context *ctx, const lofx_draw_list_desc *desc) {
    if (desc->max_quads < 0 || desc->max_quads > MOST_QUADS || desc->max_commands < 1 ||
        desc->max_commands > MOST_COMMANDS) {
        lofx_fail(ctx, LOFX_ERROR_INVALID,
                  "a draw list's max_quads must be from 0 to %d, and max_commands from 1 to %d",
                  MOST_QUADS, MOST_COMMANDS);
        return NULL;
    }
    lofx_draw_list *list = lofx_alloc(ctx, 1, sizeof *list);
    if (!list) {
        return NULL;
    }
    list->ctx = ctx;
    list->desc = *desc;
    list->desc.max_large_sprites =
        i_max(i_min(desc->max_large_sprites, desc->max_quads + LARGE_MARGIN), 0);
    if (!allocate_storage(list)) {
        lofx_draw_list_destroy(list);
        return NULL;
    }
    return list;
}

void lofx_draw_list_destroy(lofx_draw_list *list) {
    if (list) {
        free_batches(list->ctx, &list->batches);
        for (int i = 0; i < LOFX_SLAB_SURFACES; i++) {
            lofx_texture_destroy(list->slab_surfaces[i]);
        }
        lofx_free(list->ctx, list->large.sprites);
        lofx_free(list->ctx, list->large.forms);
        lofx_free(list->ctx, list->large.footprints);
        lofx_free(list->ctx, list->sort_scratch);
        lofx_free(list->ctx, list->geometry);
        lofx_free(list->ctx, list->commands);
        lofx_free(list->ctx, list);
    }
}

/* Filled late, a slab makes a tiled GPU store the screen and load it again, which costs about as
   much as shading it twice. The margin keeps the choice from flickering. */
static bool should_skip_slabs(const lofx_draw_list *list) {
    return !list->desc.prepares_first && list->slab_surfaces[0]->is_late &&
           list->recent_saving < (list->skips_slabs ? 2.5f : 1.5f);
}

void lofx_draw_list_reset(lofx_draw_list *list) {
    list->recent_saving = f_max(list->slab_saving, f_flush(0.9f * list->recent_saving));
    list->skips_slabs = should_skip_slabs(list);
    list->slab_saving = 0;
    list->command_count = 0;
    list->geometry_used = 0;
    list->dropped = list->slab_surfaces_used = 0;
    list->batches.quad_count = list->batches.sprite_count = list->batches.borrowed = 0;
    lofx_batch_close(&list->batches);
}

const lofx_command *lofx_draw_list_get_commands(const lofx_draw_list *list, int *count) {
    *count = list->command_count;
    return list->commands;
}

lofx_caps lofx_draw_list_get_caps(const lofx_draw_list *list) { return list->desc.caps; }

int lofx_draw_list_get_dropped(const lofx_draw_list *list) { return list->dropped; }

void lofx_draw_list_drop(lofx_draw_list *list, int count) {
    list->dropped = count < INT_MAX - list->dropped ? list->dropped + count : INT_MAX;
}

bool lofx_draw_list_add(lofx_draw_list *list, const lofx_command *command) {
    lofx_batch_close(&list->batches);
    if (list->command_count == list->desc.max_commands) {
        lofx_draw_list_drop(list, 1);
        return false;
    }
    list->commands[list->command_count++] = *command;
    return true;
}

static size_t next_start(const lofx_draw_list *list) {
    return (list->geometry_used + GEOMETRY_ALIGNMENT - 1) / GEOMETRY_ALIGNMENT * GEOMETRY_ALIGNMENT;
}

bool lofx_draw_list_has_room(const lofx_draw_list *list, size_t bytes) {
    const size_t start = next_start(list);
    return start <= list->desc.geometry_bytes && bytes <= list->desc.geometry_bytes - start;
}

void *lofx_draw_list_scratch(const lofx_draw_list *list, size_t bytes) {
    return lofx_draw_list_has_room(list, bytes) ? list->geometry + next_start(list) : NULL;
}

void *lofx_draw_list_reserve(lofx_draw_list *list, size_t bytes) {
    const size_t start = next_start(list);
    if (!lofx_draw_list_has_room(list, bytes)) {
        lofx_draw_list_drop(list, 1);
        return NULL;
    }
    list->geometry_used = start + bytes;
    return list->geometry + start;
}
