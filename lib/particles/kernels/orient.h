/* Which way a sprite faces, and which frame it shows. */
#ifndef LOFX_PARTICLES_KERNELS_ORIENT_H
#define LOFX_PARTICLES_KERNELS_ORIENT_H

#include "particles/kernels/script.h"
#include "particles/kernels/settle.h"
#include "particles/kernels/view.h"
#include "particles/snap.h"
#include "particles/surface.h"

/* A sprite's corners are center + radius (+-right +-up). Neither axis is longer than 1. */
typedef struct oriented {
    LANES_ALIGNED lofx_lanes right[3];
    lofx_lanes up[3], radius;
} oriented;

WIDE_INLINE wf turn_of(const lofx_emitter *emitter, wf t, wi seed) {
    const wf degrees = ramp_at(&emitter->turn, t, seed);
    return emitter->desc->course.aligned ? wf_add(degrees, heading_at(emitter, t, seed)) : degrees;
}

/* In degrees. The angle is the integral of the spin curve, so it needs no state. */
WIDE_SHARED void find_angles(const lofx_emitter *emitter, const lofx_block *block, int count,
                             float *angles) {
    const bool steady = emitter->spin.key_count == 1;
    if (steady) {
        fill_curve(&emitter->spin, block->age, block, count, 1, angles);
    }
    WIDE_EACH (i, count) {
        particles p = load_particles(block, i);
        p.age = turning_age(emitter, &p);
        const wf spun =
            steady ? wf_mul(wf_load(angles + i), p.age)
                   : wf_mul(ramp_area(&emitter->spin, wf_mul(p.age, p.inverse_life), p.seed),
                            wf_reciprocal(p.inverse_life));
        wf_store(angles + i,
                 wf_add(emitter->can_settle && !emitter->tumbles
                            ? unless_settled(p.inverse_life, spun)
                            : spun,
                        seed_random_in(emitter->desc->rotation, p.seed, RANDOM_ROTATION)));
    }
    if (emitter->has_turn) {
        WIDE_EACH (i, count) {
            const particles p = load_particles(block, i);
            const wf turned = turn_of(emitter, wf_mul(p.age, p.inverse_life), p.seed);
            wf_store(angles + i, wf_add(wf_load(angles + i), turned));
        }
    }
}

static inline void rotate(const lofx_draw_item *item, const lofx_block *block, int count,
                          oriented *o) {
    const lofx_vec3 right = item->right;
    const lofx_vec3 up = item->up;
    LANES_ALIGNED lofx_lanes turns;
    LANES_ALIGNED lofx_lanes circle[2];
    find_angles(item->emitter, block, count, turns);
    if (item->emitter->snaps && item->emitter->desc->facing == LOFX_FACING_FLAT) {
        lofx_snap_angles(item->emitter, count, turns);
    }
    WIDE_EACH (i, count) {
        wf_store(turns + i, wf_scale(wf_load(turns + i), 1.0f / 360));
    }
    fill_circle(turns, count, circle);
    WIDE_EACH (i, count) {
        const wf cosine = wf_load(circle[0] + i);
        const wf sine = wf_load(circle[1] + i);
        store3(o->right, i, w3_combine(right, cosine, up, sine));
        store3(o->up, i, w3_combine(up, cosine, v3_scale(right, -1), sine));
    }
}

/* Sets `right` across `up` as the eye sees it, pointing to the screen's right when `up` points up.
   The nudge decides it when there is no length to go by. */
WIDE_SHARED void face_eye(const lofx_draw_item *item, lofx_lanes *sights, int count, oriented *o) {
    const lofx_view *view = item->view;
    const float handedness = v3_dot(v3_cross(view->up, view->right), view->forward) > 0 ? 1 : -1;
    const w3 nudge = w3_set(v3_scale(view->right, 1e-10f));
    WIDE_EACH (i, count) {
        const w3 across = w3_cross(LOAD3(o->up, i), LOAD3(sights, i));
        store3(o->right, i, w3_add(w3_scale(across, wf_set(handedness * item->handedness)), nudge));
    }
    make_unit(o->right, count);
}

static inline void find_half_heights(const lofx_draw_item *item, const lofx_block *block, int count,
                                     const lofx_sprite_data *d, float *halves) {
    if (item->emitter->has_height) {
        fill_curve(&item->emitter->height, d->progress, block, count, item->scale / 2, halves);
        if (item->emitter->has_size_by_speed) {
            WIDE_EACH (i, count) {
                wf_store(halves + i,
                         wf_flush(wf_mul(wf_load(halves + i), wf_load(d->by_speed + i))));
            }
        }
        return;
    }
    WIDE_EACH (i, count) {
        wf_store(halves + i, wf_scale(wf_load(d->half_width + i), item->emitter->desc->aspect));
    }
}

/* The trail is added to a sprite that faces the eye, so one seen head-on is a dot, not a sliver. */
static inline void along_velocity(const lofx_draw_item *item, const lofx_block *block, int count,
                                  lofx_sprite_data *d, oriented *o) {
    const w3 nudge = w3_set(v3_scale(item->view->up, 1e-6f * item->scale));
    LANES_ALIGNED lofx_lanes sights[3];
    LANES_ALIGNED lofx_lanes halves;
    find_directions_to_eye(item->view, count, d, sights);
    make_unit(sights, count);
    WIDE_EACH (i, count) {
        store3(o->up, i, w3_add(w3_across(LOAD3(d->velocity, i), LOAD3(sights, i)), nudge));
    }
    make_unit(o->up, count);
    face_eye(item, sights, count, o);
    find_half_heights(item, block, count, d, halves);
    WIDE_EACH (i, count) {
        const wf half_width = wf_load(d->half_width + i);
        const w3 half_trail = w3_scale(LOAD3(d->trail, i), wf_set(0.5f));
        const w3 up = w3_add_scaled(half_trail, LOAD3(o->up, i), wf_load(halves + i));
        const wf least = wf_max(wf_mul(half_width, half_width), wf_set(1e-24f)); /* no denormal */
        const wf square = wf_max(w3_dot(up, up), least);
        const wf inverse = wf_inverse_root(square);
        store3(d->center, i, w3_sub(LOAD3(d->center, i), half_trail));
        store3(o->right, i, w3_scale(LOAD3(o->right, i), wf_mul(half_width, inverse)));
        store3(o->up, i, w3_scale(up, inverse));
        wf_store(o->radius + i, wf_mul(square, inverse));
    }
}

static inline void fit_height(const lofx_draw_item *item, const lofx_block *block, int count,
                              const lofx_sprite_data *d, oriented *o) {
    LANES_ALIGNED lofx_lanes halves;
    find_half_heights(item, block, count, d, halves);
    WIDE_EACH (i, count) {
        const wf half_width = wf_load(d->half_width + i);
        const wf radius = wf_max(wf_max(wf_load(halves + i), half_width), wf_set(1e-12f));
        const wf inverse = wf_reciprocal(radius);
        store3(o->right, i, w3_scale(LOAD3(o->right, i), wf_mul(half_width, inverse)));
        store3(o->up, i, w3_scale(LOAD3(o->up, i), wf_mul(wf_load(halves + i), inverse)));
        wf_store(o->radius + i, radius);
    }
}

static inline void fit_aspect(float aspect, int count, const lofx_sprite_data *d, oriented *o) {
    lofx_lanes *shorter = aspect > 1 ? o->right : o->up;
    const wf fraction = wf_set(aspect > 1 ? 1 / aspect : aspect);
    WIDE_EACH (i, count) {
        wf_store(o->radius + i, wf_scale(wf_load(d->half_width + i), f_max(aspect, 1)));
        if (aspect != 1) {
            store3(shorter, i, w3_scale(LOAD3(shorter, i), fraction));
        }
    }
}

static inline void orient(const lofx_draw_item *item, const lofx_block *block, int count,
                          lofx_sprite_data *d, oriented *o) {
    const lofx_emitter *emitter = item->emitter;
    if (has_trail(item)) {
        along_velocity(item, block, count, d, o);
        return;
    }
    if (emitter->desc->facing == LOFX_FACING_AXIS) {
        LANES_ALIGNED lofx_lanes sights[3];
        find_directions_to_eye(item->view, count, d, sights);
        fill3(o->up, count, item->up);
        if (item->normals_in) {
            lofx_surface_turn_axes(item, block, count, NULL, o->up);
        }
        face_eye(item, sights, count, o);
    } else if (emitter->has_rotation) {
        rotate(item, block, count, o);
    } else {
        fill3(o->right, count, item->right);
        fill3(o->up, count, item->up);
    }
    if (item->normals_in && emitter->desc->facing == LOFX_FACING_FLAT) {
        lofx_surface_turn_axes(item, block, count, o->right, o->up);
    }
    if (emitter->is_weather && item->is_splash && emitter->desc->facing == LOFX_FACING_FLAT) {
        lofx_shelter_tilt(item, count, d, o->right, o->up);
    }
    if (emitter->has_height) {
        fit_height(item, block, count, d, o);
    } else {
        fit_aspect(emitter->desc->aspect, count, d, o);
    }
}

static inline void find_frames(const lofx_emitter *emitter, const lofx_block *block, int count,
                               const lofx_sprite_data *d, float *out) {
    const lofx_flipbook_mode mode = emitter->desc->flipbook.mode;
    const float frames = (float)emitter->reel.count;
    const float loops_a_second = emitter->reel.fps / frames;
    WIDE_EACH (i, count) {
        wf fraction = mode == LOFX_FLIPBOOK_LIFE
                          ? wf_load(d->progress + i)
                          : seed_random(wi_load(block->seed + i), RANDOM_FRAME);
        if (mode == LOFX_FLIPBOOK_LOOP) {
            fraction = wf_add(fraction, wf_scale(wf_load(block->age + i), loops_a_second));
            fraction = wf_sub(fraction, wf_floor(fraction));
        }
        const wf frame = wf_min(wf_floor(wf_scale(fraction, frames)), wf_set(frames - 1));
        wf_store(out + i, wf_offset(frame, (float)emitter->reel.first));
    }
}

enum { EDGE_LEFT, EDGE_TOP, EDGE_RIGHT, EDGE_BOTTOM, EDGES };

/* Each sprite's part of the texture. */
WIDE_SHARED void find_regions(const lofx_emitter *emitter, const lofx_block *block, int count,
                              const lofx_sprite_data *d, lofx_lanes edges[EDGES]) {
    const lofx_reel *reel = &emitter->reel;
    const lofx_rect region = reel->region;
    const bool has_frames = emitter->has_frames;
    const float columns = (float)reel->columns;
    const float width = region.width / columns;
    const float height = region.height / (float)reel->rows;
    LANES_ALIGNED lofx_lanes frames;
    if (has_frames) {
        find_frames(emitter, block, count, d, frames);
    }
    WIDE_EACH (i, count) {
        wf left = wf_set(region.x);
        wf top = wf_set(region.y);
        if (has_frames) {
            const wf frame = wf_load(frames + i);
            const wf row = wf_floor(wf_scale(wf_offset(frame, 0.5f), 1 / columns));
            left =
                wf_saturate(wf_add(left, wf_scale(wf_sub(frame, wf_scale(row, columns)), width)));
            top = wf_saturate(wf_add(top, wf_scale(row, height)));
        }
        wf_store(edges[EDGE_LEFT] + i, left);
        wf_store(edges[EDGE_TOP] + i, top);
        wf_store(edges[EDGE_RIGHT] + i, wf_min(wf_offset(left, width), wf_set(1)));
        wf_store(edges[EDGE_BOTTOM] + i, wf_min(wf_offset(top, height), wf_set(1)));
    }
}

#endif
