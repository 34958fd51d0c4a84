/* A game's own post-effect: a warp or a colour function, which shares a pass with its neighbours in
   the chain, or a whole pass. */
#ifndef LOFX_CUSTOM_H
#define LOFX_CUSTOM_H

#include <lofx/chain.h>

/* In picture heights from the centre, with y down. */
typedef struct lofx_vec2 {
    float x, y;
} lofx_vec2;

/* The numbers that the game may change before any frame. GLSL gets them as `a` and `b`. a[0] is a
   strength, which starts at 1: at 0 the effect is idle, and its GLSL must change nothing. */
typedef struct lofx_custom_params {
    float a[4], b[4];
} lofx_custom_params;

/* The picture so far. Its point (x, y), from (0, 0) at the top left to (1, 1), has the texture
   coordinates origin + scale (x, y). */
typedef struct lofx_post_frame {
    const lofx_texture *texture; /* NULL unless `reads_picture` */
    lofx_uv origin, scale;
    int width, height; /* of the viewport */
    bool flipped;      /* the camera has turned the picture upside down */
    void *user;
} lofx_post_frame;

/* Start from zero. Give `warp`, `color_glsl` or `draw`. The strings are not copied. */
typedef struct lofx_custom_desc {
    const char *name; /* of its GLSL function, and for messages */

    /* Where the pixel at p comes from. The optional GLSL is the same, for a vertex shader:
       vec2 NAME(vec2 p, float channel, vec4 a, vec4 b), which need not use `channel`. */
    lofx_vec2 (*warp)(const lofx_custom_params *params, lofx_vec2 p);
    const char *warp_glsl;

    /* vec3 NAME(vec3 color, vec2 p, vec4 a, vec4 b), for a fragment shader. */
    const char *color_glsl;

    /* Appends commands to the post stage: a whole pass, or the fallback of `color_glsl`. */
    void (*draw)(const lofx_custom_params *params, const lofx_post_frame *frame,
                 lofx_draw_list *list);
    void *user;
    bool reads_picture; /* whether `draw` needs the picture as a texture */

    /* About how many vector instructions its GLSL takes; 0 means 20. A chain puts no more in one
       shader than the weakest GPUs can run. */
    int instructions;
} lofx_custom_desc;

/* Appends the effect, and gives its numbers, or NULL. To make it a kind, set `post`, describe the
   numbers in a table, and call this from `create`. The kind's `size` is theirs at most. */
LOFX_API lofx_custom_params *lofx_custom_add(lofx_chain *chain, const lofx_custom_desc *desc);

#endif
