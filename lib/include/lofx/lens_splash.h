/* Lens splash: a post-effect of raindrops and splats on the camera's lens. They refract the scene,
   run down and fade. */
#ifndef LOFX_LENS_SPLASH_H
#define LOFX_LENS_SPLASH_H

#include <lofx/chain.h>

#define LOFX_MAX_LENS_DROPS 32 /* The most raindrops, and also the most drops from splats. */

/* The settings of a lens splash. */
typedef struct lofx_lens_splash_desc {
    float strength; /* The opacity of everything on the lens. */
    int drops;      /* The number of raindrops on the lens at once. */
    float size;     /* A raindrop's mean radius, as a fraction of the screen's height. */
    float lifetime; /* The seconds that a drop or a splat lasts. */
    float run;      /* How far the heaviest drops slide, as a fraction of the screen's height. */
    int seed;       /* The same seed gives the same drops. */
} lofx_lens_splash_desc;

/* Appends the effect to a chain. Returns its settings for you to change, or NULL. */
LOFX_API lofx_lens_splash_desc *lofx_lens_splash_add(lofx_chain *chain);

/* Returns the kind "lens_splash", for use in a scene. Playing it throws a splat at a random place
   on the lens. The splat is water if the tint is white, and otherwise paint of that colour. */
LOFX_API const lofx_kind *lofx_lens_splash_kind(void);

/* Throws a splat, with droplets around it, at the chain's first lens splash. `x` and `y` run from 0
   to 1 from the top left, and `radius` is a fraction of the screen's height. An alpha of 0 is
   water, and 1 is paint. When the lens is full, the oldest drops are replaced. */
LOFX_API void lofx_lens_splash_hit(lofx_chain *chain, float x, float y, float radius,
                                   lofx_color color);

#endif
