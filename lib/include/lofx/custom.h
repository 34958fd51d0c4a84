/* Custom post-effects. Yours can be a warp (a distortion) or a colour function, which share a pass
   with their neighbours in the chain, or a separate pass. See docs/post-effects.md. */
#ifndef LOFX_CUSTOM_H
#define LOFX_CUSTOM_H

#include <lofx/chain.h>

/* A point on the screen. It is measured from the centre, in fractions of the viewport's height,
   with y down. */
typedef struct lofx_vec2 {
    float x, y; /* The distances right of the centre and below it. */
} lofx_vec2;

/* The eight floats of a custom effect, which you can change before any frame. GLSL receives them as
   `a` and `b`. a[0] is the strength, and starts at 1. At 0 the effect is idle, and your GLSL must
   leave its input unchanged. */
typedef struct lofx_custom_params {
    float a[4], b[4]; /* a[0] is the strength. The other seven mean whatever you like. */
} lofx_custom_params;

/* The frame so far, as a custom effect's `draw` receives it. The screen position (x, y), from (0,
   0) at the top left to (1, 1), has the texture coordinates origin + scale * (x, y). */
typedef struct lofx_post_frame {
    const lofx_texture *texture; /* A copy of the frame, or NULL unless `reads_picture` is set. */
    lofx_uv origin, scale; /* The texture coordinates of the top left, and the screen's extent. */
    int width, height;     /* The viewport's size, in pixels. */
    bool flipped;          /* Whether the camera draws the frame upside down. */
    void *user;            /* The `user` from lofx_custom_desc. */
} lofx_post_frame;

/* Describes a custom post-effect. Zero-initialise it, and set `warp`, `color_glsl` or `draw`. The
   strings are not copied. */
typedef struct lofx_custom_desc {
    const char *name; /* The name of its GLSL function, which is also used in messages. */

    /* Returns the position that the pixel at `p` is sampled from. */
    lofx_vec2 (*warp)(const lofx_custom_params *params, lofx_vec2 p);
    /* Optionally the same function in GLSL, for a vertex shader. It has the form `vec2 NAME(vec2 p,
       float channel, vec4 a, vec4 b)`, and need not use `channel`. */
    const char *warp_glsl;

    /* A function for a fragment shader: `vec3 NAME(vec3 color, vec2 p, vec4 a, vec4 b)`. */
    const char *color_glsl;

    /* Appends commands to the post stage. It is either a separate pass, or the fallback for
       `color_glsl`. */
    void (*draw)(const lofx_custom_params *params, const lofx_post_frame *frame,
                 lofx_draw_list *list);
    void *user;         /* Passed to `draw`, in lofx_post_frame. */
    bool reads_picture; /* Whether `draw` needs the frame as a texture. */

    /* Roughly how many vector instructions the GLSL takes; 0 means 20. The chain uses this to keep
       each shader within the limits of the weakest GPUs. */
    int instructions;
} lofx_custom_desc;

/* Appends a custom effect to a chain. Returns its floats for you to set, or NULL. To use the effect
   in scenes, make a lofx_kind that has `post` set and a parameter table for the floats, and call
   this from its `create`. That kind's `size` must not exceed the size of lofx_custom_params. */
LOFX_API lofx_custom_params *lofx_custom_add(lofx_chain *chain, const lofx_custom_desc *desc);

#endif
