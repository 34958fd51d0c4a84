#include "ui/plate.h"

#include <stdlib.h>
#include <string.h>

static int power_of_two_from(int size) {
    int power = 1;
    while (power < size) {
        power *= 2;
    }
    return power;
}

static void fit(plate *held, lofx_context *ctx, int width, int height) {
    const lofx_texture_info *info = held->texture ? lofx_texture_get_info(held->texture) : NULL;
    if (info && info->width == width && info->height == height) {
        return;
    }
    plate_destroy(held);
    uint8_t *blank = calloc((size_t)width * (size_t)height, 4);
    const lofx_texture_desc desc = {
        .width = width, .height = height, .pixels = blank, .premultiplied = true};
    held->texture = blank ? lofx_texture_create(ctx, &desc) : NULL;
    free(blank);
}

void plate_set(plate *held, lofx_context *ctx, const picture *image) {
    const int width = power_of_two_from(image->width);
    const int height = power_of_two_from(image->height);
    fit(held, ctx, width, height);
    uint8_t *texels = held->texture && image->pixels ? lofx_texture_edit(held->texture) : NULL;
    for (int y = 0; texels && y < image->height; y++) {
        uint8_t *texel = texels + (size_t)y * (size_t)width * 4;
        for (int x = 0; x < image->width; x++, texel += 4) {
            memcpy(texel, picture_at(image, x, y), 3);
            texel[3] = 255;
        }
    }
    held->right = (float)image->width / (float)width;
    held->bottom = (float)image->height / (float)height;
}

void plate_destroy(plate *held) {
    lofx_texture_destroy(held->texture);
    held->texture = NULL;
}
