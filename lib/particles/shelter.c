#include "particles/shelter.h"

#include "particles/instance.h"

void lofx_shelter_apply(const lofx_draw_item *item, int count, lofx_sprite_data *d,
                        float *visible) {
    const lofx_vec3 up = item->roofs->up;
    lofx_vec3 points[LOFX_BLOCK] = {0};
    lofx_roof roofs[LOFX_BLOCK];
    for (int i = 0; i < count; i++) {
        points[i] = LANE(d->center, i);
    }
    lofx_roofs_find(item->roofs, points, count, !item->is_splash, roofs);
    for (int i = 0; i < count && !item->is_splash; i++) {
        visible[i] = roofs[i].rise > 0 ? 0 : visible[i];
    }
    /* A splash keeps the height that it had over the effect's own place. */
    for (int i = 0; i < count && item->is_splash; i++) {
        const float height = v3_dot(v3_sub(points[i], item->instance->pose.position), up);
        const bool stays = item->has_floor ? roofs[i].rise < -height : roofs[i].rise == -INFINITY;
        visible[i] = stays && !item->has_floor ? 0 : visible[i];
        set_lane(d->center, i, v3_add_scaled(points[i], up, stays ? 0 : roofs[i].rise + height));
        set_lane(d->normal, i, stays ? up : roofs[i].normal);
    }
}

void lofx_shelter_tilt(const lofx_draw_item *item, int count, const lofx_sprite_data *d,
                       lofx_lanes *right, lofx_lanes *up) {
    for (int i = 0; i < count; i++) {
        const lofx_vec3 normal = LANE(d->normal, i);
        if (!v3_equal(normal, item->roofs->up)) {
            const lofx_quat tilt = quat_between(item->roofs->up, normal);
            set_lane(right, i, quat_rotate(tilt, LANE(right, i)));
            set_lane(up, i, quat_rotate(tilt, LANE(up, i)));
        }
    }
}
