/* Keeps each sprite's texture coordinates back from its seams: see seams.h. */
#ifndef LOFX_PARTICLES_KERNELS_INSET_H
#define LOFX_PARTICLES_KERNELS_INSET_H

#include "particles/kernels/orient.h"

/* The texels that a pixel spans, which choose the mipmap. A slanting sprite has more. */
WIDE_INLINE wf minification(const lofx_look *look, const lofx_details *d, const oriented *o,
                            int i) {
    const lofx_view *view = look->view;
    const lofx_point texels = look->emitter->seams.texels;
    const w3 ray = w3_sub(LOAD3(d->center, i), w3_set(view->eye));
    const wf depth = wf_max(w3_dot(ray, w3_set(view->forward)), wf_set(1e-9f));
    const w3 sight =
        view->orthographic ? w3_set(view->forward) : w3_scale(ray, wf_reciprocal(depth));
    const w3 a = w3_scale(LOAD3(o->right, i), wf_set(2 / texels.x));
    const w3 b = w3_scale(LOAD3(o->up, i), wf_set(2 / texels.y));
    const wf area = wf_mul(wf_abs(w3_dot(w3_cross(a, b), sight)), wf_load(o->radius + i));
    const wf span = wf_offset(wf_scale(depth, view->span_per_depth), view->span_at_eye);
    const wf longest = wf_root(wf_max(w3_dot(a, a), w3_dot(b, b)));
    return wf_min(wf_mul(wf_scale(wf_mul(span, longest), look->coarseness / view->height),
                         wf_reciprocal(wf_max(area, wf_set(1e-15f)))),
                  wf_set(1e6f));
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
    WIDE_EACH (i, count) {
        const wf wanted = wf_scale(minification(look, d, o, i), seams.per_pixel);
        const wf needed = wf_mul(wanted, wf_reciprocal(wf_offset(wf_scale(wanted, relief), 1)));
        const wf inset = wf_max(needed, wf_set(seams.least));
        pull_in(edges[EDGE_LEFT] + i, edges[EDGE_RIGHT] + i, wf_scale(inset, 1 / seams.texels.x));
        pull_in(edges[EDGE_TOP] + i, edges[EDGE_BOTTOM] + i, wf_scale(inset, 1 / seams.texels.y));
    }
}

#endif
