/* Evaluates a ramp with no table look-up, which most instruction sets cannot vectorise: every
   lane walks every key, and keys that are still ahead of it get no weight. */
#ifndef LOFX_CORE_WIDE_RAMP_H
#define LOFX_CORE_WIDE_RAMP_H

#include "core/ramp.h"
#include "core/wide.h"

/* One channel of a key's value. */
WIDE_SHARED wf ramp_draw(const lofx_ramp_value *value, wi seed, int channel) {
    wf drawn = wf_set(value->low[channel]);
    if (value->stream) {
        drawn = wf_add(drawn, wf_scale(wf_random(seed, value->stream), value->span[channel]));
    }
    if (value->stream && value->ceiling > 0) {
        const float most = value->variance[channel];
        const wf stray = wf_random_in((lofx_range){-most, most}, seed,
                                      random_stream(value->stream + (uint32_t)channel));
        drawn = wf_min(wf_max(wf_add(drawn, stray), wf_set(0)), wf_set(value->ceiling));
    }
    return drawn;
}

/* A factor never strays. */
WIDE_INLINE void ramp_apply_factor(const lofx_ramp *ramp, wi seed, int channels, wf *out) {
    const lofx_ramp_value *factor = &ramp->factor;
    if (factor->stream) {
        const wf random = wf_random(seed, factor->stream);
        WIDE_UNROLL
        for (int i = 0; i < channels; i++) {
            out[i] = wf_mul(out[i], wf_offset(wf_scale(random, factor->span[i]), factor->low[i]));
        }
    }
}

WIDE_INLINE wf ramp_weight(const lofx_ramp_key *key, wf t) {
    return wf_saturate(wf_scale(wf_sub(t, wf_set(key->start)), key->rate));
}

WIDE_INLINE wf ramp_key_value(const lofx_ramp_key *key, wi seed, int channel, bool may_be_random) {
    return may_be_random && key->value.stream ? ramp_draw(&key->value, seed, channel)
                                              : wf_set(key->value.low[channel]);
}

WIDE_INLINE void ramp_line(const lofx_ramp *ramp, wf t, wi seed, int channels, bool may_be_random,
                           wf *out) {
    WIDE_UNROLL
    for (int i = 0; i < channels; i++) {
        out[i] = ramp_key_value(ramp->keys, seed, i, may_be_random);
    }
    for (const lofx_ramp_key *key = ramp->keys + 1; key < ramp->keys + ramp->key_count; key++) {
        const wf weight = ramp_weight(key, t);
        WIDE_UNROLL
        for (int i = 0; i < channels; i++) {
            out[i] = wf_mix(out[i], ramp_key_value(key, seed, i, may_be_random), weight);
        }
    }
}

/* A curve's value for a `line` that is a part of `whole`. */
WIDE_INLINE wf ramp_finish(const lofx_ramp *ramp, wi seed, wf line, wf whole) {
    wf value = line;
    ramp_apply_factor(ramp, seed, 1, &value);
    if (ramp->has_from) {
        const lofx_ramp_value *from = &ramp->from;
        const wf start =
            wf_offset(wf_scale(wf_random(seed, from->stream), from->span[0]), from->low[0]);
        value = wf_add(value, wf_mul(start, wf_sub(whole, line)));
    }
    return value;
}

WIDE_SHARED wf ramp_at(const lofx_ramp *ramp, wf t, wi seed) {
    wf line;
    ramp_line(ramp, t, seed, 1, true, &line);
    return ramp_finish(ramp, seed, line, wf_set(1));
}

/* The integral from 0 to t. Each key's rise adds a triangle while it lasts, and then a strip. */
WIDE_INLINE wf ramp_area(const lofx_ramp *ramp, wf t, wi seed) {
    wf previous = ramp_key_value(ramp->keys, seed, 0, true);
    wf area = wf_mul(previous, t);
    for (int k = 1; k < ramp->key_count; k++) {
        const lofx_ramp_key *key = &ramp->keys[k];
        const wf weight = ramp_weight(key, t);
        const wf held = wf_sub(wf_offset(t, -key->start), wf_scale(weight, 0.5f / key->rate));
        const wf next = ramp_key_value(key, seed, 0, true);
        area = wf_mul_add(wf_sub(next, previous), wf_mul(weight, held), area);
        previous = next;
    }
    return ramp_finish(ramp, seed, area, t);
}

#endif
