// Which of the instruction sets that were compiled in this processor can run.
#include "carom/base.h"

static bool can_run(carom_simd simd)
{
    switch (simd) {
#ifdef CAROM_HAS_AVX2
    case CAROM_SIMD_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("popcnt");
#endif
    default:
        return simd == CAROM_SIMD_SCALAR;
    }
}

carom_simd carom_simd_resolve(carom_simd cap)
{
    static const carom_simd widest_first[] = {CAROM_SIMD_AVX512, CAROM_SIMD_AVX2, CAROM_SIMD_SSE2};
    for (size_t i = 0; i < sizeof widest_first / sizeof *widest_first; i++)
        if ((cap == CAROM_SIMD_AUTO || widest_first[i] <= cap) && can_run(widest_first[i]))
            return widest_first[i];
    return CAROM_SIMD_SCALAR;
}

const char *carom_simd_name(carom_simd simd)
{
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon"};
    return (size_t)simd < sizeof names / sizeof *names ? names[simd] : NULL;
}
