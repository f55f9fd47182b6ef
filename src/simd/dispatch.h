// A file named *_kernels.c is compiled once for each instruction set. Each copy defines its own
// table of functions, `KERNELS(name)`, and an object picks one table when it is created.
#pragma once

#include "base/compiler.h"
#include "carom/base.h"

/// The most lanes of any instruction set, and so the padding that an array needs for any kernel.
enum { MAX_LANES = 16 };

#define KERNELS_FOR(name, suffix) JOIN(NAME(name), suffix)

/// The table that the file being compiled defines.
#if defined(KERNEL_AVX512)
#define KERNELS(name) KERNELS_FOR(name, _avx512)
#elif defined(KERNEL_AVX2)
#define KERNELS(name) KERNELS_FOR(name, _avx2)
#elif defined(KERNEL_SSE2)
#define KERNELS(name) KERNELS_FOR(name, _sse2)
#elif defined(KERNEL_NEON)
#define KERNELS(name) KERNELS_FOR(name, _neon)
#elif defined(KERNEL_SIMD128)
#define KERNELS(name) KERNELS_FOR(name, _simd128)
#else
#define KERNELS(name) KERNELS_FOR(name, _scalar)
#endif

/// Applies `X(name, SET, suffix)` to each instruction set that this build has besides scalar.
#if defined(CAROM_HAS_AVX512)
#define VECTOR_SETS(X, name) X(name, SSE2, _sse2) X(name, AVX2, _avx2) X(name, AVX512, _avx512)
#elif defined(CAROM_HAS_AVX2)
#define VECTOR_SETS(X, name) X(name, SSE2, _sse2) X(name, AVX2, _avx2)
#elif defined(CAROM_HAS_NEON)
#define VECTOR_SETS(X, name) X(name, NEON, _neon)
#elif defined(CAROM_HAS_SIMD128)
#define VECTOR_SETS(X, name) X(name, SIMD128, _simd128)
#else
#define VECTOR_SETS(X, name)
#endif

// clang-format off
#define DECLARE_TABLE(name, set, suffix) extern const name KERNELS_FOR(name, suffix);
#define RETURN_TABLE(name, set, suffix) case CAROM_SIMD_##set: return &KERNELS_FOR(name, suffix);

/// Declares every table of the struct type `name`, and `pick_name(cap)`, which chooses one.
#define DECLARE_KERNELS(name)                                                                      \
    DECLARE_TABLE(name, SCALAR, _scalar)                                                           \
    VECTOR_SETS(DECLARE_TABLE, name)                                                               \
    static inline const name *pick_##name(carom_simd cap)                                          \
    {                                                                                              \
        switch (carom_simd_resolve(cap)) {                                                         \
        VECTOR_SETS(RETURN_TABLE, name)                                                            \
        default: return &KERNELS_FOR(name, _scalar);                                               \
        }                                                                                          \
    }
// clang-format on
