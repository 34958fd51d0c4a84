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
    lofx_sort_item *sort_scratch; /* 4 * max_quads of them */
    int dropped;
};

/* Counts what did not fit. */
void lofx_draw_list_drop(lofx_draw_list *list, int count);

/* Whether an effect should write its shader path to this list, and not its fallback. */
static inline bool list_can_shade(const lofx_draw_list *list, const lofx_program *program) {
    return list->desc.caps.shaders && !lofx_program_get_info(program)->rejected;
}

#endif
