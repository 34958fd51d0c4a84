/* Blurs made of a few bilinear taps, whose spread changes smoothly across a region. The shader path
   takes all the taps at once, and the fallback draws the region once for each. */
#ifndef LOFX_CHAIN_BLUR_H
#define LOFX_CHAIN_BLUR_H

#include "chain/shapes.h"

enum { LOFX_MAX_TAPS = 7 };

typedef struct lofx_tap {
    float x, y, weight;
} lofx_tap;

typedef struct lofx_kernel {
    int count;
    lofx_tap taps[LOFX_MAX_TAPS + 1]; /* the last is for the fallback alone */
    bool over_centre; /* the first tap is the centre, and the target already shows it */
} lofx_kernel;

/* The first programs of a pass that blurs: for three, five and seven taps. */
enum { LOFX_BLUR_PROGRAM_COUNT = 3 };
extern const lofx_program_desc lofx_blur_programs[LOFX_BLUR_PROGRAM_COUNT];
#define LOFX_BLUR_PROGRAMS &lofx_blur_programs[0], &lofx_blur_programs[1], &lofx_blur_programs[2]

/* Blurs both ways at once, by up to about one texel. */
extern const lofx_kernel lofx_pinwheel;

/* A tap at each corner. At a spread of 1, it is the mean of 16 texels. At this one, it halves with
 * weights of 1, 3, 3 and 1. */
extern const lofx_kernel lofx_square;
#define LOFX_TENT_SPREAD 0.75f

/* At a spread of 1, it shrinks by four. Neighbouring texels share what lies between them, so a
   thing that moves does not jump from one to the next. */
extern const lofx_kernel lofx_hexagon;

/* The spread, in texels, at which a kernel has this variance. `phase` is where the target's pixels
   fall among the source's texels: 0 on them, and 0.5 between. */
float lofx_kernel_spread(const lofx_kernel *kernel, float variance, float phase);

/* Draws the region, whose spreads are in the source's texels. */
void lofx_blur(lofx_pass *pass, const lofx_kernel *kernel, const lofx_region *region,
               const lofx_pass_image *source, const lofx_pass_image *target);

/* The fallback's way of that, for a call that may combine each tap first. It changes the call. */
void lofx_blur_by_blending(lofx_pass *pass, const lofx_kernel *kernel, const lofx_region *region,
                           lofx_draw_call *call);

/* Blurs an image in place, across and then down, by up to about 2.3 texels. The region's spreads
   are the variances wanted, in pixels, and are overwritten. A blur with `fewer_taps` takes two
   fewer. The image is then still the target. */
void lofx_blur_image(lofx_pass *pass, const lofx_pass_image *image, lofx_region *region,
                     bool fewer_taps);

/* A new image of half the size. Each texel is the mean of four. */
const lofx_pass_image *lofx_blur_halve(lofx_pass *pass, const lofx_pass_image *image);

/* The same, but neighbouring texels overlap, which adds half a texel squared to the variance. */
const lofx_pass_image *lofx_blur_halve_softly(lofx_pass *pass, const lofx_pass_image *image);

/* A region that holds all of an image. */
static inline lofx_region region_all_over(const lofx_pass_image *image, float spread) {
    return (lofx_region){
        {.across_y = 1}, image_area(image), 2, {{0, 1, spread}, {image->height, 1, spread}}};
}

#endif
