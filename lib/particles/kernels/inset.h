/* Keeps each sprite's texture coordinates back from its seams: see seams.h. */
#ifndef LOFX_PARTICLES_KERNELS_INSET_H
#define LOFX_PARTICLES_KERNELS_INSET_H

#include "particles/kernels/orient.h"

/* A fraction, so that it can be divided once along with what follows. */
typedef struct ratio {
    wf above, below;
} ratio;

/* The texels that a pixel spans, which choose the mipmap, times the pixels of the picture's height.
   This is for a sprite that faces the camera and has its emitter's proportions. */
WIDE_INLINE ratio facing_minification(const lofx_look *look, const oriented *o, int i, wf span) {
    const lofx_point texels = look->emitter->seams.texels;
    const float aspect = look->emitter->desc->aspect;
    const float densest = f_max(texels.x * f_max(aspect, 1), texels.y * f_max(1 / aspect, 1));
    return (ratio){wf_scale(span, densest / 2), wf_load(o->radius + i)};
}

/* The same for any other. A slanting sprite has more. */
WIDE_INLINE ratio slanting_minification(const lofx_look *look, const oriented *o, int i, wf span,
                                        w3 ray, wf depth) {
    const lofx_view *view = look->view;
    const lofx_point texels = look->emitter->seams.texels;
    const w3 sight = view->orthographic ? w3_set(view->forward) : ray;
    const w3 a = w3_scale(LOAD3(o->right, i), wf_set(2 / texels.x));
    const w3 b = w3_scale(LOAD3(o->up, i), wf_set(2 / texels.y));
    const wf longest = wf_root(wf_max(w3_dot(a, a), w3_dot(b, b)));
    return (ratio){wf_mul(wf_mul(span, longest), view->orthographic ? wf_set(1) : depth),
                   wf_mul(wf_abs(w3_dot(w3_cross(a, b), sight)), wf_load(o->radius + i))};
}

WIDE_INLINE void pull_in(float *low, float *high, wf share) {
    const wf by =
        wf_mul(wf_sub(wf_load(high), wf_load(low)), wf_min(share, wf_set(LOFX_MOST_INSET)));
    wf_store(low, wf_add(wf_load(low), by));
    wf_store(high, wf_sub(wf_load(high), by));
}

/* Keeping back magnifies what is left, which lessens the need. */
WIDE_SHARED void inset_regions(const lofx_look *look, int count, const lofx_details *d,
                               const oriented *o, lofx_lanes edges[EDGES]) {
    const lofx_seams seams = look->emitter->seams;
    const float relief = 2 / f_max(seams.texels.x, seams.texels.y);
    const lofx_view *view = look->view;
    const bool faces =
        look->emitter->desc->facing == LOFX_FACING_CAMERA && !look->emitter->has_height;
    const float per_texel = seams.per_pixel * look->coarseness / view->height;
    WIDE_EACH (i, count) {
        const w3 ray = w3_sub(LOAD3(d->center, i), w3_set(view->eye));
        const wf depth = wf_max(w3_dot(ray, w3_set(view->forward)), wf_set(1e-6f));
        const wf span = wf_offset(wf_scale(depth, view->span_per_depth), view->span_at_eye);
        const ratio texels = faces ? facing_minification(look, o, i, span)
                                   : slanting_minification(look, o, i, span, ray, depth);
        const wf wanted = wf_scale(texels.above, per_texel);
        const wf needed = wf_divide(
            wanted, wf_max(wf_add(texels.below, wf_scale(wanted, relief)), wf_set(1e-30f)));
        const wf inset = wf_max(needed, wf_set(seams.least));
        pull_in(edges[EDGE_LEFT] + i, edges[EDGE_RIGHT] + i, wf_scale(inset, 1 / seams.texels.x));
        pull_in(edges[EDGE_TOP] + i, edges[EDGE_BOTTOM] + i, wf_scale(inset, 1 / seams.texels.y));
    }
}

#endif
