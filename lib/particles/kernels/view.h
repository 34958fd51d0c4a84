/* How the camera alters a particle: weather, fading, limits on its width, light and fog. */
#ifndef LOFX_PARTICLES_KERNELS_VIEW_H
#define LOFX_PARTICLES_KERNELS_VIEW_H

#include "core/wide/light.h"
#include "particles/kernels/shade.h"
#include "particles/shelter.h"

WIDE_SHARED void find_depths(const lofx_view *view, lofx_lanes *centers, int count, float *depths) {
    const w3 eye = w3_set(view->eye);
    const w3 forward = w3_set(view->forward);
    WIDE_EACH (i, count) {
        wf_store(depths + i, w3_dot(w3_sub(LOAD3(centers, i), eye), forward));
    }
}

/* Fades toward the two sides of the volume along one axis, so that no wrap is seen. */
WIDE_SHARED void fade_near_sides(const float *places, int count, float center, float side,
                                 float *visible) {
    const float margin = 0.1f;
    if (side > 0) {
        WIDE_EACH (i, count) {
            const wf offset = wf_abs(wf_sub(wf_load(places + i), wf_set(center)));
            const wf inside = wf_sub(wf_set(0.5f / margin), wf_scale(offset, 1 / (margin * side)));
            wf_store(visible + i, wf_mul(wf_load(visible + i), wf_saturate(inside)));
        }
    }
}

WIDE_INLINE wi is_between(const float *places, float low, float high) {
    return wi_and(wf_less(wf_set(low), wf_load(places)), wf_less(wf_load(places), wf_set(high)));
}

static inline void fade_weather(const lofx_draw_item *item, int count, const lofx_sprite_data *d,
                                float *visible) {
    fade_near_sides(d->center[0], count, item->weather_center.x, item->weather_fade.x, visible);
    fade_near_sides(d->center[1], count, item->weather_center.y, item->weather_fade.y, visible);
    fade_near_sides(d->center[2], count, item->weather_center.z, item->weather_fade.z, visible);
    for (int shelter = 0; shelter < item->shelter_count; shelter++) {
        const lofx_box box = item->shelters[shelter];
        WIDE_EACH (i, count) {
            const wi inside = wi_and(wi_and(is_between(d->center[0] + i, box.min.x, box.max.x),
                                            is_between(d->center[1] + i, box.min.y, box.max.y)),
                                     is_between(d->center[2] + i, box.min.z, box.max.z));
            wf_store(visible + i, wf_keep(wi_not(inside), wf_load(visible + i)));
        }
    }
}

static inline void fade_near_eye(float distance, const float *depths, int count, float *visible) {
    WIDE_EACH (i, count) {
        const wf beyond = wf_offset(wf_scale(wf_load(depths + i), 2 / distance), -1);
        wf_store(visible + i, wf_mul(wf_load(visible + i), wf_saturate(beyond)));
    }
}

/* From each particle to the eye. */
WIDE_SHARED void find_directions_to_eye(const lofx_view *view, int count, const lofx_sprite_data *d,
                                        lofx_lanes *sights) {
    if (view->orthographic) {
        fill3(sights, count, v3_scale(view->forward, -1));
        return;
    }
    WIDE_EACH (i, count) {
        store3(sights, i, w3_sub(w3_set(view->eye), LOAD3(d->center, i)));
    }
}

/* The side of a particle that shows is the one toward the eye. A lamp lights it from any side, as
   it does a flake or a wisp that light passes through. */
static inline void apply_light(const lofx_draw_item *item, int count, lofx_sprite_data *d) {
    const lofx_lighting *lighting = item->lighting;
    LANES_ALIGNED lofx_lanes light[3];
    find_directions_to_eye(item->view, count, d, light);
    if (!item->view->orthographic) {
        make_unit(light, count);
    }
    WIDE_EACH (i, count) {
        store3(light, i, ambient_light(&lighting->ambient, LOAD3(light, i)));
    }
    for (int lamp = 0; lamp < lighting->spot_count; lamp++) {
        lofx_spot spot = lighting->spots[lamp];
        spot.color =
            v3_flush(v3_scale(spot.color, lofx_spot_brightness(&spot, lamp, lighting->seconds)));
        WIDE_EACH (i, count) {
            store3(light, i, w3_add(LOAD3(light, i), spot_light(&spot, LOAD3(d->center, i))));
        }
    }
    WIDE_EACH (i, count) {
        const w3 lit = w3_mul(LOAD3(d->color, i), LOAD3(light, i));
        store3(d->color, i, (w3){wf_saturate(lit.x), wf_saturate(lit.y), wf_saturate(lit.z)});
    }
}

/* Light that is added, or shade that is multiplied, has no fog colour to turn to: it just fades.
   A texture darkens the fog's colour too, so in thick fog a textured sprite also has to fade. */
WIDE_SHARED void apply_fog(const lofx_draw_item *item, const float *depths, int count,
                           lofx_sprite_data *d) {
    const lofx_fog fog = item->view->fog;
    const float per_depth = 1 / f_max(fog.end - fog.start, 1e-6f);
    const bool turns = item->emitter->desc->blend == LOFX_PARTICLE_ALPHA;
    const bool fades = !turns || item->emitter->desc->texture;
    const w3 color = w3_set(
        v3(f_clamp(fog.color.r, 0, 1), f_clamp(fog.color.g, 0, 1), f_clamp(fog.color.b, 0, 1)));
    WIDE_EACH (i, count) {
        const wf depth = wf_load(depths + i);
        const wf clear = wf_saturate(
            fog.mode == LOFX_FOG_LINEAR ? wf_scale(wf_sub(wf_set(fog.end), depth), per_depth)
                                        : wf_fade(wf_max(wf_scale(depth, fog.density), wf_set(0))));
        if (turns) {
            store3(d->color, i, w3_add_scaled(color, w3_sub(LOAD3(d->color, i), color), clear));
        }
        if (fades) {
            const wf left = turns ? wf_saturate(wf_add(clear, clear)) : clear;
            wf_store(d->color[3] + i, wf_mul(wf_load(d->color[3] + i), left));
        }
    }
}

/* The world height that the picture covers at a particle, or at the farther end of its trail. */
WIDE_INLINE wf span_at(const lofx_draw_item *item, wf depth, const lofx_sprite_data *d, int i) {
    const lofx_view *view = item->view;
    if (has_trail(item)) {
        depth = wf_sub(depth, wf_min(w3_dot(LOAD3(d->trail, i), w3_set(view->forward)), wf_set(0)));
    }
    return wf_offset(wf_scale(wf_max(depth, wf_set(0)), view->span_per_depth), view->span_at_eye);
}

/* A widened sprite is dimmed by the width that it gained, so that distance still thins it out.
   In a flat world nothing is distant, and a spark that is under a pixel wide should still show. */
static inline void limit_width(const lofx_draw_item *item, const float *depths, int count,
                               lofx_sprite_data *d) {
    const lofx_emitter *emitter = item->emitter;
    const float most = emitter->desc->max_screen_size / 2;
    const float least = emitter->min_pixels / 2 / item->view->height;
    WIDE_EACH (i, count) {
        const wf span = span_at(item, wf_load(depths + i), d, i);
        wf half_width = wf_load(d->half_width + i);
        if (emitter->desc->max_screen_size > 0) {
            half_width = wf_min(half_width, wf_scale(span, most));
        }
        if (emitter->min_pixels > 0) {
            const wf widened = wf_max(wf_max(half_width, wf_scale(span, least)), wf_set(1e-12f));
            if (!emitter->is_tracer) {
                const wf fraction = wf_saturate(wf_mul(half_width, wf_reciprocal(widened)));
                const wf kept = item->stays_bright ? wf_root(fraction) : fraction;
                wf_store(d->color[3] + i, wf_mul(wf_load(d->color[3] + i), kept));
            }
            half_width = widened;
        }
        wf_store(d->half_width + i, half_width);
    }
}

/* Each particle has a number of its own, and shrinks and fades away as the fraction that is shown
   falls past that. A ribbon, a beam or a swept trail has to stay whole, and narrows. A trail goes
   with its particle. Pixel art vanishes at once. */
static inline void thin_out(const lofx_draw_item *item, const lofx_block *block, int count,
                            lofx_sprite_data *d, float *visible) {
    const bool narrows = draws_strips(item->emitter->desc) && !is_trail(item->emitter->desc);
    const float rate = 2 / f_max(item->shown, 1e-9f);
    WIDE_EACH (i, count) {
        const wf own = wf_offset(seed_random(wi_load(block->seed + i), RANDOM_SHOWN), 1e-6f);
        wf left =
            narrows ? wf_set(item->shown) : wf_saturate(wf_sub(wf_set(3), wf_scale(own, rate)));
        left = item->emitter->is_pixel_art && !narrows ? wf_round(left) : left;
        wf_store(d->half_width + i, wf_mul(wf_load(d->half_width + i), wf_root(left)));
        wf_store(visible + i, wf_mul(wf_load(visible + i), left));
    }
}

/* It applies light and fog too, if it `shades`. */
WIDE_SHARED void apply_depth(const lofx_draw_item *item, const lofx_block *block, int count,
                             bool shades, lofx_sprite_data *d) {
    const lofx_emitter *emitter = item->emitter;
    LANES_ALIGNED lofx_lanes depths;
    LANES_ALIGNED lofx_lanes visible;
    WIDE_EACH (i, count) {
        wf_store(visible + i, wf_set(1));
    }
    if (emitter->is_weather) {
        wrap(d->center, count, item->weather_center, item->weather);
        if (item->roofs && level_exists(item->roofs->level)) {
            lofx_shelter_apply(item, count, d, visible);
        }
        fade_weather(item, count, d, visible);
    }
    find_depths(item->view, d->center, count, depths);
    if (item->near_fade > 0 && !item->view->orthographic) {
        fade_near_eye(item->near_fade, depths, count, visible);
    }
    if (emitter->min_pixels > 0 || emitter->desc->max_screen_size > 0) {
        limit_width(item, depths, count, d);
    }
    if (item->shown < 1) {
        thin_out(item, block, count, d, visible);
    }
    if (shades && item->lighting) {
        apply_light(item, count, d);
    }
    if (shades && item->view->fog.mode != LOFX_FOG_NONE) {
        apply_fog(item, depths, count, d);
    }
    WIDE_EACH (i, count) {
        const wi shows = wf_less(wf_set(0), wf_load(visible + i));
        wf_store(d->color[3] + i, wf_mul(wf_load(d->color[3] + i), wf_load(visible + i)));
        wf_store(d->half_width + i,
                 wf_keep(shows, wf_load(d->half_width + i))); /* saves the fill */
    }
}

WIDE_SHARED void apply_view(const lofx_draw_item *item, const lofx_block *block, int count,
                            lofx_sprite_data *d) {
    if (item->depends_on_depth) {
        apply_depth(item, block, count, true, d);
    }
    pack_colors(item, block, count, d);
}

/* What sort_key() gives for each depth. */
static inline void find_sort_keys(const lofx_draw_item *item, lofx_reader *reader, uint32_t *keys) {
    lofx_sprite_data d;
    for (; reader_advance(reader); keys += reader->count) {
        LANES_ALIGNED lofx_lanes depths;
        find_places(item, reader->block, reader->count, reader->next, &d);
        if (item->emitter->is_weather) {
            wrap(d.center, reader->count, item->weather_center, item->weather);
        }
        find_depths(item->view, d.center, reader->count, depths);
        WIDE_EACH (i, reader->count) {
            const wi bits = wf_bits(wf_load(depths + i));
            const wi if_positive = wi_sub(wi_shift_right(bits, 31), wi_set(1));
            wi_store(keys + i, wi_xor(bits, wi_shift_right(if_positive, 1)));
        }
    }
}

#endif
