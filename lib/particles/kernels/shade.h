/* A particle's size and colour: first from its age, then as the camera alters them. */
#ifndef LOFX_PARTICLES_KERNELS_SHADE_H
#define LOFX_PARTICLES_KERNELS_SHADE_H

#include "core/wide/light.h"
#include "particles/kernels/lanes.h"

typedef struct shaded {
    wf progress; /* through its lifetime, from 0 to 1 */
    w3 center;
    wf half_width;
    wf color[4]; /* with straight alpha */
    wf glow;
} shaded;

WIDE_INLINE wf progress_of(const lofx_emitter *emitter, const particles *p) {
    if (emitter->is_tracer) {
        const wf stayed = wf_sub(p->age, flight_time(emitter, p));
        return wf_saturate(wf_mul(stayed, wf_reciprocal(lifetime(emitter, p->seed))));
    }
    return wf_mul(p->age, p->inverse_life);
}

WIDE_INLINE shaded shade(const lofx_look *look, const particles *p) {
    const lofx_emitter *emitter = look->emitter;
    shaded s = {.progress = progress_of(emitter, p), .center = p->position};
    s.half_width = wf_scale(ramp_at(&emitter->size, s.progress, p->seed), look->scale / 2);
    ramp_channels(&emitter->color, s.progress, p->seed, 4, s.color);
    s.color[0] = wf_scale(s.color[0], look->tint.r);
    s.color[1] = wf_scale(s.color[1], look->tint.g);
    s.color[2] = wf_scale(s.color[2], look->tint.b);
    s.color[3] = wf_scale(s.color[3], look->tint.a);
    if (emitter->has_glow) {
        s.glow = rare_ramp_at(&emitter->glow, s.progress, p->seed);
    }
    return s;
}

/* Of an emitter that has a height curve. */
static inline wf half_height(const lofx_look *look, const particles *p, wf progress) {
    return wf_scale(rare_ramp_at(&look->emitter->height, progress, p->seed), look->scale / 2);
}

WIDE_INLINE w3 paced_velocity(const lofx_emitter *emitter, const particles *p, wf progress) {
    return emitter->has_pace && !emitter->is_tracer
               ? w3_scale(p->velocity, ramp_at(&emitter->pace, progress, p->seed))
               : p->velocity;
}

/* From a velocity sprite's tail to its head. It never reaches back past the place of birth, and a
   tracer's tail catches up once the head has arrived. */
WIDE_INLINE w3 trail_of(const lofx_emitter *emitter, const particles *p, wf progress) {
    const lofx_emitter_desc *desc = emitter->desc;
    wf seconds = wf_min(p->age, wf_set(desc->stretch));
    if (emitter->is_tracer) {
        seconds = wf_min(wf_min(p->age, flight_time(emitter, p)),
                         wf_set(desc->tracer.length / desc->tracer.speed));
        seconds = wf_mul(seconds, wf_complement(progress));
    }
    return w3_scale(paced_velocity(emitter, p, progress), seconds);
}

WIDE_INLINE wf depth_of(const lofx_view *view, w3 position) {
    return w3_dot(w3_sub(position, w3_set(view->eye)), w3_set(view->forward));
}

WIDE_INLINE wf fade_near_side(wf offset, float side) {
    const float margin = 0.1f;
    return side > 0 ? wf_saturate(wf_sub(wf_set(0.5f / margin),
                                         wf_scale(wf_abs(offset), 1 / (margin * side))))
                    : wf_set(1);
}

WIDE_INLINE wi is_between(wf a, float low, float high) {
    return wi_and(wf_less(wf_set(low), a), wf_less(a, wf_set(high)));
}

/* Nothing in a shelter, and fading toward the sides of the volume so that no wrap is seen. */
static inline wf weather_visibility(const lofx_look *look, w3 center) {
    const w3 offset = w3_sub(center, w3_set(look->weather_center));
    wf visible = wf_mul(wf_mul(fade_near_side(offset.x, look->weather.x),
                               fade_near_side(offset.y, look->weather.y)),
                        fade_near_side(offset.z, look->weather.z));
    for (int i = 0; i < look->shelter_count; i++) {
        const lofx_box *box = &look->shelters[i];
        const wi inside = wi_and(wi_and(is_between(center.x, box->min.x, box->max.x),
                                        is_between(center.y, box->min.y, box->max.y)),
                                 is_between(center.z, box->min.z, box->max.z));
        visible = wf_keep(wi_not(inside), visible);
    }
    return visible;
}

/* The side of a particle that shows is the one toward the eye. A lamp lights it from any side, as
   it does a flake or a wisp that light passes through. */
static inline w3 light_on(const lofx_look *look, w3 center) {
    const lofx_view *view = look->view;
    const lofx_lighting *lighting = look->lighting;
    const w3 normal = view->orthographic ? w3_set(v3_scale(view->forward, -1))
                                         : w3_unit(w3_sub(w3_set(view->eye), center));
    w3 light = ambient_light(&lighting->ambient, normal);
    for (int i = 0; i < lighting->spot_count; i++) {
        light = w3_add(light, spot_light(&lighting->spots[i], center));
    }
    return light;
}

WIDE_INLINE void apply_light(const lofx_look *look, shaded *s) {
    const w3 light = light_on(look, s->center);
    s->color[0] = wf_saturate(wf_mul(s->color[0], light.x));
    s->color[1] = wf_saturate(wf_mul(s->color[1], light.y));
    s->color[2] = wf_saturate(wf_mul(s->color[2], light.z));
}

/* Light that is added, or shade that is multiplied, has no fog colour to turn to: it just fades. */
WIDE_INLINE void apply_fog(const lofx_look *look, wf depth, shaded *s) {
    const lofx_fog *fog = &look->view->fog;
    const wf clear = wf_saturate(
        fog->mode == LOFX_FOG_LINEAR
            ? wf_scale(wf_sub(wf_set(fog->end), depth), 1 / f_max(fog->end - fog->start, 1e-6f))
            : wf_fade(wf_max(wf_scale(depth, fog->density), wf_set(0))));
    if (look->emitter->desc->blend == LOFX_PARTICLE_ALPHA) {
        s->color[0] = wf_mix(wf_set(f_clamp(fog->color.r, 0, 1)), s->color[0], clear);
        s->color[1] = wf_mix(wf_set(f_clamp(fog->color.g, 0, 1)), s->color[1], clear);
        s->color[2] = wf_mix(wf_set(f_clamp(fog->color.b, 0, 1)), s->color[2], clear);
    } else {
        s->color[3] = wf_mul(s->color[3], clear);
    }
}

/* The world height that the picture covers at a depth. */
WIDE_INLINE wf span_at(const lofx_view *view, wf depth) {
    return wf_offset(wf_scale(wf_max(depth, wf_set(0)), view->span_per_depth), view->span_at_eye);
}

/* A widened sprite is dimmed by the width that it gained, so that distance still thins it out. */
WIDE_INLINE void limit_width(const lofx_look *look, const particles *p, wf depth, shaded *s) {
    const lofx_emitter *emitter = look->emitter;
    const lofx_view *view = look->view;
    if (emitter->desc->facing == LOFX_FACING_VELOCITY) {
        const wf receding = w3_dot(trail_of(emitter, p, s->progress), w3_set(view->forward));
        depth = wf_sub(depth, wf_min(receding, wf_set(0))); /* that of the farther end */
    }
    const wf span = span_at(view, depth);
    if (emitter->desc->max_screen_size > 0) {
        s->half_width = wf_min(s->half_width, wf_scale(span, emitter->desc->max_screen_size / 2));
    }
    if (emitter->min_pixels > 0) {
        const wf least = wf_scale(span, emitter->min_pixels / 2 / view->height);
        const wf widened = wf_max(wf_max(s->half_width, least), wf_set(1e-12f));
        if (!emitter->is_tracer) {
            s->color[3] =
                wf_mul(s->color[3], wf_saturate(wf_mul(s->half_width, wf_reciprocal(widened))));
        }
        s->half_width = widened;
    }
}

WIDE_INLINE w3 drawn_position(const lofx_look *look, w3 position) {
    return look->emitter->is_weather ? wrap(position, look->weather_center, look->weather)
                                     : position;
}

WIDE_INLINE void apply_view(const lofx_look *look, const particles *p, shaded *s) {
    const lofx_emitter *emitter = look->emitter;
    if (!look->depends_on_depth) {
        return;
    }
    s->center = drawn_position(look, s->center);
    const wf depth = depth_of(look->view, s->center);
    wf visible = emitter->is_weather ? weather_visibility(look, s->center) : wf_set(1);
    if (emitter->desc->near_fade > 0 && !look->view->orthographic) {
        visible = wf_mul(visible,
                         wf_saturate(wf_offset(wf_scale(depth, 2 / emitter->desc->near_fade), -1)));
    }
    if (emitter->min_pixels > 0 || emitter->desc->max_screen_size > 0) {
        limit_width(look, p, depth, s);
    }
    if (look->lighting) {
        apply_light(look, s);
    }
    if (look->view->fog.mode != LOFX_FOG_NONE) {
        apply_fog(look, depth, s);
    }
    s->color[3] = wf_mul(s->color[3], visible);
    s->half_width = wf_keep(wf_less(wf_set(0), visible), s->half_width); /* saves the fill */
}

/* Premultiplied colour with no alpha adds light, so both kinds of sprite share one blend mode. */
WIDE_INLINE wi packed_color(const lofx_look *look, const shaded *s) {
    const wf alpha = s->color[3];
    if (!look->premultiplied) {
        return wf_pack_color(s->color[0], s->color[1], s->color[2], alpha);
    }
    const bool adds = look->emitter->desc->blend == LOFX_PARTICLE_ADDITIVE;
    const wf cover = look->emitter->has_glow ? wf_mul(alpha, wf_complement(s->glow)) : alpha;
    return wf_pack_color(wf_mul(s->color[0], alpha), wf_mul(s->color[1], alpha),
                         wf_mul(s->color[2], alpha), adds ? wf_set(0) : cover);
}

#endif
