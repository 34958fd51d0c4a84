/* The short way to a plain sprite: one that has the emitter's one form, curves without random
   keys, and nothing that depends on depth. With so little left to do for each particle, it pays to
   fold the instance's scale and tint into the curves and widen them once for a whole block. */
#ifndef LOFX_PARTICLES_KERNELS_PLAIN_H
#define LOFX_PARTICLES_KERNELS_PLAIN_H

#include "particles/kernels/lanes.h"

typedef struct wide_key {
    wf start, rate;
    wf rise[4]; /* from the key before, or for the first key from 0 */
} wide_key;

typedef struct plain_look {
    wide_key size[LOFX_MAX_KEYS], color[LOFX_MAX_KEYS];
    int size_keys, color_keys;
    bool premultiplied;
    wf opacity; /* 0 when light is added */
} plain_look;

WIDE_INLINE void widen_ramp(wide_key *keys, const lofx_ramp *ramp, int channels,
                            const float *scales) {
    for (int k = 0; k < ramp->key_count; k++) {
        const lofx_ramp_key *key = &ramp->keys[k];
        keys[k].start = wf_set(key->start);
        keys[k].rate = wf_set(key->rate);
        for (int i = 0; i < channels; i++) {
            keys[k].rise[i] =
                wf_set((key->value.low[i] - (k ? key[-1].value.low[i] : 0)) * scales[i]);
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
    plain->size_keys = emitter->size.key_count;
    plain->color_keys = emitter->color.key_count;
    plain->premultiplied = look->premultiplied;
    plain->opacity =
        wf_set(look->premultiplied && emitter->desc->blend == LOFX_PARTICLE_ADDITIVE ? 0 : 1);
}

WIDE_INLINE void walk_keys(const wide_key *keys, int count, wf t, int channels, wf *out) {
    for (int i = 0; i < channels; i++) {
        out[i] = keys[0].rise[i];
    }
    for (const wide_key *key = keys + 1; key < keys + count; key++) {
        const wf weight = wf_saturate(wf_mul(wf_sub(t, key->start), key->rate));
        for (int i = 0; i < channels; i++) {
            out[i] = wf_mul_add(weight, key->rise[i], out[i]);
        }
    }
}

typedef struct plain_sprite {
    w3 center;
    wf radius;
    wi color;
} plain_sprite;

WIDE_INLINE plain_sprite shade_plainly(const plain_look *plain, const lofx_look *look,
                                       const lofx_block *block, int i) {
    const lofx_emitter *emitter = look->emitter;
    const wf t = wf_mul(wf_load(block->age + i), wf_load(block->inverse_life + i));
    wf radius;
    wf color[4];
    walk_keys(plain->size, plain->size_keys, t, 1, &radius);
    walk_keys(plain->color, plain->color_keys, t, 4, color);
    ramp_apply_factor(&emitter->size, wi_load(block->seed + i), 1, &radius);
    ramp_apply_factor(&emitter->color, wi_load(block->seed + i), 4, color);
    if (plain->premultiplied) {
        for (int channel = 0; channel < 3; channel++) {
            color[channel] = wf_mul(color[channel], color[3]);
        }
    }
    return (plain_sprite){
        load_current(look, block, i).position, radius,
        wf_pack_bytes(color[0], color[1], color[2], wf_mul(color[3], plain->opacity))};
}

#endif
