/* Functions of wide floats, written once for all instruction sets. */
#ifndef LOFX_CORE_WIDE_MATHS_H
#define LOFX_CORE_WIDE_MATHS_H

#include "core/random.h"

WIDE_INLINE wf wf_scale(wf a, float s) { return wf_mul(a, wf_set(s)); }
WIDE_INLINE wf wf_offset(wf a, float s) { return wf_add(a, wf_set(s)); }

/* a * b + c, rounded twice. */
WIDE_INLINE wf wf_mul_add(wf a, wf b, wf c) { return wf_add(wf_mul(a, b), c); }
WIDE_INLINE wf wf_mix(wf a, wf b, wf t) { return wf_mul_add(wf_sub(b, a), t, a); }
WIDE_INLINE wf wf_complement(wf a) { return wf_sub(wf_set(1), a); }

/* Clamps to 0..1. NaN gives 0. */
WIDE_INLINE wf wf_saturate(wf a) { return wf_min(wf_max(a, wf_set(0)), wf_set(1)); }

/* Rises from 0 to 1 as `t` does, and is level at both ends. */
WIDE_INLINE wf wf_ease(wf t) {
    t = wf_saturate(t);
    return wf_mul(wf_mul(t, t), wf_offset(wf_scale(t, -2), 3));
}

WIDE_INLINE wi wi_not(wi mask) { return wi_xor(mask, wi_set(UINT32_MAX)); }

/* `a` where the mask is set, and 0 elsewhere. */
WIDE_INLINE wf wf_keep(wi mask, wf a) { return wf_from_bits(wi_and(mask, wf_bits(a))); }
WIDE_INLINE wf wf_abs(wf a) { return wf_keep(wi_set(0x7fffffff), a); }

/* Zeroes what is too small to matter, long before it could become denormal. */
WIDE_INLINE wf wf_flush(wf a) { return wf_keep(wf_less(wf_set(1e-12f), wf_abs(a)), a); }

/* first, first + 1, first + 2... */
WIDE_INLINE wi wi_count_from(uint32_t first) {
    static const uint32_t lanes[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return wi_add(wi_set(first), wi_load(lanes));
}

/* Adding this leaves no room for a fraction, so it rounds any number within +-2^22. */
#define WIDE_ROUNDER 0x1.8p23f

WIDE_INLINE wf wf_round(wf a) { return wf_offset(wf_offset(a, WIDE_ROUNDER), -WIDE_ROUNDER); }

WIDE_INLINE wf wf_floor(wf a) {
    const wf nearest = wf_round(a);
    return wf_sub(nearest, wf_keep(wf_less(a, nearest), wf_set(1)));
}

/* The nearest integer is in the low 16 bits, in two's complement; ignore the rest. */
WIDE_INLINE wi wf_round_to_low_bits(wf a) { return wf_bits(wf_offset(a, WIDE_ROUNDER)); }

WIDE_INLINE wi wf_pack_shorts(wf low, wf high) {
    return wi_or(wi_and(wf_round_to_low_bits(low), wi_set(0xffff)),
                 wi_shift_left(wf_round_to_low_bits(high), 16));
}

/* Numbers from 0 to 255, as the bytes of a lofx_rgba8 on a little-endian processor. The shifts
   push out what rounding leaves in the high bits. */
WIDE_INLINE wi wf_pack_bytes(wf r, wf g, wf b, wf a) {
    const wi low = wi_or(wf_round_to_low_bits(r), wi_shift_left(wf_round_to_low_bits(g), 8));
    const wi high = wi_or(wi_shift_left(wf_round_to_low_bits(b), 16),
                          wi_shift_left(wf_round_to_low_bits(a), 24));
    return wi_or(wi_and(low, wi_set(0xffff)), high);
}

/* The same, for channels from 0 to 1. */
WIDE_INLINE wi wf_pack_color(wf r, wf g, wf b, wf a) {
    return wf_pack_bytes(wf_scale(r, 255), wf_scale(g, 255), wf_scale(b, 255), wf_scale(a, 255));
}

/* 1 / a, for a above 0. Negating the exponent gives a guess for Newton's method to refine. */
WIDE_INLINE wf wf_reciprocal(wf a) {
    wf x = wf_from_bits(wi_sub(wi_set(0x7ef311c7), wf_bits(a)));
    WIDE_UNROLL
    for (int i = 0; i < 3; i++) {
        x = wf_mul_add(x, wf_complement(wf_mul(a, x)), x);
    }
    return x;
}

/* 1 / sqrt(a), likewise. It stays finite at 0. */
WIDE_INLINE wf wf_inverse_root(wf a) {
    a = wf_max(a, wf_set(1e-30f));
    const wf half = wf_scale(a, 0.5f);
    wf x = wf_from_bits(wi_sub(wi_set(0x5f375a86), wi_shift_right(wf_bits(a), 1)));
    WIDE_UNROLL
    for (int i = 0; i < 3; i++) {
        x = wf_mul(x, wf_sub(wf_set(1.5f), wf_mul(wf_mul(half, x), x)));
    }
    return x;
}

WIDE_INLINE wf wf_root(wf a) { return wf_mul(a, wf_inverse_root(a)); }

/* The sine of an angle given in whole turns, within 4e-6: a Taylor series on a quarter turn. */
WIDE_INLINE wf wf_sin_turns(wf turns) {
    const wf wrapped = wf_sub(turns, wf_round(turns));
    const wf size = wf_abs(wrapped);
    const wf x = wf_scale(wf_min(size, wf_sub(wf_set(0.5f), size)), 6.28318531f);
    const wf square = wf_mul(x, x);
    wf sum = wf_offset(wf_scale(square, 1.0f / 362880), -1.0f / 5040);
    sum = wf_offset(wf_mul(sum, square), 1.0f / 120);
    sum = wf_offset(wf_mul(sum, square), -1.0f / 6);
    sum = wf_min(wf_mul(wf_offset(wf_mul(sum, square), 1), x), wf_set(1));
    return wf_from_bits(wi_xor(wf_bits(sum), wi_and(wf_bits(wrapped), wi_set(0x80000000))));
}

WIDE_INLINE wf wf_cos_turns(wf turns) { return wf_sin_turns(wf_offset(turns, 0.25f)); }

/* Two parabolas that pass for a sine, at a third of the cost. */
WIDE_INLINE wf wf_wave(wf turns) {
    const wf x = wf_sub(turns, wf_round(turns));
    return wf_mul(x, wf_sub(wf_set(8), wf_scale(wf_abs(x), 16)));
}

/* exp(-a) for a from 0 up, within 1e-3: good enough for fading. */
WIDE_INLINE wf wf_fade(wf a) {
    const wf x = wf_scale(wf_min(a, wf_set(16)), 1.0f / 32);
    wf result = wf_complement(wf_mul(x, wf_complement(wf_scale(x, 0.5f))));
    WIDE_UNROLL
    for (int i = 0; i < 5; i++) {
        result = wf_mul(result, result);
    }
    return result;
}

/* hash_bits() of each lane. */
WIDE_INLINE wi wi_hash(wi x) {
    x = wi_mul(wi_xor(x, wi_shift_right(x, 16)), wi_set(LOFX_HASH_FIRST));
    x = wi_mul(wi_xor(x, wi_shift_right(x, 13)), wi_set(LOFX_HASH_SECOND));
    return wi_xor(x, wi_shift_right(x, 16));
}

/* From 0 up to 1. Once a seed is hashed, one multiplication by a random_stream() gives each
   further number, so an object stores a single seed and draws the same numbers every frame. */
WIDE_INLINE wf wf_random(wi hashed, uint32_t stream) {
    return wf_scale(wf_from_int(wi_shift_right(wi_mul(hashed, wi_set(stream)), 8)), 0x1p-24f);
}

WIDE_INLINE wf wf_random_in(lofx_range range, wi hashed, uint32_t stream) {
    if (range.min == range.max) {
        return wf_set(range.min);
    }
    return wf_offset(wf_scale(wf_random(hashed, stream), range.max - range.min), range.min);
}

#endif
