/* The box round a block's sprites, whichever way they face, and their greatest speed. */
#ifndef LOFX_PARTICLES_KERNELS_MEASURE_H
#define LOFX_PARTICLES_KERNELS_MEASURE_H

#include "particles/kernels/shade.h"

WIDE_INLINE w3 w3_min(w3 a, w3 b) {
    return (w3){wf_min(a.x, b.x), wf_min(a.y, b.y), wf_min(a.z, b.z)};
}
WIDE_INLINE w3 w3_max(w3 a, w3 b) {
    return (w3){wf_max(a.x, b.x), wf_max(a.y, b.y), wf_max(a.z, b.z)};
}

static inline void merge_lanes(w3 low, w3 high, wf speed_squared, lofx_extent *extent) {
    float lanes[7][LOFX_BLOCK];
    store3(lanes, 0, low);
    store3(lanes + 3, 0, high);
    wf_store(lanes[6], speed_squared);
    float fastest = 0;
    for (int i = 0; i < WIDE_LANES; i++) {
        extent->box.min = v3_min(extent->box.min, v3(lanes[0][i], lanes[1][i], lanes[2][i]));
        extent->box.max = v3_max(extent->box.max, v3(lanes[3][i], lanes[4][i], lanes[5][i]));
        fastest = f_max(fastest, lanes[6][i]);
    }
    extent->speed = f_max(extent->speed, sqrtf(fastest));
}

static inline void measure(const lofx_look *look, const lofx_block *block, int count,
                           lofx_extent *extent) {
    const lofx_emitter *emitter = look->emitter;
    const float rounding = 1.001f;
    const float corner =
        rounding * look->scale * sqrtf(1 + emitter->desc->aspect * emitter->desc->aspect) / 2;
    w3 low = w3_set(extent->box.min);
    w3 high = w3_set(extent->box.max);
    wf fastest = wf_set(0);
    for (int i = 0; i < count; i += WIDE_LANES) {
        const wi live = wf_less(wf_from_int(wi_count_from((uint32_t)i)), wf_set((float)count));
        const particles p = load_current(look, block, i);
        const wf progress = progress_of(emitter, &p);
        const w3 velocity = paced_velocity(emitter, &p, progress);
        wf radius = wf_scale(ramp_at(&emitter->size, progress, p.seed), corner);
        if (emitter->has_height) {
            radius = wf_add(radius, wf_scale(half_height(look, &p, progress), rounding));
        }
        w3 tail = p.position;
        if (emitter->desc->facing == LOFX_FACING_VELOCITY) {
            const w3 trail = trail_of(emitter, &p, progress);
            tail = w3_sub(tail, trail);
            radius = wf_add(radius, wf_scale(wf_root(w3_dot(trail, trail)), rounding - 1));
        }
        const w3 reach = {radius, radius, radius};
        low = w3_select(live, w3_min(w3_sub(w3_min(p.position, tail), reach), low), low);
        high = w3_select(live, w3_max(w3_add(w3_max(p.position, tail), reach), high), high);
        fastest = wf_max(wf_keep(live, w3_dot(velocity, velocity)), fastest);
    }
    merge_lanes(low, high, fastest, extent);
}

#endif
