/* Each new texel is the mean of a box of old ones. The box is never less than one old texel wide,
   which when enlarging comes to bilinear filtering. */
#include "gl/resample.h"

#include "core/vector.h"

#include <string.h>

typedef struct extent {
    float start, end;
} extent;

static extent extent_of(int index, int old_size, int new_size) {
    const float scale = (float)old_size / (float)new_size;
    const float center = ((float)index + 0.5f) * scale;
    const float half = f_max(scale, 1) / 2;
    return (extent){f_max(center - half, 0), f_min(center + half, (float)old_size)};
}

static float overlap(extent range, int texel) {
    return f_min(range.end, (float)(texel + 1)) - f_max(range.start, (float)texel);
}

static void average(lofx_gl_image image, extent across, extent down, uint8_t mean[4]) {
    float sum[4] = {0};
    for (int y = (int)down.start; (float)y < down.end; y++) {
        for (int x = (int)across.start; (float)x < across.end; x++) {
            const uint8_t *texel = image.pixels + ((size_t)y * (size_t)image.width + (size_t)x) * 4;
            const float weight = overlap(across, x) * overlap(down, y);
            for (int channel = 0; channel < 4; channel++) {
                sum[channel] += weight * (float)texel[channel];
            }
        }
    }
    const float scale = 1 / ((across.end - across.start) * (down.end - down.start));
    for (int channel = 0; channel < 4; channel++) {
        mean[channel] = (uint8_t)f_min(sum[channel] * scale + 0.5f, 255);
    }
}

lofx_gl_image lofx_gl_resample(lofx_gl_image from, int width, int height, uint8_t *pixels) {
    uint8_t *texel = pixels;
    for (int y = 0; y < height; y++) {
        const extent down = extent_of(y, from.height, height);
        for (int x = 0; x < width; x++, texel += 4) {
            average(from, extent_of(x, from.width, width), down, texel);
        }
    }
    return (lofx_gl_image){width, height, pixels};
}

static size_t nearest_of(int index, int old_size, int new_size) {
    return (size_t)i_min((2 * index + 1) * old_size / (2 * new_size), old_size - 1);
}

lofx_gl_image lofx_gl_resample_nearest(lofx_gl_image from, int width, int height, lofx_area picture,
                                       uint8_t *pixels) {
    uint8_t *texel = pixels;
    for (int y = 0; y < height; y++) {
        const uint8_t *row =
            from.pixels + nearest_of(y, from.height, picture.height) * (size_t)from.width * 4;
        for (int x = 0; x < width; x++, texel += 4) {
            memcpy(texel, row + nearest_of(x, from.width, picture.width) * 4, 4);
        }
    }
    return (lofx_gl_image){width, height, pixels};
}
