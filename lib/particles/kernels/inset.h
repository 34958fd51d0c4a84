/* Keeps each sprite's texture coordinates back from its seams: see lofx_seams. */
#ifndef LOFX_PARTICLES_KERNELS_INSET_H
#define LOFX_PARTICLES_KERNELS_INSET_H

#include "particles/kernels/orient.h"

/* For a sprite that may slant, or have a height of its own: the length of one texel where they lie
   densest as the eye sees them. */
static inline void find_texel_lengths(const lofx_draw_item *item, int count,
                                      const lofx_sprite_data *d, const oriented *o,
                                      const float *depths, float *lengths) {
    const lofx_view *view = item->view;
    const lofx_point texels = item->emitter->seams.texels;
    WIDE_EACH (i, count) {
        const w3 ray = w3_sub(LOAD3(d->center, i), w3_set(view->eye));
        const w3 sight =
            view->orthographic
                ? w3_set(view->forward)
                : w3_scale(ray, wf_reciprocal(wf_max(wf_load(depths + i), wf_set(1e-9f))));
        const w3 a = w3_scale(LOAD3(o->right, i), wf_set(2 / texels.x));
        const w3 b = w3_scale(LOAD3(o->up, i), wf_set(2 / texels.y));
        const wf area = wf_mul(wf_abs(w3_dot(w3_cross(a, b), sight)), wf_load(o->radius + i));
        wf_store(lengths + i, wf_mul(area, wf_inverse_root(wf_max(w3_dot(a, a), w3_dot(b, b)))));
    }
}

WIDE_INLINE void pull_in(float *low, float *high, wf fraction) {
    const wf by =
        wf_mul(wf_sub(wf_load(high), wf_load(low)), wf_min(fraction, wf_set(LOFX_MOST_INSET)));
    wf_store(low, wf_add(wf_load(low), by));
    wf_store(high, wf_sub(wf_load(high), by));
}

/* The texels that a pixel spans choose the mipmap, and so how far to keep back. Keeping back
   magnifies what is left, which lessens the need. */
WIDE_SHARED void inset_regions(const lofx_draw_item *item, int count, lofx_sprite_data *d,
                               const oriented *o, lofx_lanes edges[EDGES]) {
    const lofx_seams seams = item->emitter->seams;
    const lofx_view *view = item->view;
    const float aspect = item->emitter->desc->aspect;
    const bool faces =
        item->emitter->model || (item->emitter->desc->facing == LOFX_FACING_CAMERA &&
                                 !item->emitter->has_height && !item->emitter->tumbles);
    LANES_ALIGNED lofx_lanes depths;
    LANES_ALIGNED lofx_lanes found;
    find_depths(view, d->center, count, depths);
    if (!faces) {
        find_texel_lengths(item, count, d, o, depths, found);
    }
    /* One that faces the camera has a fixed number of texels along its radius. */
    const float *lengths = faces ? o->radius : found;
    const float densest =
        f_max(seams.texels.x * f_max(aspect, 1), seams.texels.y * f_max(1 / aspect, 1));
    const float per_span =
        seams.per_pixel * item->coarseness / view->height * (faces ? densest / 2 : 1);
    const float at_eye = view->span_at_eye * per_span;
    const float per_depth = view->span_per_depth * per_span;
    const float relief = 2 / f_max(seams.texels.x, seams.texels.y);
    const lofx_point texel = {1 / seams.texels.x, 1 / seams.texels.y};
    WIDE_EACH (i, count) {
        const wf wanted =
            wf_max(wf_offset(wf_scale(wf_load(depths + i), per_depth), at_eye), wf_set(1e-20f));
        const wf needed = wf_divide(wanted, wf_add(wf_load(lengths + i), wf_scale(wanted, relief)));
        const wf inset = wf_max(needed, wf_set(seams.least));
        pull_in(edges[EDGE_LEFT] + i, edges[EDGE_RIGHT] + i, wf_scale(inset, texel.x));
        pull_in(edges[EDGE_TOP] + i, edges[EDGE_BOTTOM] + i, wf_scale(inset, texel.y));
    }
}

#endif
