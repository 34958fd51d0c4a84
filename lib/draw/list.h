#ifndef LOFX_DRAW_LIST_H
#define LOFX_DRAW_LIST_H

#include "core/context.h"
#include "draw/batch.h"
#include "draw/sort.h"
#include "draw/trim.h"

#include <lofx/draw.h>

/* One for each world, or view, that draws soft sprites small between resets. */
enum { LOFX_SLAB_SURFACES = 4 };

/* Room to look at max_large_sprites of one emitter before drawing them. */
typedef struct lofx_large_scratch {
    lofx_sprite *sprites;
    lofx_sprite_form *forms;
    lofx_footprint *footprints;
} lofx_large_scratch;

struct lofx_draw_list {
    lofx_context *ctx;
    lofx_draw_list_desc desc;
    lofx_command *commands;
    int command_count;
    char *geometry;
    size_t geometry_used;
    lofx_batches batches;
    uint32_t *sort_scratch; /* sort_scratch_words() for max_quads */
    lofx_large_scratch large;
    lofx_texture *slab_surfaces[LOFX_SLAB_SURFACES];
    int slab_surfaces_used;
    float slab_saving;   /* the screens that slabs have saved, or could have, since the reset */
    float recent_saving; /* the most of late, since a list may serve several cameras in turn */
    bool skips_slabs;
    int dropped;
};

/* Room to sort `count` things, twice that many indices, and a vector's overrun. */
static inline size_t sort_scratch_words(int count) {
    return (size_t)count * (LOFX_SORT_WORDS + 2) + LOFX_BATCH_SLACK;
}

/* How many more quads or sprites fit. */
static inline int list_room(const lofx_draw_list *list) {
    const lofx_batches *batches = &list->batches;
    return list->desc.max_quads + batches->borrowed - batches->quad_count - batches->sprite_count;
}

/* Whether a reservation of this many bytes would fit. */
bool lofx_draw_list_has_room(const lofx_draw_list *list, size_t bytes);

/* The memory that the next reservation would take, to work in until then; or NULL. */
void *lofx_draw_list_scratch(const lofx_draw_list *list, size_t bytes);

/* Saving pixels takes more commands. It stops at half of them, and leaves the rest to what must be
   drawn. */
static inline bool list_has_spare_commands(const lofx_draw_list *list) {
    return list->command_count + 6 <= list->desc.max_commands / 2;
}

/* Counts what did not fit. */
void lofx_draw_list_drop(lofx_draw_list *list, int count);

/* Whether an effect should write its shader path to this list, and not its fallback. */
static inline bool list_can_shade(const lofx_draw_list *list, const lofx_program *program) {
    return list->desc.caps.shaders && !lofx_program_get_info(program)->rejected;
}

#endif
