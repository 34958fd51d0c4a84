/* Particle trimming, after Emil Persson's "Graphics Gems for Games" (SIGGRAPH 2012): a sprite is
   drawn as a polygon round the texels that can change a pixel, and not as its whole quad. */
#ifndef LOFX_DRAW_TRIM_H
#define LOFX_DRAW_TRIM_H

#include "draw/clip.h"
#include "draw/outline.h"
#include "draw/view.h"

#include <lofx/draw.h>

typedef struct lofx_trimmer {
    const lofx_view *view;
    const lofx_outlines *outlines; /* NULL leaves the quad whole */
    float severity;
    float pixel; /* the side of the target's pixels, in the viewport's */
    bool premultiplied;
} lofx_trimmer;

typedef struct lofx_trimmed {
    lofx_vec3 center, right, up;
    clip_point clip_center, clip_right, clip_up;
    lofx_rgba8 color;
    const uint16_t *region;
    float opacity;      /* the most by which it changes a pixel, from 0 to 1 */
    float width;        /* on the screen, in pixels, as if it were square */
    lofx_octagon shape; /* within the quad, which runs from -1 to 1 */
    int quads;          /* 1 for the shape's box, or OCTAGON_QUADS */
    bool is_clipped;
} lofx_trimmed;

/* Where a sprite lands in the viewport, in pixels from the top left. */
typedef struct lofx_footprint {
    lofx_octagon hull;
    float area; /* 0 if it does not show */
    float width, opacity, depth;
    bool faces_eye; /* all of it is at that depth */
} lofx_footprint;

static inline int color_strength(lofx_rgba8 color, bool premultiplied) {
    return premultiplied ? i_max(i_max(color.r, color.g), i_max(color.b, color.a)) : color.a;
}

/* How hard to trim, from 0 to 1. What many sprites each leave out adds up where they overlap. */
static inline float trimming_severity(float quality, int sprites) {
    return (1 - quality) * (1 - quality) * f_min(9 / (float)sprites, 1);
}

/* The weakest texel, of 255, that a sprite of this opacity must show. With no severity that is
   whatever could round to a step of the picture. It is never so much of the texture that its edge
   would show. */
static inline float weakest_texel(float severity, float opacity) {
    return f_max(0.5f / opacity, f_min((0.5f + 5.5f * severity) / opacity, 32 * severity));
}

/* False if nothing of it would show. */
bool lofx_trim(const lofx_trimmer *trimmer, const lofx_sprite *sprite, const lofx_sprite_form *form,
               lofx_trimmed *trimmed);

/* In order round it, within its quad. Returns how many. */
int lofx_trimmed_corners(const lofx_trimmed *trimmed, lofx_point corners[OCTAGON_SIDES]);

lofx_footprint lofx_trimmed_footprint(const lofx_trimmed *trimmed, const lofx_view *view);

/* Writes four vertices for each of its quads. */
void lofx_trimmed_write(const lofx_trimmed *trimmed, lofx_vertex *vertices, lofx_uv *uvs);

#endif
