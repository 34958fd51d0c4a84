/* The short way to a plain sprite: one that has the emitter's one form, curves without random
   keys, and nothing that depends on depth. With so little left to do for each particle, it pays to
   fold the instance's scale and tint into the curves and widen them once for a whole emitter. */
#ifndef LOFX_PARTICLES_KERNELS_PLAIN_H
#define LOFX_PARTICLES_KERNELS_PLAIN_H

#include "particles/kernels/stages.h"

typedef struct wide_key {
    wf start, rate;
    wf rise[4]; /* from the key before, or for the first key from 0 */
} wide_key;

typedef struct plain_look {
    wide_key size[LOFX_MAX_KEYS], color[LOFX_MAX_KEYS];
    bool has_more; /* than two keys in each ramp, or a random factor */
    bool premultiplied;
    wf opacity; /* 0 when light is added */
} plain_look;

/* A ramp of one key is given a second that adds nothing, so that the usual two need no loop. */
WIDE_INLINE void widen_ramp(wide_key *keys, const lofx_ramp *ramp, int channels,
                            const float *scales) {
    for (int k = 0; k < i_max(ramp->key_count, 2); k++) {
        const lofx_ramp_key *key = &ramp->keys[i_min(k, ramp->key_count - 1)];
        keys[k].start = wf_set(key->start);
        keys[k].rate = wf_set(key->rate);
        WIDE_UNROLL
        for (int i = 0; i < channels; i++) {
            const float before = k ? ramp->keys[k - 1].value.low[i] : 0;
            keys[k].rise[i] = wf_set((key->value.low[i] - before) * scales[i]);
        }
    }
}

/* Colours come out ready to pack: from 0 to 255 once they are multiplied by alpha. */
WIDE_INLINE void widen_look(plain_look *plain, const lofx_look *look) {
    const lofx_emitter *emitter = look->emitter;
    const float radius = look->scale / 2 * f_max(emitter->desc->aspect, 1);
    const float full = look->premultiplied ? 1 : 255;
    const float tint[4] = {look->tint.r * full, look->tint.g * full, look->tint.b * full,
                           look->tint.a * 255};
    widen_ramp(plain->size, &emitter->size, 1, &radius);
    widen_ramp(plain->color, &emitter->color, 4, tint);
    plain->has_more = emitter->size.key_count > 2 || emitter->color.key_count > 2 ||
                      emitter->size.factor.stream || emitter->color.factor.stream;
    plain->premultiplied = look->premultiplied;
    plain->opacity =
        wf_set(look->premultiplied && emitter->desc->blend == LOFX_PARTICLE_ADDITIVE ? 0 : 1);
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

WIDE_INLINE plain_sprite shade_plainly(const plain_look *plain, const lofx_look *look,
                                       const lofx_block *block, int i) {
    const wf t = wf_mul(wf_load(block->age + i), wf_load(block->inverse_life + i));
    const wf *first = plain->color[0].rise;
    wf radius = plain->size[0].rise[0];
    wf color[4] = {first[0], first[1], first[2], first[3]};
    add_key(&plain->size[1], t, 1, &radius);
    add_key(&plain->color[1], t, 4, color);
    if (plain->has_more) {
        for (int k = 2; k < look->emitter->size.key_count; k++) {
            add_key(&plain->size[k], t, 1, &radius);
        }
        for (int k = 2; k < look->emitter->color.key_count; k++) {
            add_key(&plain->color[k], t, 4, color);
        }
        ramp_apply_factor(&look->emitter->size, wi_load(block->seed + i), 1, &radius);
        ramp_apply_factor(&look->emitter->color, wi_load(block->seed + i), 4, color);
    }
    w3 rgb = {color[0], color[1], color[2]};
    if (plain->premultiplied) {
        rgb = w3_scale(rgb, color[3]);
    }
    return (plain_sprite){current_position(look->owed, block, i), radius,
                          wf_pack_bytes(rgb.x, rgb.y, rgb.z, wf_mul(color[3], plain->opacity))};
}

#endif
