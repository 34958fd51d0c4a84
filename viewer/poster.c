#include "poster.h"

#include "report.h"

#include <lofx/camera.h>

#include <stdlib.h>
#include <string.h>

enum { TILE = 512 };

static int tiles_along(int pixels) { return (pixels + TILE - 1) / TILE; }

static lofx_texture *create_tile(lofx_context *ctx, const picture *image, int left, int top,
                                 uint8_t *rgba) {
    memset(rgba, 255, (size_t)TILE * TILE * 4);
    for (int y = 0; y < TILE && top + y < image->height; y++) {
        for (int x = 0; x < TILE && left + x < image->width; x++) {
            memcpy(rgba + (size_t)(y * TILE + x) * 4, picture_at(image, left + x, top + y), 3);
        }
    }
    const lofx_texture_desc desc = {
        .width = TILE, .height = TILE, .pixels = rgba, .premultiplied = true};
    return lofx_texture_create(ctx, &desc);
}

bool poster_create(poster *sheet, lofx_context *ctx, const picture *image) {
    const int columns = tiles_along(image->width);
    const int count = columns * tiles_along(image->height);
    *sheet =
        (poster){image->width, image->height, 0, calloc((size_t)count, sizeof(lofx_texture *))};
    uint8_t *rgba = malloc((size_t)TILE * TILE * 4);
    bool made = sheet->tiles && rgba;
    if (!made) {
        report("out of memory for a picture of %dx%d", image->width, image->height);
    }
    for (int i = 0; made && i < count; i++) {
        sheet->tiles[i] = create_tile(ctx, image, i % columns * TILE, i / columns * TILE, rgba);
        made = sheet->tiles[sheet->tile_count++] != NULL;
    }
    free(rgba);
    return made;
}

void poster_destroy(poster *sheet) {
    for (int i = 0; i < sheet->tile_count; i++) {
        lofx_texture_destroy(sheet->tiles[i]);
    }
    free(sheet->tiles);
    *sheet = (poster){0};
}

void poster_draw(const poster *sheet, lofx_draw_list *list) {
    static const lofx_uv uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const lofx_camera camera = lofx_camera_pixels(sheet->width, sheet->height);
    for (int i = 0; i < sheet->tile_count; i++) {
        lofx_vertex *vertices = lofx_draw_list_reserve(list, 4 * sizeof *vertices);
        if (!vertices) {
            return;
        }
        const int column = i % tiles_along(sheet->width);
        const int row = i / tiles_along(sheet->width);
        for (int k = 0; k < 4; k++) {
            vertices[k] = (lofx_vertex){
                {((float)column + uvs[k].u) * TILE, ((float)row + uvs[k].v) * TILE, 0},
                {255, 255, 255, 255}};
        }
        lofx_command command = {
            .stage = LOFX_STAGE_GROUND,
            .state.texture = sheet->tiles[i],
            .as.triangles = {vertices, uvs, indices, .vertex_count = 4, .index_count = 6}};
        lofx_camera_transform(&camera, command.state.transform);
        lofx_draw_list_add(list, &command);
    }
}
