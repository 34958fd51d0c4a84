#include "core/simd.h"

#if defined(LOFX_HAS_X86)
#ifdef _MSC_VER
#include <intrin.h>

static void identify(int leaf, int registers[4]) { __cpuidex(registers, leaf, 0); }
static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>
#include <string.h>

/* __builtin_cpu_supports() would bring in 5 KB that tell every model apart. */
static void identify(int leaf, int registers[4]) {
    int found[4];
    __cpuid_count(leaf, 0, found[0], found[1], found[2], found[3]);
    memcpy(registers, found, sizeof found);
}

static unsigned saved_registers(void) {
    unsigned low = 0;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#endif

static bool has_avx2(void) {
    int highest[4];
    int basic[4];
    int extended[4];
    identify(0, highest);
    identify(1, basic);
    identify(7, extended);
    const bool system_saves_avx = (basic[2] >> 27 & 1) && (saved_registers() & 6) == 6;
    return system_saves_avx && highest[0] >= 7 && (extended[1] >> 5 & 1);
}

static bool has_sse2(void) {
    int basic[4];
    identify(1, basic);
    return basic[3] >> 26 & 1;
}

static bool processor_has(lofx_simd simd) {
    return (simd == LOFX_SIMD_SSE2 && has_sse2()) || (simd == LOFX_SIMD_AVX2 && has_avx2());
}
#elif defined(LOFX_HAS_NEON) && defined(__arm__) && defined(__linux__)
#include <sys/auxv.h>

static bool processor_has(lofx_simd simd) {
    const unsigned long neon_bit = 1UL << 12;
    return simd == LOFX_SIMD_NEON && (getauxval(AT_HWCAP) & neon_bit);
}
#elif defined(LOFX_HAS_NEON)
static bool processor_has(lofx_simd simd) { return simd == LOFX_SIMD_NEON; }
#elif defined(__wasm__)
static bool processor_has(lofx_simd simd) { return simd == lofx_linked_simd; }
#else
static bool processor_has(lofx_simd simd) {
    (void)simd;
    return false;
}
#endif

bool lofx_simd_is_available(lofx_simd simd) {
#ifdef LOFX_HAS_X86
    /* Even a 32-bit build does all its arithmetic with SSE2, because the x87 rounds differently. */
    if (!has_sse2()) {
        return false;
    }
#endif
#ifdef LOFX_HAS_SCALAR
    if (simd == LOFX_SIMD_SCALAR) {
        return true;
    }
#endif
    return simd == LOFX_SIMD_AUTO || processor_has(simd);
}

lofx_simd lofx_simd_fastest(void) {
    static const lofx_simd by_speed[] = {LOFX_SIMD_AVX2, LOFX_SIMD_SSE2, LOFX_SIMD_NEON,
                                         LOFX_SIMD_WASM};
    for (size_t i = 0; i < sizeof by_speed / sizeof *by_speed; i++) {
        if (processor_has(by_speed[i])) {
            return by_speed[i];
        }
    }
    return LOFX_SIMD_SCALAR;
}

const char *lofx_simd_name(lofx_simd simd) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon", "wasm"};
    return (size_t)simd < sizeof names / sizeof *names ? names[simd] : NULL;
}
