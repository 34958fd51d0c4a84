/* Four lanes in WebAssembly's 128-bit SIMD. scalar.h says what each operation does. */
#ifndef LOFX_CORE_WIDE_WASM_H
#define LOFX_CORE_WIDE_WASM_H

#include <wasm_simd128.h>

#define LOFX_WIDE(name) name##_wasm
enum { WIDE_LANES = 4 };

typedef v128_t wf;
typedef v128_t wi;

WIDE_INLINE wf wf_set(float x) { return wasm_f32x4_splat(x); }
WIDE_INLINE wf wf_load(const float *from) { return wasm_v128_load(from); }
WIDE_INLINE void wf_store(float *to, wf a) { wasm_v128_store(to, a); }
WIDE_INLINE wf wf_add(wf a, wf b) { return wasm_f32x4_add(a, b); }
WIDE_INLINE wf wf_sub(wf a, wf b) { return wasm_f32x4_sub(a, b); }
WIDE_INLINE wf wf_mul(wf a, wf b) { return wasm_f32x4_mul(a, b); }
WIDE_INLINE wf wf_divide(wf a, wf b) { return wasm_f32x4_div(a, b); }
WIDE_INLINE wf wf_exact_root(wf a) { return wasm_f32x4_sqrt(a); }

/* These give their first operand on a tie or a NaN, so the two are swapped. */
WIDE_INLINE wf wf_min(wf a, wf b) { return wasm_f32x4_pmin(b, a); }
WIDE_INLINE wf wf_max(wf a, wf b) { return wasm_f32x4_pmax(b, a); }

WIDE_INLINE wi wf_less(wf a, wf b) { return wasm_f32x4_lt(a, b); }
WIDE_INLINE wf wf_select(wi mask, wf yes, wf no) { return wasm_v128_bitselect(yes, no, mask); }
WIDE_INLINE unsigned wi_mask_bits(wi mask) { return (unsigned)wasm_i32x4_bitmask(mask); }
WIDE_INLINE wi wf_bits(wf a) { return a; }
WIDE_INLINE wf wf_from_bits(wi bits) { return bits; }
WIDE_INLINE wf wf_from_int(wi a) { return wasm_f32x4_convert_i32x4(a); }
WIDE_INLINE wi wi_set(uint32_t x) { return wasm_i32x4_splat((int32_t)x); }
WIDE_INLINE wi wi_load(const uint32_t *from) { return wasm_v128_load(from); }
WIDE_INLINE void wi_store(uint32_t *to, wi a) { wasm_v128_store(to, a); }
WIDE_INLINE wi wi_add(wi a, wi b) { return wasm_i32x4_add(a, b); }
WIDE_INLINE wi wi_sub(wi a, wi b) { return wasm_i32x4_sub(a, b); }
WIDE_INLINE wi wi_mul(wi a, wi b) { return wasm_i32x4_mul(a, b); }
WIDE_INLINE wi wi_and(wi a, wi b) { return wasm_v128_and(a, b); }
WIDE_INLINE wi wi_or(wi a, wi b) { return wasm_v128_or(a, b); }
WIDE_INLINE wi wi_xor(wi a, wi b) { return wasm_v128_xor(a, b); }
WIDE_INLINE wi wi_shift_left(wi a, int bits) { return wasm_i32x4_shl(a, (uint32_t)bits); }
WIDE_INLINE wi wi_shift_right(wi a, int bits) { return wasm_u32x4_shr(a, (uint32_t)bits); }

/* WebAssembly's conversion to integers truncates and is slow on x86, so an addition rounds. */
WIDE_INLINE wi wf_to_centred_byte(wf a) {
    const wf clamped = wf_max(wf_min(a, wf_set(127)), wf_set(-128));
    return wi_and(wf_add(clamped, wf_set(0x1.8p23f + 128)), wi_set(255));
}

WIDE_INLINE wi wf_pack_centred(wf first, wf second) {
    return wi_or(wf_to_centred_byte(first), wi_shift_left(wf_to_centred_byte(second), 8));
}

WIDE_INLINE void wi_store_rows(void *to, size_t stride, wi a, wi b, wi c, wi d) {
    const wi ab_low = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    const wi ab_high = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    const wi cd_low = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5);
    const wi cd_high = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    char *row = to;
    wasm_v128_store(row, wasm_i64x2_shuffle(ab_low, cd_low, 0, 2));
    wasm_v128_store(row + stride, wasm_i64x2_shuffle(ab_low, cd_low, 1, 3));
    wasm_v128_store(row + 2 * stride, wasm_i64x2_shuffle(ab_high, cd_high, 0, 2));
    wasm_v128_store(row + 3 * stride, wasm_i64x2_shuffle(ab_high, cd_high, 1, 3));
}

WIDE_INLINE void wi_store_column(void *to, size_t stride, wi a) {
    char *word = to;
    wasm_v128_store32_lane(word, a, 0);
    wasm_v128_store32_lane(word + stride, a, 1);
    wasm_v128_store32_lane(word + 2 * stride, a, 2);
    wasm_v128_store32_lane(word + 3 * stride, a, 3);
}

#endif
