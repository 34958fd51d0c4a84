/* Four lanes on any x86-64 processor. scalar.h says what each operation does. */
#ifndef LOFX_CORE_WIDE_SSE2_H
#define LOFX_CORE_WIDE_SSE2_H

#include <emmintrin.h>

#define LOFX_WIDE(name) name##_sse2
enum { WIDE_LANES = 4 };

typedef __m128 wf;
typedef __m128i wi;

WIDE_INLINE wf wf_set(float x) { return _mm_set1_ps(x); }
WIDE_INLINE wf wf_load(const float *from) { return _mm_loadu_ps(from); }
WIDE_INLINE void wf_store(float *to, wf a) { _mm_storeu_ps(to, a); }
WIDE_INLINE wf wf_add(wf a, wf b) { return _mm_add_ps(a, b); }
WIDE_INLINE wf wf_sub(wf a, wf b) { return _mm_sub_ps(a, b); }
WIDE_INLINE wf wf_mul(wf a, wf b) { return _mm_mul_ps(a, b); }
WIDE_INLINE wf wf_divide(wf a, wf b) { return _mm_div_ps(a, b); }
WIDE_INLINE wf wf_exact_root(wf a) { return _mm_sqrt_ps(a); }
WIDE_INLINE wf wf_min(wf a, wf b) { return _mm_min_ps(a, b); }
WIDE_INLINE wf wf_max(wf a, wf b) { return _mm_max_ps(a, b); }
WIDE_INLINE wi wf_bits(wf a) { return _mm_castps_si128(a); }
WIDE_INLINE wf wf_from_bits(wi bits) { return _mm_castsi128_ps(bits); }
WIDE_INLINE wf wf_from_int(wi a) { return _mm_cvtepi32_ps(a); }
WIDE_INLINE unsigned wi_mask_bits(wi mask) { return (unsigned)_mm_movemask_ps(wf_from_bits(mask)); }
WIDE_INLINE wi wi_set(uint32_t x) { return _mm_set1_epi32((int)x); }
WIDE_INLINE wi wi_load(const uint32_t *from) { return _mm_loadu_si128((const void *)from); }
WIDE_INLINE void wi_store(uint32_t *to, wi a) { _mm_storeu_si128((void *)to, a); }
WIDE_INLINE wi wi_add(wi a, wi b) { return _mm_add_epi32(a, b); }
WIDE_INLINE wi wi_sub(wi a, wi b) { return _mm_sub_epi32(a, b); }
WIDE_INLINE wi wi_and(wi a, wi b) { return _mm_and_si128(a, b); }
WIDE_INLINE wi wi_or(wi a, wi b) { return _mm_or_si128(a, b); }
WIDE_INLINE wi wi_xor(wi a, wi b) { return _mm_xor_si128(a, b); }
WIDE_INLINE wi wi_shift_left(wi a, int bits) { return _mm_slli_epi32(a, bits); }
WIDE_INLINE wi wi_shift_right(wi a, int bits) { return _mm_srli_epi32(a, bits); }
WIDE_INLINE wi wf_less(wf a, wf b) { return wf_bits(_mm_cmplt_ps(a, b)); }

WIDE_INLINE wf wf_select(wi mask, wf yes, wf no) {
    return _mm_or_ps(_mm_and_ps(wf_from_bits(mask), yes), _mm_andnot_ps(wf_from_bits(mask), no));
}

/* SSE2 multiplies only the even lanes, into 64 bits. */
WIDE_INLINE wi wi_mul(wi a, wi b) {
    const wi even = _mm_mul_epu32(a, b);
    const wi odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 8), _mm_shuffle_epi32(odd, 8));
}

WIDE_INLINE wi wf_pack_centred(wf first, wf second) {
    const wi shorts = _mm_packs_epi32(_mm_cvtps_epi32(first), _mm_cvtps_epi32(second));
    const wi bytes = wi_xor(_mm_packs_epi16(shorts, shorts), wi_set(0x80808080));
    return _mm_unpacklo_epi16(_mm_unpacklo_epi8(bytes, _mm_srli_epi64(bytes, 32)), wi_set(0));
}

WIDE_INLINE void wi_store_rows(void *to, size_t stride, wi a, wi b, wi c, wi d) {
    const wi ab_low = _mm_unpacklo_epi32(a, b);
    const wi ab_high = _mm_unpackhi_epi32(a, b);
    const wi cd_low = _mm_unpacklo_epi32(c, d);
    const wi cd_high = _mm_unpackhi_epi32(c, d);
    char *row = to;
    _mm_storeu_si128((void *)row, _mm_unpacklo_epi64(ab_low, cd_low));
    _mm_storeu_si128((void *)(row + stride), _mm_unpackhi_epi64(ab_low, cd_low));
    _mm_storeu_si128((void *)(row + 2 * stride), _mm_unpacklo_epi64(ab_high, cd_high));
    _mm_storeu_si128((void *)(row + 3 * stride), _mm_unpackhi_epi64(ab_high, cd_high));
}

/* The whole vector is stored each time, with another lane on the spot. */
WIDE_INLINE void wi_store_column(void *to, size_t stride, wi a) {
    WIDE_UNROLL
    for (size_t lane = 0; lane < 4; lane++) {
        _mm_storeu_si128((void *)((char *)to + lane * (stride - 4)), a);
    }
}

#endif
