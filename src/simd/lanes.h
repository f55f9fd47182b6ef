// Vectors of LANES floats or integers, for kernels. scalar.h defines what each operation means.
#pragma once

#if defined(KERNEL_AVX2)
#include "simd/avx2.h"
#else
#include "simd/scalar.h"
#endif

/// The bits of the first `count` lanes; all of them if `count` is LANES or more.
ALWAYS_INLINE uint32_t lanes_first(size_t count)
{
    return (1u << (count < LANES ? count : LANES)) - 1;
}
