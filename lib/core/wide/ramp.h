/* Evaluates a ramp with no table look-up, which most instruction sets cannot vectorise: every
   lane walks every key, and keys that are still ahead of it get no weight. */
#ifndef LOFX_CORE_WIDE_RAMP_H
#define LOFX_CORE_WIDE_RAMP_H

#include "core/ramp.h"
#include "core/wide.h"

WIDE_INLINE void ramp_draw(const lofx_ramp_value *value, wi seed, int channels, wf *out) {
    for (int i = 0; i < channels; i++) {
        out[i] = wf_set(value->low[i]);
    }
    if (value->stream) {
        const wf random = wf_random(seed, value->stream);
        for (int i = 0; i < channels; i++) {
            out[i] = wf_add(out[i], wf_scale(random, value->span[i]));
        }
    }
}

WIDE_INLINE void ramp_apply_factor(const lofx_ramp *ramp, wi seed, int channels, wf *out) {
    if (ramp->factor.stream) {
        wf factor[4];
        ramp_draw(&ramp->factor, seed, channels, factor);
        for (int i = 0; i < channels; i++) {
            out[i] = wf_mul(out[i], factor[i]);
        }
    }
}

WIDE_INLINE wf ramp_weight(const lofx_ramp_key *key, wf t) {
    return wf_saturate(wf_scale(wf_sub(t, wf_set(key->start)), key->rate));
}

WIDE_INLINE void ramp_channels(const lofx_ramp *ramp, wf t, wi seed, int channels, wf *out) {
    ramp_draw(&ramp->keys[0].value, seed, channels, out);
    for (int k = 1; k < ramp->key_count; k++) {
        const wf weight = ramp_weight(&ramp->keys[k], t);
        wf next[4];
        ramp_draw(&ramp->keys[k].value, seed, channels, next);
        for (int i = 0; i < channels; i++) {
            out[i] = wf_mix(out[i], next[i], weight);
        }
    }
    ramp_apply_factor(ramp, seed, channels, out);
}

WIDE_INLINE wf ramp_at(const lofx_ramp *ramp, wf t, wi seed) {
    wf value;
    ramp_channels(ramp, t, seed, 1, &value);
    return value;
}

/* The integral from 0 to t. Each key's rise adds a triangle while it lasts, and then a strip. */
WIDE_INLINE wf ramp_area(const lofx_ramp *ramp, wf t, wi seed) {
    wf previous;
    ramp_draw(&ramp->keys[0].value, seed, 1, &previous);
    wf area = wf_mul(previous, t);
    for (int k = 1; k < ramp->key_count; k++) {
        const lofx_ramp_key *key = &ramp->keys[k];
        const wf weight = ramp_weight(key, t);
        const wf held = wf_sub(wf_offset(t, -key->start), wf_scale(weight, 0.5f / key->rate));
        wf next;
        ramp_draw(&key->value, seed, 1, &next);
        area = wf_mul_add(wf_sub(next, previous), wf_mul(weight, held), area);
        previous = next;
    }
    ramp_apply_factor(ramp, seed, 1, &area);
    return area;
}

#endif
