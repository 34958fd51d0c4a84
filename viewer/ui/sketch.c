#include "ui/sketch.h"

#define MOST_BYTES ((size_t)512 << 20)

bool sketch_open(sketch *pad, lofx_context *ctx, lofx_caps caps) {
    *pad = (sketch){.ctx = ctx, .desc = lofx_draw_list_defaults(caps)};
    pad->desc.max_quads = 0;
    pad->desc.max_commands = 256;
    pad->list = lofx_draw_list_create(ctx, &pad->desc);
    return pad->list != NULL;
}

void sketch_close(sketch *pad) { lofx_draw_list_destroy(pad->list); }

bool sketch_outgrown(sketch *pad) {
    if (lofx_draw_list_get_dropped(pad->list) == 0 || pad->desc.geometry_bytes >= MOST_BYTES) {
        return false;
    }
    pad->desc.max_commands *= 2;
    pad->desc.geometry_bytes *= 2;
    lofx_draw_list *larger = lofx_draw_list_create(pad->ctx, &pad->desc);
    if (larger) {
        lofx_draw_list_destroy(pad->list);
        pad->list = larger;
    }
    return larger != NULL;
}
