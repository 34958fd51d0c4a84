/* Evaluates a ramp with no table look-up, which most instruction sets cannot vectorise: every
   lane walks every key, and keys that are still ahead of it get no weight. */
#ifndef LOFX_CORE_WIDE_RAMP_H
#define LOFX_CORE_WIDE_RAMP_H

#include "core/ramp.h"
#include "core/wide.h"

static inline wf ramp_stray(const lofx_ramp_value *value, wi seed, int channel) {
    const float most = value->variance[channel];
    return wf_random_in((lofx_range){-most, most}, seed,
                        random_stream(value->stream + (uint32_t)channel));
}

/* What a curve's `from` adds, for that much of it. */
static inline wf ramp_from(const lofx_ramp *ramp, wi seed, wf share) {
    const lofx_ramp_value *from = &ramp->from;
    return wf_mul(wf_offset(wf_scale(wf_random(seed, from->stream), from->span[0]), from->low[0]),
                  share);
}

WIDE_INLINE void ramp_draw(const lofx_ramp_value *value, wi seed, int channels, wf *out) {
    for (int i = 0; i < channels; i++) {
        out[i] = wf_set(value->low[i]);
    }
    if (value->stream) {
        const wf random = wf_random(seed, value->stream);
        for (int i = 0; i < channels; i++) {
            out[i] = wf_add(out[i], wf_scale(random, value->span[i]));
        }
        for (int i = 0; value->ceiling > 0 && i < channels; i++) {
            const wf strayed = wf_add(out[i], ramp_stray(value, seed, i));
            out[i] = wf_min(wf_max(strayed, wf_set(0)), wf_set(value->ceiling));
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

WIDE_INLINE void ramp_line(const lofx_ramp *ramp, wf t, wi seed, int channels, wf *out) {
    ramp_draw(&ramp->keys[0].value, seed, channels, out);
    for (int k = 1; k < ramp->key_count; k++) {
        const wf weight = ramp_weight(&ramp->keys[k], t);
        wf next[4];
        ramp_draw(&ramp->keys[k].value, seed, channels, next);
        for (int i = 0; i < channels; i++) {
            out[i] = wf_mix(out[i], next[i], weight);
        }
    }
}

WIDE_INLINE void ramp_channels(const lofx_ramp *ramp, wf t, wi seed, int channels, wf *out) {
    ramp_line(ramp, t, seed, channels, out);
    ramp_apply_factor(ramp, seed, channels, out);
}

/* A curve's value for a `line` that is a part of `whole`. */
WIDE_INLINE wf ramp_finish(const lofx_ramp *ramp, wi seed, wf line, wf whole) {
    wf value = line;
    ramp_apply_factor(ramp, seed, 1, &value);
    return ramp->has_from ? wf_add(value, ramp_from(ramp, seed, wf_sub(whole, line))) : value;
}

WIDE_INLINE wf ramp_at(const lofx_ramp *ramp, wf t, wi seed) {
    wf line;
    ramp_line(ramp, t, seed, 1, &line);
    return ramp_finish(ramp, seed, line, wf_set(1));
}

/* Left to the compiler to inline, for curves that few effects have. */
static inline wf rare_ramp_at(const lofx_ramp *ramp, wf t, wi seed) {
    return ramp_at(ramp, t, seed);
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
    return ramp_finish(ramp, seed, area, t);
}

#endif
