/* Eight lanes. scalar.h says what each operation does. */
#ifndef LOFX_CORE_WIDE_AVX2_H
#define LOFX_CORE_WIDE_AVX2_H

#include <immintrin.h>

#define LOFX_WIDE(name) name##_avx2
enum { WIDE_LANES = 8 };

typedef __m256 wf;
typedef __m256i wi;

WIDE_INLINE wf wf_set(float x) { return _mm256_set1_ps(x); }
WIDE_INLINE wf wf_load(const float *from) { return _mm256_loadu_ps(from); }
WIDE_INLINE void wf_store(float *to, wf a) { _mm256_storeu_ps(to, a); }
WIDE_INLINE wf wf_add(wf a, wf b) { return _mm256_add_ps(a, b); }
WIDE_INLINE wf wf_sub(wf a, wf b) { return _mm256_sub_ps(a, b); }
WIDE_INLINE wf wf_mul(wf a, wf b) { return _mm256_mul_ps(a, b); }
WIDE_INLINE wf wf_divide(wf a, wf b) { return _mm256_div_ps(a, b); }
WIDE_INLINE wf wf_exact_root(wf a) { return _mm256_sqrt_ps(a); }
WIDE_INLINE wf wf_min(wf a, wf b) { return _mm256_min_ps(a, b); }
WIDE_INLINE wf wf_max(wf a, wf b) { return _mm256_max_ps(a, b); }
WIDE_INLINE wi wf_bits(wf a) { return _mm256_castps_si256(a); }
WIDE_INLINE wf wf_from_bits(wi bits) { return _mm256_castsi256_ps(bits); }
WIDE_INLINE wf wf_from_int(wi a) { return _mm256_cvtepi32_ps(a); }
WIDE_INLINE unsigned wi_mask_bits(wi mask) {
    return (unsigned)_mm256_movemask_ps(wf_from_bits(mask));
}
WIDE_INLINE wi wi_set(uint32_t x) { return _mm256_set1_epi32((int)x); }
WIDE_INLINE wi wi_load(const uint32_t *from) { return _mm256_loadu_si256((const void *)from); }
WIDE_INLINE void wi_store(uint32_t *to, wi a) { _mm256_storeu_si256((void *)to, a); }
WIDE_INLINE wi wi_add(wi a, wi b) { return _mm256_add_epi32(a, b); }
WIDE_INLINE wi wi_sub(wi a, wi b) { return _mm256_sub_epi32(a, b); }
WIDE_INLINE wi wi_and(wi a, wi b) { return _mm256_and_si256(a, b); }
WIDE_INLINE wi wi_or(wi a, wi b) { return _mm256_or_si256(a, b); }
WIDE_INLINE wi wi_xor(wi a, wi b) { return _mm256_xor_si256(a, b); }
WIDE_INLINE wi wi_shift_left(wi a, int bits) { return _mm256_slli_epi32(a, bits); }
WIDE_INLINE wi wi_shift_right(wi a, int bits) { return _mm256_srli_epi32(a, bits); }
WIDE_INLINE wi wi_mul(wi a, wi b) { return _mm256_mullo_epi32(a, b); }
WIDE_INLINE wi wf_less(wf a, wf b) { return wf_bits(_mm256_cmp_ps(a, b, _CMP_LT_OQ)); }
WIDE_INLINE wf wf_select(wi mask, wf yes, wf no) {
    return _mm256_blendv_ps(no, yes, wf_from_bits(mask));
}

WIDE_INLINE wi wf_pack_centred(wf first, wf second) {
    const wi shorts = _mm256_packs_epi32(_mm256_cvtps_epi32(first), _mm256_cvtps_epi32(second));
    const wi bytes = wi_xor(_mm256_packs_epi16(shorts, shorts), wi_set(0x80808080));
    const __m128i order = _mm_setr_epi8(0, 4, -1, -1, 1, 5, -1, -1, 2, 6, -1, -1, 3, 7, -1, -1);
    return _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(order));
}

/* AVX2 shuffles within each half, so `rows` holds two rows that are four lanes apart. */
WIDE_INLINE void wi_store_row_pair(char *to, size_t stride, wi rows) {
    _mm_storeu_si128((void *)to, _mm256_castsi256_si128(rows));
    _mm_storeu_si128((void *)(to + 4 * stride), _mm256_extracti128_si256(rows, 1));
}

WIDE_INLINE void wi_store_rows(void *to, size_t stride, wi a, wi b, wi c, wi d) {
    const wi ab_low = _mm256_unpacklo_epi32(a, b);
    const wi ab_high = _mm256_unpackhi_epi32(a, b);
    const wi cd_low = _mm256_unpacklo_epi32(c, d);
    const wi cd_high = _mm256_unpackhi_epi32(c, d);
    char *row = to;
    wi_store_row_pair(row, stride, _mm256_unpacklo_epi64(ab_low, cd_low));
    wi_store_row_pair(row + stride, stride, _mm256_unpackhi_epi64(ab_low, cd_low));
    wi_store_row_pair(row + 2 * stride, stride, _mm256_unpacklo_epi64(ab_high, cd_high));
    wi_store_row_pair(row + 3 * stride, stride, _mm256_unpackhi_epi64(ab_high, cd_high));
}

/* A whole half is stored each time, with another lane on the spot. */
WIDE_INLINE void wi_store_column(void *to, size_t stride, wi a) {
    WIDE_UNROLL
    for (size_t lane = 0; lane < 4; lane++) {
        wi_store_row_pair((char *)to + lane * (stride - 4), stride, a);
    }
}

#endif
