/* The frames that an emitter plays. To blend frames, it plays a texture of its own, which has
   cross-fades between them. Two sprites, one over the other, would fill twice the pixels, and no
   pair of opacities gives the right result for every texel. */
#ifndef LOFX_PARTICLES_FLIPBOOK_H
#define LOFX_PARTICLES_FLIPBOOK_H

#include <lofx/effect.h>

/* A flipbook as it is drawn. */
typedef struct lofx_reel {
    lofx_rect region;
    int columns, rows;
    int first, count; /* the frames that it plays */
    float fps;
    int steps; /* from one of the description's frames to the next; 1 unless they blend */
} lofx_reel;

/* What is wrong with an emitter's flipbook, or NULL. */
const char *lofx_flipbook_fault(const lofx_emitter_desc *desc);

lofx_reel lofx_reel_of(const lofx_emitter_desc *desc);

/* Whether both would be drawn from the same cross-fades, or both from none. */
bool lofx_reels_blend_alike(const lofx_emitter_desc *a, const lofx_emitter_desc *b);

/* A new reference to the texture that the reel lies in. NULL if the emitter has no texture, or for
   lack of memory. */
lofx_texture *lofx_reel_take_texture(const lofx_emitter_desc *desc);

#endif
