/* How many particles are near enough to be large. */
#ifndef LOFX_PARTICLES_KERNELS_NEAR_H
#define LOFX_PARTICLES_KERNELS_NEAR_H

#include "particles/kernels/view.h"

static inline int count_within(const lofx_draw_item *item, const lofx_block *block, int count,
                               lofx_range depths) {
    lofx_sprite_data d;
    LANES_ALIGNED lofx_lanes found;
    find_places(item, block, count, block, &d);
    if (item->emitter->is_weather) {
        wrap(d.center, count, item->weather_center, item->weather);
    }
    find_depths(item->view, d.center, count, found);
    uint64_t lanes = 0;
    WIDE_EACH (i, count) {
        lanes |= lane_bits(is_between(found + i, depths.min, depths.max), i);
    }
    return count_lanes(lanes & first_lanes(count));
}

#endif
