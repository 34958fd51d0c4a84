/* How far apart two pictures of the same size are. PSNR is in dB, and infinite for equal ones. */
#ifndef VIEWER_COMPARE_H
#define VIEWER_COMPARE_H

#include "picture.h"

typedef struct tile {
    int x, y, width, height;
} tile;

double compare_psnr(const picture *a, const picture *b);
double compare_tile_psnr(const picture *a, const picture *b, tile area);

/* The PSNR of only the pixels where `a` or `b` differs from `background`, so that an empty
   expanse cannot flatter a small effect. NaN, which meets no bound, if there are none. */
double compare_touched_psnr(const picture *a, const picture *b, const picture *background);

/* The mean structural similarity of luma, over 8x8 windows that are 4 pixels apart. */
double compare_ssim(const picture *a, const picture *b);

/* The 32x32 tile with the lowest PSNR. Tiles at the right and bottom edges may be smaller. */
tile compare_worst_tile(const picture *a, const picture *b);

/* Black where they agree, then through blue, red and yellow to white at 64 levels apart. */
picture compare_heat_map(const picture *a, const picture *b);

#endif
