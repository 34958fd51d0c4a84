/* The fast path for a plain sprite: one that has the emitter's one form, curves without random
   keys, and nothing that depends on depth. With so little left to do for each particle, it pays to
   fold the instance's scale and tint into the curves and widen them once for a whole emitter. */
#ifndef LOFX_PARTICLES_KERNELS_PLAIN_H
#define LOFX_PARTICLES_KERNELS_PLAIN_H

#include "particles/kernels/fetch.h"
#include "particles/kernels/lanes.h"
#include "particles/kernels/records.h"

typedef struct wide_key {
    wf start, rate;
    wf rise[4]; /* from the key before, or for the first key from 0 */
} wide_key;

typedef struct plain_constants {
    wide_key size[LOFX_MAX_KEYS], color[LOFX_MAX_KEYS];
    wf opacity;         /* 0 when light is added */
    w3 rising, falling; /* to the top right and bottom right corners, for a radius of 1 */
    w3 fallen;          /* with `reach`, the deferred drift */
    wf reach;
    w3 origin;
    bool has_more; /* than two keys in each ramp, or a random factor */
    bool premultiplied, is_deferred, has_origin;
} plain_constants;

/* A ramp of one key is given a second that adds nothing, so that the usual two need no loop. */
WIDE_INLINE void widen_ramp(wide_key *keys, const lofx_ramp *ramp, int channels,
                            const float *scales) {
    const float *before = ramp->keys[0].value.low;
    WIDE_UNROLL
    for (int i = 0; i < channels; i++) {
        keys[0].rise[i] = wf_set(before[i] * scales[i]);
    }
    const lofx_ramp_key *key = ramp->keys + (ramp->key_count > 1);
    do {
        keys++;
        keys->start = wf_set(key->start);
        keys->rate = wf_set(key->rate);
        WIDE_UNROLL
        for (int i = 0; i < channels; i++) {
            keys->rise[i] = wf_set((key->value.low[i] - before[i]) * scales[i]);
        }
        before = key->value.low;
    } while (++key < ramp->keys + ramp->key_count);
}

WIDE_INLINE void widen_form(plain_constants *plain, const lofx_draw_item *item) {
    const float aspect = item->emitter->desc->aspect;
    const w3 right = w3_scale(w3_set(item->right), wf_set(f_min(1 / aspect, 1)));
    const w3 up = w3_scale(w3_set(item->up), wf_set(f_min(aspect, 1)));
    plain->rising = w3_add(right, up);
    plain->falling = w3_sub(right, up);
}

/* Colours come out ready to pack: from 0 to 255 once they are multiplied by alpha. */
WIDE_INLINE void widen_item(plain_constants *plain, const lofx_draw_item *item) {
    const lofx_emitter *emitter = item->emitter;
    const float radius = item->scale / 2 * f_max(emitter->desc->aspect, 1);
    const float full = item->premultiplied ? 1 : 255;
    const float tint[4] = {item->tint.r * full, item->tint.g * full, item->tint.b * full,
                           item->tint.a * 255};
    widen_ramp(plain->size, &emitter->size, 1, &radius);
    widen_ramp(plain->color, &emitter->color, 4, tint);
    plain->has_more = emitter->size.key_count > 2 || emitter->color.key_count > 2 ||
                      emitter->size.factor.stream || emitter->color.factor.stream;
    widen_form(plain, item);
    plain->is_deferred = item->deferred != NULL;
    if (item->deferred) {
        plain->fallen = w3_set(item->deferred->fallen);
        plain->reach = wf_set(item->deferred->reach);
    }
    plain->has_origin = !v3_is_zero(item->origin);
    if (plain->has_origin) {
        plain->origin = w3_set(item->origin);
    }
    plain->premultiplied = item->premultiplied;
    plain->opacity =
        wf_set(item->premultiplied && emitter->desc->blend == LOFX_PARTICLE_ADDITIVE ? 0 : 1);
}

WIDE_INLINE void add_key(const wide_key *key, wf t, int channels, wf *out) {
    const wf weight = wf_saturate(wf_mul(wf_sub(t, key->start), key->rate));
    WIDE_UNROLL
    for (int i = 0; i < channels; i++) {
        out[i] = wf_mul_add(weight, key->rise[i], out[i]);
    }
}

typedef struct plain_sprite {
    w3 center;
    wf radius;
    wi color;
} plain_sprite;

WIDE_INLINE plain_sprite shade_plainly(const plain_constants *plain, const lofx_draw_item *item,
                                       const lofx_block *block, int i) {
    const wf t = wf_mul(wf_load(block->age + i), wf_load(block->inverse_life + i));
    const wf *first = plain->color[0].rise;
    wf radius = plain->size[0].rise[0];
    wf color[4] = {first[0], first[1], first[2], first[3]};
    add_key(&plain->size[1], t, 1, &radius);
    add_key(&plain->color[1], t, 4, color);
    if (plain->has_more) {
        for (int k = 2; k < item->emitter->size.key_count; k++) {
            add_key(&plain->size[k], t, 1, &radius);
        }
        for (int k = 2; k < item->emitter->color.key_count; k++) {
            add_key(&plain->color[k], t, 4, color);
        }
        ramp_apply_factor(&item->emitter->size, wi_load(block->seed + i), 1, &radius);
        ramp_apply_factor(&item->emitter->color, wi_load(block->seed + i), 4, color);
    }
    w3 rgb = {color[0], color[1], color[2]};
    if (plain->premultiplied) {
        rgb = w3_scale(rgb, color[3]);
    }
    w3 center = LOAD3(block->position, i);
    if (plain->is_deferred) {
        center =
            w3_add(center, w3_add_scaled(plain->fallen, LOAD3(block->velocity, i), plain->reach));
    }
    if (plain->has_origin) {
        center = w3_add(center, plain->origin);
    }
    return (plain_sprite){center, wf_keep(wf_less(wf_set(0.5f), color[3]), radius),
                          wf_pack_bytes(rgb.x, rgb.y, rgb.z, wf_mul(color[3], plain->opacity))};
}

WIDE_INLINE void store_plainly(const plain_constants *plain, plain_sprite s, lofx_vertex *quads) {
    store_corners(quads, s.center, w3_scale(plain->rising, s.radius),
                  w3_scale(plain->falling, s.radius), s.color);
}

/* Fewer than 16 MB of vertices may well be in a cache still when the renderer reads them. */
WIDE_INLINE bool should_stream(const lofx_vertex *quads, int count) {
    return CAN_STREAM && quads && (uintptr_t)quads % LOFX_CACHE_LINE == 0 &&
           count >= (16 << 20) / QUAD_BYTES;
}

/* Out of line, or the compiler would copy all of `plain` once more, to keep it in registers. */
WIDE_SHARED void write_widened(const plain_constants *plain, const lofx_draw_item *item,
                               lofx_reader *reader, lofx_vertex *quads, lofx_sprite *sprites) {
    const bool streams = should_stream(quads, reader->left);
    for (size_t first = 0; reader_advance(reader); first += (size_t)reader->count) {
        const lofx_block *block = reader->block;
        const lofx_block *next = reader->next;
        const int count = reader->count;
        WIDE_EACH (i, count) {
            const size_t at = first + (size_t)i;
            prefetch_block(next, offsetof(lofx_block, seed), i);
            const plain_sprite s = shade_plainly(plain, item, block, i);
            if (streams) {
                LANES_ALIGNED lofx_vertex made[4 * WIDE_LANES];
                store_plainly(plain, s, made);
                stream_lines(quads + at * 4, made, sizeof made);
            } else if (quads) {
                prefetch_output(quads + first * 4, QUAD_BYTES, i);
                store_plainly(plain, s, quads + at * 4);
            } else {
                prefetch_output(sprites + first, sizeof *sprites, i);
                store_records(sprites + at, wf_bits(s.center.x), wf_bits(s.center.y),
                              wf_bits(s.center.z), wf_bits(s.radius), s.color);
            }
        }
    }
    if (streams) {
        finish_streaming();
    }
}

static inline void write_plainly(const lofx_draw_item *item, lofx_reader *reader,
                                 const lofx_output *out) {
    plain_constants plain;
    widen_item(&plain, item);
    write_widened(&plain, item, reader, out->vertices, out->sprites);
}

#endif
