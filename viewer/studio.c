#include "studio.h"

#include "caption.h"
#include "report.h"

#include <stdlib.h>

bool studio_open(studio *room, lofx_context *ctx, const headless_desc *desc, lofx_path path) {
    char error[256];
    *room = (studio){.screen = headless_open(desc, error, sizeof error),
                     .width = desc->width,
                     .height = desc->height};
    if (!room->screen) {
        report("%s", error);
        return false;
    }
    lofx_gl_desc gl = lofx_gl_defaults();
    gl.get_function = headless_get_function;
    gl.profile = desc->profile;
    gl.path = path;
    return renderer_open(&room->drawer, ctx, &gl);
}

void studio_close(studio *room) {
    renderer_close(&room->drawer);
    headless_close(room->screen);
    *room = (studio){0};
}

picture studio_render(studio *room, const lofx_draw_list *list) {
    if (lofx_gl_render(room->drawer.gl, list) != LOFX_OK) {
        return (picture){0};
    }
    uint8_t *rgba = calloc((size_t)room->width * (size_t)room->height, 4);
    if (!rgba) {
        report("out of memory for a frame of %dx%d", room->width, room->height);
        return (picture){0};
    }
    headless_read(room->screen, rgba);
    const picture frame = picture_from_rgba(room->width, room->height, rgba);
    free(rgba);
    return frame;
}

picture studio_shoot(studio *room, const demo *shown, const char *caption) {
    const lofx_camera camera = demo_camera(shown, NULL, room->width, room->height);
    if (!renderer_record(&room->drawer, shown, &camera)) {
        return (picture){0};
    }
    if (caption) {
        caption_draw(room->drawer.list, &camera, caption);
    }
    renderer_warn_dropped(&room->drawer, shown);
    return studio_render(room, room->drawer.list);
}
