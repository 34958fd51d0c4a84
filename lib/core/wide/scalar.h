/* One lane, in plain C. This file defines what the other instruction sets must do. */
#ifndef LOFX_CORE_WIDE_SCALAR_H
#define LOFX_CORE_WIDE_SCALAR_H

/* Both WebAssembly builds have the same names, so that the linker chooses between them. */
#ifdef __wasm__
#define LOFX_WIDE(name) name##_wasm
#else
#define LOFX_WIDE(name) name##_scalar
#endif
enum { WIDE_LANES = 1 };

typedef float wf;
typedef uint32_t wi;

/* Loads and stores need no alignment. */
WIDE_INLINE wf wf_set(float x) { return x; }
WIDE_INLINE wf wf_load(const float *from) { return *from; }
WIDE_INLINE void wf_store(float *to, wf a) { *to = a; }
WIDE_INLINE wf wf_add(wf a, wf b) { return a + b; }
WIDE_INLINE wf wf_sub(wf a, wf b) { return a - b; }
WIDE_INLINE wf wf_mul(wf a, wf b) { return a * b; }

/* Correctly rounded, and quicker to answer than Newton's method. ARMv7 takes them a lane at a time,
   so they are for long chains of arithmetic, not for short loops. */
WIDE_INLINE wf wf_divide(wf a, wf b) { return a / b; }
WIDE_INLINE wf wf_exact_root(wf a) { return sqrtf(a); }

/* Both give `b` when the two are equal or either is NaN. */
WIDE_INLINE wf wf_min(wf a, wf b) { return a < b ? a : b; }
WIDE_INLINE wf wf_max(wf a, wf b) { return a > b ? a : b; }

WIDE_INLINE wi wf_less(wf a, wf b) { return a < b ? UINT32_MAX : 0; }
WIDE_INLINE wf wf_select(wi mask, wf yes, wf no) { return mask ? yes : no; }

/* One bit for each lane of a mask. */
WIDE_INLINE unsigned wi_mask_bits(wi mask) { return mask & 1; }

WIDE_INLINE wi wf_bits(wf a) {
    wi bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

WIDE_INLINE wf wf_from_bits(wi bits) {
    wf a;
    memcpy(&a, &bits, sizeof a);
    return a;
}

WIDE_INLINE wf wf_from_int(wi a) { return (float)(int32_t)a; }
WIDE_INLINE wi wi_set(uint32_t x) { return x; }
WIDE_INLINE wi wi_load(const uint32_t *from) { return *from; }
WIDE_INLINE void wi_store(uint32_t *to, wi a) { *to = a; }
WIDE_INLINE wi wi_add(wi a, wi b) { return a + b; }
WIDE_INLINE wi wi_sub(wi a, wi b) { return a - b; }
WIDE_INLINE wi wi_mul(wi a, wi b) { return a * b; }
WIDE_INLINE wi wi_and(wi a, wi b) { return a & b; }
WIDE_INLINE wi wi_or(wi a, wi b) { return a | b; }
WIDE_INLINE wi wi_xor(wi a, wi b) { return a ^ b; }
WIDE_INLINE wi wi_shift_left(wi a, int bits) { return a << bits; }
WIDE_INLINE wi wi_shift_right(wi a, int bits) { return a >> bits; }

WIDE_INLINE wi wf_to_centred_byte(wf a) {
    return wf_bits(wf_max(wf_min(a, 127), -128) + (0x1.8p23f + 128)) & 255;
}

/* Rounds two numbers within +-2^31, adds 128, and clamps them into the low two bytes. */
WIDE_INLINE wi wf_pack_centred(wf first, wf second) {
    return wf_to_centred_byte(first) | wf_to_centred_byte(second) << 8;
}

/* Writes each lane's a, b, c and d side by side, with `stride` bytes from one lane to the next. */
WIDE_INLINE void wi_store_rows(void *to, size_t stride, wi a, wi b, wi c, wi d) {
    const wi row[4] = {a, b, c, d};
    (void)stride;
    memcpy(to, row, sizeof row);
}

/* Writes one word for each lane, at least 16 bytes apart. It may spoil the 12 bytes on either side
   of a word, but nothing before the first or after the last. */
WIDE_INLINE void wi_store_column(void *to, size_t stride, wi a) {
    (void)stride;
    memcpy(to, &a, sizeof a);
}

#endif
