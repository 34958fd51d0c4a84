/* Pictures to filter, and measures of the results. */
#ifndef TESTS_POST_PICTURES_H
#define TESTS_POST_PICTURES_H

#include "compare.h"

/* Hard-edged tiles of every size down to one pixel, in random colours, under thin lines. */
picture detailed_picture(int width, int height);
picture flat_picture(int width, int height, uint8_t r, uint8_t g, uint8_t b);
picture picture_part(const picture *whole, tile area);

/* The largest difference of any channel within `area`. */
int largest_difference(const picture *a, const picture *b, tile area);

/* The lowest PSNR of the four border strips, each 8 pixels wide. */
double border_psnr(const picture *a, const picture *b);

static inline tile all_of(const picture *image) {
    return (tile){0, 0, image->width, image->height};
}

#endif
