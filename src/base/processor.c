// Which of the instruction sets that were compiled in this processor can run.
#include "carom/base.h"

#ifdef _MSC_VER
#include <windows.h>
#define HAS_AVX2() IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE)
#else
#define HAS_AVX2() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
#endif

static bool can_run(carom_simd simd)
{
    switch (simd) {
#if defined(CAROM_HAS_AVX2) || defined(CAROM_HAS_AVX512)
    case CAROM_SIMD_SSE2:
        return true;
    case CAROM_SIMD_AVX2:
        return HAS_AVX2();
#endif
#if defined(CAROM_EMULATE_AVX512)
    case CAROM_SIMD_AVX512:
        return true;
#elif defined(CAROM_HAS_AVX512)
    case CAROM_SIMD_AVX512:
        return __builtin_cpu_supports("avx512f");
#endif
#ifdef CAROM_HAS_NEON
    case CAROM_SIMD_NEON:
        return true;
#endif
#ifdef CAROM_HAS_SIMD128
    case CAROM_SIMD_SIMD128:
        return true;
#endif
    default:
        return simd == CAROM_SIMD_SCALAR;
    }
}

/// NEON and SIMD128 are as wide as SSE2.
static carom_simd width_of(carom_simd simd)
{
    return simd == CAROM_SIMD_NEON || simd == CAROM_SIMD_SIMD128 ? CAROM_SIMD_SSE2 : simd;
}

carom_simd carom_simd_resolve(carom_simd cap)
{
    static const carom_simd widest_first[] = {CAROM_SIMD_AVX512, CAROM_SIMD_AVX2, CAROM_SIMD_SSE2,
                                              CAROM_SIMD_NEON, CAROM_SIMD_SIMD128};
    for (size_t i = 0; i < sizeof widest_first / sizeof *widest_first; i++)
        if ((cap == CAROM_SIMD_AUTO || width_of(widest_first[i]) <= width_of(cap)) &&
            can_run(widest_first[i]))
            return widest_first[i];
    return CAROM_SIMD_SCALAR;
}

const char *carom_simd_name(carom_simd simd)
{
    static const char *const names[] = {"auto",   "scalar", "sse2",   "avx2",
                                        "avx512", "neon",   "simd128"};
    return (size_t)simd < sizeof names / sizeof *names ? names[simd] : NULL;
}
