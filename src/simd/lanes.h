// Vectors of LANES floats or integers, for kernels. scalar.h defines what each operation means.
#pragma once

#if defined(KERNEL_AVX512)
#include "simd/avx512.h"
#elif defined(KERNEL_AVX2)
#include "simd/avx2.h"
#elif defined(KERNEL_SSE2)
#include "simd/sse2.h"
#elif defined(KERNEL_NEON)
#include "simd/neon.h"
#elif defined(KERNEL_SIMD128)
#include "simd/simd128.h"
#else
#include "simd/scalar.h"
#endif

// WebAssembly's engine runs out of registers if many loads come before their uses, which is how
// clang orders an unrolled loop for it. UNROLL_LOADS is UNROLL wherever that is not so.
#ifdef KERNEL_SIMD128
#define SPILLS_EARLY_LOADS 1
#define UNROLL_LOADS _Pragma("nounroll")
#else
#define SPILLS_EARLY_LOADS 0
#define UNROLL_LOADS UNROLL
#endif

/// The bits of the first `count` lanes; all of them if `count` is LANES or more.
ALWAYS_INLINE uint32_t lanes_first(size_t count)
{
    return (1u << (count < LANES ? count : LANES)) - 1;
}

/// Lane k holds `first + k`.
ALWAYS_INLINE int_lanes ints_counting_from(uint32_t first)
{
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return ints_add(ints_load(numbers), ints_splat(first));
}
