/* Where a sprite's texture has anything to show: for each frame of a flipbook, octagons round the
   texels that reach each of several levels. A faint sprite needs only its strongest texels. */
#ifndef LOFX_DRAW_OUTLINE_H
#define LOFX_DRAW_OUTLINE_H

#include "core/resource.h"
#include "draw/octagon.h"

#include <lofx/texture.h>

enum { LOFX_OUTLINE_LEVELS = 16, LOFX_MOST_OUTLINED_FRAMES = 1024 };

/* A region of a texture, cut into frames. */
typedef struct lofx_frames {
    const lofx_texture *texture;
    lofx_rect region;
    int columns, rows;
} lofx_frames;

typedef struct lofx_outlines {
    lofx_resource resource;
    lofx_frames frames;
    lofx_point texels; /* across one frame */
    float softness;    /* the width of the picture's usual edge, as a fraction of a frame's */
    /* Round the texels' centres, in a frame from -1 to 1 with y up. */
    lofx_octagon shapes[][LOFX_OUTLINE_LEVELS];
} lofx_outlines;

/* False for the game's own textures, whose pixels are unknown, and for too many frames. */
bool lofx_can_outline(const lofx_frames *frames);

/* A new reference, for lofx_resource_release(). The caller keeps the texture alive. */
lofx_outlines *lofx_outlines_share(lofx_context *ctx, const lofx_frames *frames);

/* False for NULL, and once the game has edited the texture: it may then write to the pixels at any
   time before they are rendered. */
bool lofx_outlines_hold(const lofx_outlines *outlines);

/* Round every point of the frame where filtering can give `least` of 255 or more, when a pixel
   spans `minified` texels. It may have no area. */
lofx_octagon lofx_outline(const lofx_outlines *outlines, int frame, float least, float minified);

#endif
