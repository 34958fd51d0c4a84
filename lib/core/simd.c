#include "core/simd.h"

#include "core/context.h"

#if defined(LOFX_HAS_X86) && defined(_MSC_VER)
#include <intrin.h>

static bool processor_has(lofx_simd simd) {
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    const bool system_saves_avx = (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6;
    return (simd == LOFX_SIMD_SSE2 && (basic[3] >> 26 & 1)) ||
           (simd == LOFX_SIMD_AVX2 && system_saves_avx && (extended[1] >> 5 & 1));
}
#elif defined(LOFX_HAS_X86)
static bool processor_has(lofx_simd simd) {
    return (simd == LOFX_SIMD_SSE2 && __builtin_cpu_supports("sse2")) ||
           (simd == LOFX_SIMD_AVX2 && __builtin_cpu_supports("avx2"));
}
#elif defined(LOFX_HAS_NEON) && defined(__arm__) && defined(__linux__)
#include <sys/auxv.h>

static bool processor_has(lofx_simd simd) {
    const unsigned long neon_bit = 1UL << 12;
    return simd == LOFX_SIMD_NEON && (getauxval(AT_HWCAP) & neon_bit);
}
#elif defined(LOFX_HAS_NEON)
static bool processor_has(lofx_simd simd) { return simd == LOFX_SIMD_NEON; }
#else
static bool processor_has(lofx_simd simd) {
    (void)simd;
    return false;
}
#endif

bool lofx_simd_available(lofx_simd simd) {
    return simd == LOFX_SIMD_AUTO || simd == LOFX_SIMD_SCALAR || processor_has(simd);
}

lofx_simd lofx_simd_fastest(void) {
    static const lofx_simd by_speed[] = {LOFX_SIMD_AVX2, LOFX_SIMD_SSE2, LOFX_SIMD_NEON};
    for (int i = 0; i < LOFX_COUNT(by_speed); i++) {
        if (processor_has(by_speed[i])) {
            return by_speed[i];
        }
    }
    return LOFX_SIMD_SCALAR;
}

const char *lofx_simd_name(lofx_simd simd) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon"};
    return (unsigned)simd < (unsigned)LOFX_COUNT(names) ? names[simd] : NULL;
}
