#include "caption.h"

#include <stb_easy_font.h>
#include <string.h>

enum { LONGEST_TEXT = 255, QUADS_PER_LETTER = 12, MARGIN = 6 };

_Static_assert(sizeof(lofx_vertex) == 16, "stb_easy_font writes x, y, z and four colour bytes");

static void copy_ascii(char copy[LONGEST_TEXT + 1], const char *text) {
    size_t length = 0;
    for (; text[length] && length < LONGEST_TEXT; length++) {
        const char letter = text[length];
        copy[length] = (char)((letter >= ' ' && letter <= '~') || letter == '\n' ? letter : '?');
    }
    copy[length] = 0;
}

static void add_letters(lofx_draw_list *list, const lofx_camera *pixels, char *text, int x, int y,
                        lofx_rgba8 color) {
    const size_t room = strlen(text) * QUADS_PER_LETTER;
    lofx_vertex *vertices = lofx_draw_list_reserve(list, room * 4 * sizeof *vertices);
    uint16_t *indices = lofx_draw_list_reserve(list, room * 6 * sizeof *indices);
    if (!vertices || !indices) {
        return;
    }
    unsigned char bytes[4] = {color.r, color.g, color.b, color.a};
    const int quads = stb_easy_font_print((float)x, (float)y, text, bytes, vertices,
                                          (int)(room * 4 * sizeof *vertices));
    lofx_quad_indices(quads, indices);
    lofx_command command = {
        .stage = LOFX_STAGE_POST,
        .state.blend = LOFX_BLEND_ALPHA,
        .as.triangles = {.vertices = vertices,
                         .indices = indices,
                         .vertex_count = quads * 4,
                         .index_count = quads * 6},
    };
    lofx_camera_transform(pixels, command.state.transform);
    lofx_draw_list_add(list, &command);
}

void caption_draw(lofx_draw_list *list, const lofx_camera *camera, const char *text) {
    char ascii[LONGEST_TEXT + 1];
    copy_ascii(ascii, text);

    /* A whole number of pixels to each dot keeps the strokes even. */
    int zoom = 1 + (camera->height + 300) / 600;
    while (zoom > 1 && (stb_easy_font_width(ascii) + 2 * MARGIN) * zoom > camera->width) {
        zoom--;
    }
    lofx_camera pixels = lofx_camera_pixels(camera->width, camera->height);
    pixels.projection[0] *= (float)zoom;
    pixels.projection[5] *= (float)zoom;

    add_letters(list, &pixels, ascii, MARGIN + 1, MARGIN + 1, (lofx_rgba8){0, 0, 0, 110});
    add_letters(list, &pixels, ascii, MARGIN, MARGIN, (lofx_rgba8){240, 244, 250, 255});
}
