/* Drops and splats on the camera's glass, which bend the picture, run down and fade. */
#ifndef LOFX_LENS_SPLASH_H
#define LOFX_LENS_SPLASH_H

#include <lofx/chain.h>

#define LOFX_MAX_LENS_DROPS 32 /* of rain, and as many again from hits */

typedef struct lofx_lens_splash_desc {
    float strength; /* the opacity of everything on the glass */
    int drops;      /* of rain, on the glass at once */
    float size;     /* a raindrop's mean radius, in picture heights */
    float lifetime; /* of a drop or a splat, in seconds */
    float run;      /* how far the heaviest slide, in picture heights */
    int seed;
} lofx_lens_splash_desc;

/* Appends the effect, and gives its parameters at their defaults, or NULL. */
LOFX_API lofx_lens_splash_desc *lofx_lens_splash_add(lofx_chain *chain);

/* The same effect, for a scene. Playing it throws a splat at a random place: of water if the tint
   is white, and otherwise of paint in that colour. */
LOFX_API const lofx_kind *lofx_lens_splash_kind(void);

/* Throws a splat, and droplets round it, at the chain's first lens_splash. x and y run from 0 to 1
   from the top left, and `radius` is in picture heights. Alpha 0 is water, and 1 is paint. The
   oldest make way when the glass is full. */
LOFX_API void lofx_lens_splash_hit(lofx_chain *chain, float x, float y, float radius,
                                   lofx_color color);

#endif
