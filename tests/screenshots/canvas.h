/* One frame that a test fills by hand. */
#ifndef TESTS_SCREENSHOTS_CANVAS_H
#define TESTS_SCREENSHOTS_CANVAS_H

#include "rig.h"

/* A list for the studio's path, which begins by clearing. */
static inline lofx_draw_list *canvas_begin(const studio *room, lofx_color background) {
    const lofx_draw_list_desc desc =
        lofx_draw_list_defaults(lofx_gl_get_info(room->drawer.gl)->caps);
    lofx_draw_list *list = lofx_draw_list_create(room->drawer.ctx, &desc);
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_GROUND,
                                             .as.clear = {true, true, background}});
    return list;
}

/* Renders and destroys the list. */
static inline picture canvas_finish(studio *room, lofx_draw_list *list) {
    cr_assert_eq(lofx_draw_list_get_dropped(list), 0);
    const picture frame = studio_render(room, list);
    cr_assert_not_null(frame.pixels);
    lofx_draw_list_destroy(list);
    return frame;
}

#endif
