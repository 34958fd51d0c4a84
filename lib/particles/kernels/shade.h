/* A particle's place, size and colour, from its age and whatever the camera. */
#ifndef LOFX_PARTICLES_KERNELS_SHADE_H
#define LOFX_PARTICLES_KERNELS_SHADE_H

#include "particles/kernels/records.h"
#include "particles/kernels/stages.h"

WIDE_INLINE bool has_trail(const lofx_look *look) {
    return look->emitter->desc->facing == LOFX_FACING_VELOCITY;
}

/* Fills `center` and `progress`, and fetches `next`. A tracer's progress begins on arrival. */
WIDE_SHARED void find_places(const lofx_look *look, const lofx_block *block, int count,
                             const lofx_block *next, lofx_details *d) {
    const lofx_emitter *emitter = look->emitter;
    const lofx_drift *owed = look->owed;
    const w3 origin = w3_set(look->origin);
    WIDE_EACH (i, count) {
        prefetch_block(next, sizeof *next, i);
        store3(d->center, i, w3_add(current_position(owed, block, i), origin));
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

WIDE_SHARED void find_velocities(const lofx_look *look, const lofx_block *block, int count,
                                 lofx_details *d) {
    const lofx_emitter *emitter = look->emitter;
    const bool paced = emitter->has_pace && !emitter->is_tracer;
    LANES_ALIGNED lofx_lanes paces;
    if (paced) {
        fill_curve(&emitter->pace, d->progress, block, count, 1, paces);
    }
    WIDE_EACH (i, count) {
        particles p = load_particles(block, i);
        if (look->owed) {
            apply_drift(look->owed, &p);
        }
        store3(d->velocity, i, paced ? w3_scale(p.velocity, wf_load(paces + i)) : p.velocity);
    }
}

/* A trail never reaches back past the place of birth, and a tracer's tail catches up once the
   head has arrived. */
WIDE_SHARED void find_trails(const lofx_look *look, const lofx_block *block, int count,
                             lofx_details *d) {
    const lofx_emitter *emitter = look->emitter;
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

WIDE_INLINE void fill_colors(const lofx_look *look, const lofx_block *block, int count,
                             bool random_keys, lofx_details *d) {
    const lofx_ramp *ramp = &look->emitter->color;
    const lofx_color tint = look->tint;
    const lofx_output out = d->out;
    WIDE_EACH (i, count) {
        if (out.vertices) {
            prefetch_share(out.vertices, LOFX_BLOCK * (size_t)QUAD_BYTES, i);
        } else if (out.sprites) {
            prefetch_share(out.sprites, LOFX_BLOCK * sizeof(lofx_sprite), i);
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

WIDE_SHARED void shade(const lofx_look *look, const lofx_block *block, int count, lofx_details *d) {
    fill_curve(&look->emitter->size, d->progress, block, count, look->scale / 2, d->half_width);
    if (look->emitter->color.has_random_keys) {
        fill_colors(look, block, count, true, d);
    } else {
        fill_colors(look, block, count, false, d);
    }
    if (has_trail(look)) {
        find_velocities(look, block, count, d);
        find_trails(look, block, count, d);
    }
}

static inline void describe(const lofx_look *look, const lofx_block *block, int count,
                            lofx_details *d) {
    d->out = (lofx_output){0};
    find_places(look, block, count, NULL, d);
    find_velocities(look, block, count, d);
    shade(look, block, count, d);
}

/* Premultiplied colour with no alpha adds light, so both kinds of sprite share one blend mode. */
static inline void pack_colors(const lofx_look *look, const lofx_block *block, int count,
                               lofx_details *d) {
    const lofx_emitter *emitter = look->emitter;
    const bool premultiplied = look->premultiplied;
    const bool glows = premultiplied && emitter->has_glow;
    const float full = premultiplied && emitter->desc->blend == LOFX_PARTICLE_ADDITIVE ? 0 : 255;
    LANES_ALIGNED lofx_lanes glow;
    if (glows) {
        fill_curve(&emitter->glow, d->progress, block, count, 1, glow);
    }
    WIDE_EACH (i, count) {
        if (d->out.uvs) {
            prefetch_share(d->out.uvs, LOFX_BLOCK * (size_t)QUAD_UV_BYTES, i);
        } else if (d->out.forms) {
            prefetch_share(d->out.forms, LOFX_BLOCK * sizeof(lofx_sprite_form), i);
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
