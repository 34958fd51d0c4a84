#ifndef LOFX_LENS_SPLASH_LENS_SPLASH_H
#define LOFX_LENS_SPLASH_LENS_SPLASH_H

#include "chain/pass.h"

#include <lofx/lens_splash.h>

enum {
    LOFX_GLASS_DROPS = 2 * LOFX_MAX_LENS_DROPS,
    LOFX_DROP_SIDES = 20,
    LOFX_SPLAT_SIDES = 70,
    LOFX_DROP_RINGS = 5,
    LOFX_DROPLETS = 5, /* round each splat */
    LOFX_GLASS_SPLATS = LOFX_MAX_LENS_DROPS / (LOFX_DROPLETS + 1) + 1,
    /* The fallback draws each twice. */
    LOFX_GLASS_VERTICES =
        2 * LOFX_DROP_RINGS *
        (LOFX_GLASS_DROPS * LOFX_DROP_SIDES + LOFX_GLASS_SPLATS * LOFX_SPLAT_SIDES),
};

/* A drop as it shows now. Lengths are picture heights, from the top left. */
typedef struct lofx_drop {
    float x, y, radius;
    float tail;   /* how far it is drawn out upward, in radii */
    float ragged; /* 0 is round, and 1 is a splat */
    float opacity;
    lofx_color color;
    uint32_t seed;
} lofx_drop;

typedef struct lofx_glass {
    int count;
    lofx_drop drops[LOFX_GLASS_DROPS];
} lofx_glass;

extern const lofx_program_desc lofx_drop_program;

void lofx_glass_draw(const void *look, lofx_pass *pass);

#endif
