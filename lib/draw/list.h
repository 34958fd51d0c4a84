#ifndef LOFX_DRAW_LIST_H
#define LOFX_DRAW_LIST_H

#include "core/context.h"
#include "draw/batch.h"
#include "draw/sort.h"

#include <lofx/draw.h>

struct lofx_draw_list {
    lofx_context *ctx;
    lofx_draw_list_desc desc;
    lofx_command *commands;
    int command_count;
    char *geometry;
    size_t geometry_used;
    lofx_batches batches;
    uint32_t *sort_scratch; /* sort_scratch_words() for max_quads */
    int dropped;
};

/* Room to sort `count` things, twice that many indices, and a vector's overrun. */
static inline size_t sort_scratch_words(int count) {
    return (size_t)count * (LOFX_SORT_WORDS + 2) + LOFX_BATCH_SLACK;
}

/* Counts what did not fit. */
void lofx_draw_list_drop(lofx_draw_list *list, int count);

/* Whether an effect should write its shader path to this list, and not its fallback. */
static inline bool list_can_shade(const lofx_draw_list *list, const lofx_program *program) {
    return list->desc.caps.shaders && !lofx_program_get_info(program)->rejected;
}

#endif
