#include "pictures.h"

#include "maths.h"

#include <stdlib.h>
#include <string.h>

/* From -128 to 127. */
static int noise(int x, int y, int layer) {
    uint32_t bits =
        (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + (uint32_t)layer * 0xc2b2ae3dU;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    return (int)((bits ^ (bits >> 13)) * 0x297a2d39U >> 24) - 128;
}

picture detailed_picture(int width, int height) {
    static const int sides[] = {1, 3, 7, 17, 41, 101};
    const picture image = picture_create(width, height);
    for (int i = 0; i < width * height * 3; i++) {
        const int x = i / 3 % width;
        const int y = i / 3 / width;
        int sum = 0;
        for (int k = 0; k < COUNT_OF(sides); k++) {
            sum += (k + 2) * noise(x / sides[k], (y + x / 5) / sides[k], 3 * k + i % 3);
        }
        const bool line = (3 * x + y) % 211 < 3 || y % 53 == 0;
        image.pixels[i] = line ? 240 : (uint8_t)glm_clamp(128 + (float)sum / 16, 0, 255);
    }
    return image;
}

picture flat_picture(int width, int height, uint8_t r, uint8_t g, uint8_t b) {
    const picture image = picture_create(width, height);
    for (size_t i = 0; i < picture_area(&image); i++) {
        memcpy(image.pixels + 3 * i, (uint8_t[]){r, g, b}, 3);
    }
    return image;
}

picture picture_part(const picture *whole, tile area) {
    const picture part = picture_create(area.width, area.height);
    for (int y = 0; y < area.height; y++) {
        memcpy(picture_at(&part, 0, y), picture_at(whole, area.x, area.y + y),
               (size_t)area.width * 3);
    }
    return part;
}

int largest_difference(const picture *a, const picture *b, tile area) {
    int largest = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int i = 0; i < area.width * 3; i++) {
            const int difference = abs(picture_at(a, area.x, y)[i] - picture_at(b, area.x, y)[i]);
            largest = difference > largest ? difference : largest;
        }
    }
    return largest;
}

double border_psnr(const picture *a, const picture *b) {
    const tile strips[] = {{0, 0, a->width, 8},
                           {0, a->height - 8, a->width, 8},
                           {0, 0, 8, a->height},
                           {a->width - 8, 0, 8, a->height}};
    double lowest = INFINITY;
    for (int i = 0; i < COUNT_OF(strips); i++) {
        lowest = fmin(lowest, compare_tile_psnr(a, b, strips[i]));
    }
    return lowest;
}
