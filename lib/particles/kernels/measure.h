/* The box round an emitter's sprites, whichever way they face, and their greatest speed. */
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
    lofx_lanes lanes[7];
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

/* How far each sprite reaches from its centre, or from its trail. */
static inline void find_reaches(const lofx_draw_item *item, const lofx_block *block, int count,
                                const lofx_sprite_data *d, float *reaches) {
    const lofx_emitter *emitter = item->emitter;
    const float rounding = 1.001f;
    const float scale = item->scale * emitter->most_by_speed;
    const float corner =
        rounding * scale * sqrtf(1 + emitter->desc->aspect * emitter->desc->aspect) / 2;
    fill_curve(&emitter->size, d->progress, block, count, corner, reaches);
    if (emitter->has_height) {
        LANES_ALIGNED lofx_lanes halves;
        fill_curve(&emitter->height, d->progress, block, count, scale / 2, halves);
        WIDE_EACH (i, count) {
            wf_store(reaches + i,
                     wf_add(wf_load(reaches + i), wf_scale(wf_load(halves + i), rounding)));
        }
    }
    if (emitter->reach_factor > 1) {
        WIDE_EACH (i, count) {
            wf_store(reaches + i, wf_scale(wf_load(reaches + i), emitter->reach_factor));
        }
    }
    if (has_trail(item)) {
        const float factor = rounding * emitter->reach_factor;
        const float turned = emitter->desc->snap.angle > 0 ? factor / 2 : 0; /* off its trail */
        const float beyond = f_max(factor - 1, turned);
        WIDE_EACH (i, count) {
            const wf length = wf_root(w3_dot(LOAD3(d->trail, i), LOAD3(d->trail, i)));
            wf_store(reaches + i, wf_add(wf_load(reaches + i), wf_scale(length, beyond)));
        }
    }
}

static inline void measure(const lofx_draw_item *item, lofx_reader *reader, lofx_extent *extent) {
    w3 low = w3_set(extent->box.min);
    w3 high = w3_set(extent->box.max);
    wf fastest = wf_set(0);
    while (reader_advance(reader)) {
        const int count = reader->count;
        lofx_sprite_data d;
        LANES_ALIGNED lofx_lanes reaches;
        find_places(item, reader->block, count, reader->next, &d);
        find_velocities(item, reader->block, count, &d);
        if (has_trail(item)) {
            find_trails(item, reader->block, count, &d);
        }
        find_reaches(item, reader->block, count, &d, reaches);
        WIDE_EACH (i, count) {
            const wi live = wf_less(wf_from_int(wi_count_from((uint32_t)i)), wf_set((float)count));
            const w3 head = LOAD3(d.center, i);
            const w3 tail = has_trail(item) ? w3_sub(head, LOAD3(d.trail, i)) : head;
            const w3 reach = {wf_load(reaches + i), wf_load(reaches + i), wf_load(reaches + i)};
            low = w3_select(live, w3_min(w3_sub(w3_min(head, tail), reach), low), low);
            high = w3_select(live, w3_max(w3_add(w3_max(head, tail), reach), high), high);
            fastest =
                wf_max(wf_keep(live, w3_dot(LOAD3(d.velocity, i), LOAD3(d.velocity, i))), fastest);
        }
    }
    merge_lanes(low, high, fastest, extent);
}

#endif
