/* A particle's place, size and colour, from its age and whatever the camera. */
#ifndef LOFX_PARTICLES_KERNELS_SHADE_H
#define LOFX_PARTICLES_KERNELS_SHADE_H

#include "particles/instance.h"
#include "particles/kernels/records.h"
#include "particles/kernels/stages.h"
#include "particles/own_colors.h"

WIDE_INLINE bool has_trail(const lofx_draw_item *item) {
    return item->emitter->desc->facing == LOFX_FACING_VELOCITY;
}

/* Fills `center` and `progress`, and fetches `next`. A tracer's progress begins on arrival. */
WIDE_SHARED void find_places(const lofx_draw_item *item, const lofx_block *block, int count,
                             const lofx_block *next, lofx_sprite_data *d) {
    const lofx_emitter *emitter = item->emitter;
    const lofx_drift *deferred = item->deferred;
    const w3 origin = w3_set(item->origin);
    WIDE_EACH (i, count) {
        prefetch_block(next, sizeof *next, i);
        store3(d->center, i, w3_add(current_position(deferred, block, i), origin));
        wf_store(d->progress + i,
                 wf_mul(wf_load(block->age + i), wf_load(block->inverse_life + i)));
    }
    if (emitter->is_tracer) {
        WIDE_EACH (i, count) {
            const wf stayed = wf_sub(wf_load(block->age + i), flight_time(emitter, block, i));
            const wf per_life = wf_reciprocal(lifetime(emitter, wi_load(block->seed + i)));
            wf_store(d->progress + i, wf_saturate(wf_mul(stayed, per_life)));
        }
    }
}

WIDE_SHARED void find_velocities(const lofx_draw_item *item, const lofx_block *block, int count,
                                 lofx_sprite_data *d) {
    const lofx_emitter *emitter = item->emitter;
    const bool has_speed_scale =
        emitter->has_speed_curve && !emitter->is_tracer && !item->has_true_velocities;
    LANES_ALIGNED lofx_lanes speed_scales;
    if (has_speed_scale) {
        fill_curve(&emitter->speed_scale, d->progress, block, count, 1, speed_scales);
    }
    WIDE_EACH (i, count) {
        particles p = load_particles(block, i);
        if (item->deferred) {
            apply_drift(item->deferred, &p);
        }
        store3(d->velocity, i,
               has_speed_scale ? w3_scale(p.velocity, wf_load(speed_scales + i)) : p.velocity);
    }
}

/* A trail never reaches back past the place of birth, and a tracer's tail catches up once the
   head has arrived. */
WIDE_SHARED void find_trails(const lofx_draw_item *item, const lofx_block *block, int count,
                             lofx_sprite_data *d) {
    const lofx_emitter *emitter = item->emitter;
    const lofx_emitter_desc *desc = emitter->desc;
    const wf longest =
        wf_set(emitter->is_tracer ? desc->tracer.length / desc->tracer.speed : desc->stretch);
    WIDE_EACH (i, count) {
        const wf age = wf_load(block->age + i);
        wf seconds = wf_min(age, longest);
        if (emitter->is_tracer) {
            seconds = wf_min(wf_min(age, flight_time(emitter, block, i)), longest);
            seconds = wf_mul(seconds, wf_complement(wf_load(d->progress + i)));
        }
        store3(d->trail, i, w3_scale(LOAD3(d->velocity, i), seconds));
    }
}

WIDE_INLINE void fill_colors(const lofx_draw_item *item, const lofx_block *block, int count,
                             bool random_keys, lofx_sprite_data *d) {
    const lofx_ramp *ramp = &item->emitter->color;
    const lofx_color tint = item->tint;
    const lofx_output out = d->out;
    WIDE_EACH (i, count) {
        if (out.vertices) {
            prefetch_slice(out.vertices, LOFX_BLOCK * (size_t)QUAD_BYTES, i);
        } else if (out.sprites) {
            prefetch_slice(out.sprites, LOFX_BLOCK * sizeof(lofx_sprite), i);
        }
        wf color[4];
        ramp_line(ramp, wf_load(d->progress + i), wi_load(block->seed + i), 4, random_keys, color);
        ramp_apply_factor(ramp, wi_load(block->seed + i), 4, color);
        wf_store(d->color[0] + i, wf_scale(color[0], tint.r));
        wf_store(d->color[1] + i, wf_scale(color[1], tint.g));
        wf_store(d->color[2] + i, wf_scale(color[2], tint.b));
        wf_store(d->color[3] + i, wf_scale(color[3], tint.a));
    }
}

WIDE_SHARED void recolor(const lofx_palette *palette, int count, lofx_lanes *colors) {
    WIDE_EACH (i, count) {
        const w3 c = LOAD3(colors, i);
        const wf lesser = wf_min(c.x, c.y);
        const wf greater = wf_max(c.x, c.y);
        const wf least = wf_min(lesser, c.z);
        const wf middle = wf_max(lesser, wf_min(greater, c.z));
        const w3 hue = w3_combine(palette->secondary, wf_sub(middle, least), palette->primary,
                                  wf_sub(wf_max(greater, c.z), middle));
        store3(colors, i,
               w3_add(w3_add_scaled(hue, w3_set(palette->white), least),
                      w3_mul(c, w3_set(palette->kept))));
    }
}

/* Multiplies sizes and colours by these ramps at `t`, and leaves the first one's values in `sizes`.
 */
WIDE_SHARED void multiply_by_ramps(const lofx_ramp *size, const lofx_ramp *tint, const float *t,
                                   const lofx_block *block, int count, float *sizes,
                                   lofx_sprite_data *d) {
    fill_curve(size, t, block, count, 1, sizes);
    WIDE_EACH (i, count) {
        wf color[4];
        ramp_line(tint, wf_load(t + i), wi_load(block->seed + i), 4, true, color);
        ramp_apply_factor(tint, wi_load(block->seed + i), 4, color);
        for (int c = 0; c < 4; c++) {
            wf_store(d->color[c] + i, wf_flush(wf_mul(wf_load(d->color[c] + i), color[c])));
        }
        wf_store(d->half_width + i,
                 wf_flush(wf_mul(wf_load(d->half_width + i), wf_load(sizes + i))));
    }
}

static inline void shade_along(const lofx_draw_item *item, const lofx_block *block, int count,
                               const float *along, lofx_sprite_data *d) {
    LANES_ALIGNED lofx_lanes widths;
    multiply_by_ramps(&item->emitter->strip_width, &item->emitter->strip_color, along, block, count,
                      widths, d);
    if (item->is_recolored) {
        recolor(&item->palette, count, d->color);
    }
}

WIDE_SHARED void shade_by_speed(const lofx_draw_item *item, const lofx_block *block, int count,
                                lofx_sprite_data *d) {
    const lofx_emitter *emitter = item->emitter;
    const lofx_range range = emitter->desc->by_speed.range;
    const float per_speed = 1 / f_max(range.max - range.min, 1e-6f);
    LANES_ALIGNED lofx_lanes t;
    WIDE_EACH (i, count) {
        const w3 velocity = w3_flush(LOAD3(d->velocity, i));
        const wf speed = wf_scale(wf_root(w3_dot(velocity, velocity)), 1 / item->instance->scale);
        wf_store(t + i, wf_saturate(wf_scale(wf_offset(speed, -f_flush(range.min)), per_speed)));
    }
    multiply_by_ramps(&emitter->size_by_speed, &emitter->color_by_speed, t, block, count,
                      d->by_speed, d);
}

WIDE_SHARED void shade(const lofx_draw_item *item, const lofx_block *block, int count,
                       lofx_sprite_data *d) {
    fill_curve(&item->emitter->size, d->progress, block, count, item->scale / 2, d->half_width);
    if (item->emitter->color.has_random_keys) {
        fill_colors(item, block, count, true, d);
    } else {
        fill_colors(item, block, count, false, d);
    }
    const bool goes_by_speed =
        item->emitter->has_size_by_speed || item->emitter->has_color_by_speed;
    if (has_trail(item) || goes_by_speed) {
        find_velocities(item, block, count, d);
    }
    if (goes_by_speed) {
        shade_by_speed(item, block, count, d);
    }
    if (item->emitter->has_own_colors) {
        lofx_apply_own_colors(item->emitter, block, count, d->color);
    }
    if (item->is_recolored) {
        recolor(&item->palette, count, d->color);
    }
    if (has_trail(item)) {
        find_trails(item, block, count, d);
    }
}

static inline void describe(const lofx_draw_item *item, const lofx_block *block, int count,
                            lofx_sprite_data *d) {
    d->out = (lofx_output){0};
    find_places(item, block, count, NULL, d);
    find_velocities(item, block, count, d);
    shade(item, block, count, d);
}

/* Premultiplied colour with no alpha adds light, so both kinds of sprite share one blend mode. */
WIDE_SHARED void pack_colors(const lofx_draw_item *item, const lofx_block *block, int count,
                             lofx_sprite_data *d) {
    const lofx_emitter *emitter = item->emitter;
    const bool premultiplied = item->premultiplied;
    const bool glows = premultiplied && emitter->has_glow;
    const float full = premultiplied && emitter->desc->blend == LOFX_PARTICLE_ADDITIVE ? 0 : 255;
    LANES_ALIGNED lofx_lanes glow;
    if (glows) {
        fill_curve(&emitter->glow, d->progress, block, count, 1, glow);
    }
    WIDE_EACH (i, count) {
        if (d->out.uvs) {
            prefetch_slice(d->out.uvs, LOFX_BLOCK * (size_t)QUAD_UV_BYTES, i);
        } else if (d->out.forms) {
            prefetch_slice(d->out.forms, LOFX_BLOCK * sizeof(lofx_sprite_form), i);
        }
        const wf alpha = wf_load(d->color[3] + i);
        const w3 color = premultiplied ? w3_scale(LOAD3(d->color, i), alpha) : LOAD3(d->color, i);
        const w3 bytes = w3_scale(color, wf_set(255));
        const wf cover = glows ? wf_mul(alpha, wf_complement(wf_load(glow + i))) : alpha;
        wi_store(d->packed_color + i,
                 wf_pack_bytes(bytes.x, bytes.y, bytes.z, wf_scale(cover, full)));
    }
}

#endif
