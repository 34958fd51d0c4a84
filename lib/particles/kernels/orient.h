/* Which way a sprite faces, and which frame it shows. */
#ifndef LOFX_PARTICLES_KERNELS_ORIENT_H
#define LOFX_PARTICLES_KERNELS_ORIENT_H

#include "particles/kernels/script.h"
#include "particles/kernels/shade.h"

/* Its corners are center + radius (+-right +-up). Neither axis is longer than 1. */
typedef struct oriented {
    w3 center, right, up;
    wf radius;
} oriented;

static inline wf turn_of(const lofx_emitter *emitter, const particles *p) {
    const wf t = wf_mul(p->age, p->inverse_life);
    const wf degrees = rare_ramp_at(&emitter->turn, t, p->seed);
    return emitter->desc->course.aligned ? wf_add(degrees, heading_at(emitter, t, p->seed))
                                         : degrees;
}

/* In turns. The angle is the integral of the spin curve, so it needs no state. */
WIDE_INLINE wf angle_of(const lofx_emitter *emitter, const particles *p) {
    const lofx_emitter_desc *desc = emitter->desc;
    wf degrees = draw_in(desc->rotation, p->seed, RANDOM_ROTATION);
    if (emitter->spin.key_count > 1) {
        const wf area = ramp_area(&emitter->spin, wf_mul(p->age, p->inverse_life), p->seed);
        degrees = wf_mul_add(area, wf_reciprocal(p->inverse_life), degrees);
    } else {
        degrees = wf_mul_add(ramp_at(&emitter->spin, p->age, p->seed), p->age, degrees);
    }
    return wf_scale(emitter->has_turn ? wf_add(degrees, turn_of(emitter, p)) : degrees, 1.0f / 360);
}

WIDE_INLINE w3 toward_eye(const lofx_view *view, w3 position) {
    return view->orthographic ? w3_set(v3_scale(view->forward, -1))
                              : w3_sub(w3_set(view->eye), position);
}

/* Across `along` as the eye sees it, pointing to the screen's right when `along` points up. The
   nudge decides it when there is no length to go by. */
WIDE_INLINE w3 sideways(const lofx_view *view, w3 along, w3 sight) {
    const float handedness = v3_dot(v3_cross(view->up, view->right), view->forward) > 0 ? 1 : -1;
    const w3 across = w3_scale(w3_cross(along, sight), wf_set(handedness));
    return w3_unit(w3_add_scaled(across, w3_set(view->right), wf_set(1e-10f)));
}

/* The trail is added to a sprite that faces the eye, so one seen head-on is a dot, not a sliver. */
WIDE_INLINE oriented along_velocity(const lofx_look *look, const particles *p, const shaded *s) {
    const lofx_view *view = look->view;
    const w3 half_trail = w3_scale(trail_of(look->emitter, p, s->progress), wf_set(0.5f));
    const w3 sight = w3_unit(toward_eye(view, s->center));
    const w3 velocity = paced_velocity(look->emitter, p, s->progress);
    const w3 ahead =
        w3_unit(w3_add_scaled(w3_across(velocity, sight), w3_set(view->up), wf_set(1e-6f)));
    const w3 up = w3_add_scaled(half_trail, ahead,
                                look->emitter->has_height
                                    ? half_height(look, p, s->progress)
                                    : wf_scale(s->half_width, look->emitter->desc->aspect));
    const wf square = wf_max(w3_dot(up, up), wf_mul(s->half_width, s->half_width));
    const wf inverse = wf_inverse_root(square);
    return (oriented){.center = w3_sub(s->center, half_trail),
                      .right =
                          w3_scale(sideways(view, ahead, sight), wf_mul(s->half_width, inverse)),
                      .up = w3_scale(up, inverse),
                      .radius = wf_mul(square, inverse)};
}

WIDE_INLINE oriented orient(const lofx_look *look, const particles *p, const shaded *s) {
    const lofx_emitter *emitter = look->emitter;
    const lofx_emitter_desc *desc = emitter->desc;
    if (desc->facing == LOFX_FACING_VELOCITY) {
        return along_velocity(look, p, s);
    }
    oriented o = {s->center, w3_set(look->right), w3_set(look->up), s->half_width};
    if (desc->facing == LOFX_FACING_AXIS) {
        o.right = sideways(look->view, o.up, toward_eye(look->view, s->center));
    } else if (emitter->has_rotation) {
        const wf turns = angle_of(emitter, p);
        const wf sine = wf_sin_turns(turns);
        const wf cosine = wf_cos_turns(turns);
        o.right = w3_combine(look->right, cosine, look->up, sine);
        o.up = w3_combine(look->up, cosine, v3_scale(look->right, -1), sine);
    }
    if (emitter->has_height) {
        const wf half = half_height(look, p, s->progress);
        o.radius = wf_max(wf_max(half, s->half_width), wf_set(1e-12f));
        const wf inverse = wf_reciprocal(o.radius);
        o.right = w3_scale(o.right, wf_mul(s->half_width, inverse));
        o.up = w3_scale(o.up, wf_mul(half, inverse));
    } else if (desc->aspect > 1) {
        o.radius = wf_scale(o.radius, desc->aspect);
        o.right = w3_scale(o.right, wf_set(1 / desc->aspect));
    } else if (desc->aspect < 1) {
        o.up = w3_scale(o.up, wf_set(desc->aspect));
    }
    return o;
}

WIDE_INLINE wf frame_of(const lofx_flipbook *flipbook, const particles *p, wf progress) {
    const float frames = (float)(flipbook->columns * flipbook->rows);
    wf share = flipbook->mode == LOFX_FLIPBOOK_LIFE ? progress : draw(p->seed, RANDOM_FRAME);
    if (flipbook->mode == LOFX_FLIPBOOK_LOOP) {
        share = wf_add(share, wf_scale(p->age, flipbook->fps / frames));
        share = wf_sub(share, wf_floor(share));
    }
    return wf_min(wf_floor(wf_scale(share, frames)), wf_set(frames - 1));
}

typedef struct wide_region {
    wf left, top, right, bottom;
} wide_region;

WIDE_INLINE wide_region region_of(const lofx_emitter *emitter, const particles *p, wf progress) {
    const lofx_flipbook *flipbook = &emitter->desc->flipbook;
    const lofx_rect *region = &emitter->desc->region;
    const float columns = (float)flipbook->columns;
    const float width = region->width / columns;
    const float height = region->height / (float)flipbook->rows;
    wf left = wf_set(region->x);
    wf top = wf_set(region->y);
    if (emitter->has_frames) {
        const wf frame = frame_of(flipbook, p, progress);
        const wf row = wf_floor(wf_scale(wf_offset(frame, 0.5f), 1 / columns));
        left = wf_saturate(wf_add(left, wf_scale(wf_sub(frame, wf_scale(row, columns)), width)));
        top = wf_saturate(wf_add(top, wf_scale(row, height)));
    }
    return (wide_region){left, top, wf_min(wf_offset(left, width), wf_set(1)),
                         wf_min(wf_offset(top, height), wf_set(1))};
}

#endif
