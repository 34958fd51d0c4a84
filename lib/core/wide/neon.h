/* Four lanes on ARMv7 and ARM64. scalar.h says what each operation does. */
#ifndef LOFX_CORE_WIDE_NEON_H
#define LOFX_CORE_WIDE_NEON_H

#include <arm_neon.h>

/* A linker marks a program with the newest architecture among its objects. This code runs only
   where NEON is found, so in a build for the Raspberry Pi 0 and 1 it claims to need no more than
   they have. */
#ifdef LOFX_ARMV6
__asm__(".object_arch armv6\n"
        ".eabi_attribute Tag_CPU_arch_profile, 0\n"
        ".eabi_attribute Tag_THUMB_ISA_use, 1\n"
        ".eabi_attribute Tag_FP_arch, 2\n"
        ".eabi_attribute Tag_Advanced_SIMD_arch, 0\n");
#endif

#define LOFX_WIDE(name) name##_neon
enum { WIDE_LANES = 4 };

typedef float32x4_t wf;
typedef uint32x4_t wi;

WIDE_INLINE wf wf_set(float x) { return vdupq_n_f32(x); }
WIDE_INLINE wf wf_load(const float *from) { return vld1q_f32(from); }
WIDE_INLINE void wf_store(float *to, wf a) { vst1q_f32(to, a); }
WIDE_INLINE wf wf_add(wf a, wf b) { return vaddq_f32(a, b); }
WIDE_INLINE wf wf_sub(wf a, wf b) { return vsubq_f32(a, b); }
WIDE_INLINE wf wf_mul(wf a, wf b) { return vmulq_f32(a, b); }

#if defined(__aarch64__) || defined(_M_ARM64)
WIDE_INLINE wf wf_divide(wf a, wf b) { return vdivq_f32(a, b); }
WIDE_INLINE wf wf_exact_root(wf a) { return vsqrtq_f32(a); }
#else
WIDE_INLINE wf wf_divide(wf a, wf b) {
    return (wf){a[0] / b[0], a[1] / b[1], a[2] / b[2], a[3] / b[3]};
}
WIDE_INLINE wf wf_exact_root(wf a) {
    return (wf){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
#endif

WIDE_INLINE wi wf_less(wf a, wf b) { return vcltq_f32(a, b); }
WIDE_INLINE wf wf_select(wi mask, wf yes, wf no) { return vbslq_f32(mask, yes, no); }

/* NEON's own min and max treat -0 and NaN differently from x86. */
WIDE_INLINE wf wf_min(wf a, wf b) { return wf_select(wf_less(a, b), a, b); }
WIDE_INLINE wf wf_max(wf a, wf b) { return wf_select(wf_less(b, a), a, b); }

WIDE_INLINE wi wf_bits(wf a) { return vreinterpretq_u32_f32(a); }
WIDE_INLINE wf wf_from_bits(wi bits) { return vreinterpretq_f32_u32(bits); }
WIDE_INLINE wf wf_from_int(wi a) { return vcvtq_f32_s32(vreinterpretq_s32_u32(a)); }
WIDE_INLINE wi wi_set(uint32_t x) { return vdupq_n_u32(x); }
WIDE_INLINE wi wi_load(const uint32_t *from) { return vld1q_u32(from); }
WIDE_INLINE void wi_store(uint32_t *to, wi a) { vst1q_u32(to, a); }
WIDE_INLINE wi wi_add(wi a, wi b) { return vaddq_u32(a, b); }
WIDE_INLINE wi wi_sub(wi a, wi b) { return vsubq_u32(a, b); }
WIDE_INLINE wi wi_mul(wi a, wi b) { return vmulq_u32(a, b); }
WIDE_INLINE wi wi_and(wi a, wi b) { return vandq_u32(a, b); }
WIDE_INLINE wi wi_or(wi a, wi b) { return vorrq_u32(a, b); }
WIDE_INLINE wi wi_xor(wi a, wi b) { return veorq_u32(a, b); }
WIDE_INLINE wi wi_shift_left(wi a, int bits) { return vshlq_u32(a, vdupq_n_s32(bits)); }
WIDE_INLINE wi wi_shift_right(wi a, int bits) { return vshlq_u32(a, vdupq_n_s32(-bits)); }

WIDE_INLINE unsigned wi_mask_bits(wi mask) {
    static const uint32_t weights[4] = {1, 2, 4, 8};
    const wi bits = wi_and(mask, wi_load(weights));
    const uint32x2_t halves = vorr_u32(vget_low_u32(bits), vget_high_u32(bits));
    return vget_lane_u32(vpadd_u32(halves, halves), 0);
}

WIDE_INLINE wi wf_to_centred_byte(wf a) {
    const wf clamped = vmaxq_f32(vminq_f32(a, wf_set(127)), wf_set(-128));
    return wi_and(wf_bits(wf_add(clamped, wf_set(0x1.8p23f + 128))), wi_set(255));
}

WIDE_INLINE wi wf_pack_centred(wf first, wf second) {
    return vsliq_n_u32(wf_to_centred_byte(first), wf_to_centred_byte(second), 8);
}

WIDE_INLINE void wi_store_rows(void *to, size_t stride, wi a, wi b, wi c, wi d) {
    const uint32x4x4_t columns = {{a, b, c, d}};
    char *row = to;
    vst4q_lane_u32((void *)row, columns, 0);
    vst4q_lane_u32((void *)(row + stride), columns, 1);
    vst4q_lane_u32((void *)(row + 2 * stride), columns, 2);
    vst4q_lane_u32((void *)(row + 3 * stride), columns, 3);
}

WIDE_INLINE void wi_store_column(void *to, size_t stride, wi a) {
    char *word = to;
    vst1q_lane_u32((void *)word, a, 0);
    vst1q_lane_u32((void *)(word + stride), a, 1);
    vst1q_lane_u32((void *)(word + 2 * stride), a, 2);
    vst1q_lane_u32((void *)(word + 3 * stride), a, 3);
}

#endif
