/* Meshes, sprites that tumble, and pivots. */
#ifndef LOFX_PARTICLES_KERNELS_POSED_H
#define LOFX_PARTICLES_KERNELS_POSED_H

#include "particles/face_light.h"
#include "particles/kernels/orient.h"
#include "particles/pose.h"

static inline void apply_pivot(lofx_vec3 pivot, int count, lofx_sprite_data *d, const oriented *o) {
    WIDE_EACH (i, count) {
        const w3 right = w3_scale(LOAD3(o->right, i), wf_set(f_flush(2 * pivot.x)));
        const w3 offset = w3_add_scaled(right, LOAD3(o->up, i), wf_set(f_flush(2 * pivot.y)));
        store3(d->center, i, w3_sub_scaled(LOAD3(d->center, i), offset, wf_load(o->radius + i)));
    }
}

/* In place of orient(). Light and fog come last here, because they need to know the normal. A
   mesh takes them later still, at its vertices. */
WIDE_SHARED void pose(const lofx_draw_item *item, const lofx_block *block, int count,
                      lofx_sprite_data *d, oriented *o) {
    const lofx_emitter *emitter = item->emitter;
    LANES_ALIGNED lofx_lanes ages;
    LANES_ALIGNED lofx_lanes angles;
    LANES_ALIGNED lofx_lanes numbers;
    fill3(o->right, count, item->right); /* for the spare lanes */
    fill3(o->up, count, item->up);
    WIDE_EACH (i, count) {
        const particles p = load_particles(block, i);
        wf_store(ages + i, turning_age(emitter, &p));
        wf_store(o->radius + i, wf_set(0));
    }
    find_angles(emitter, block, count, angles);
    find_half_heights(item, block, count, d, numbers);
    lofx_pose_particles(item, block, count, d,
                        &(lofx_posing){ages, angles, numbers, o->right, o->up, o->radius});
    if (!emitter->model) {
        lofx_light_sprites(item, count, d, o->right, o->up);
        if (item->view->fog.mode != LOFX_FOG_NONE) {
            find_depths(item->view, d->center, count, numbers);
            apply_fog(item, numbers, count, d);
        }
    }
    pack_colors(item, block, count, d);
}

#endif
