// A file named *_kernels.c is compiled once for each instruction set. Each copy defines its own
// table of functions, `KERNELS(name)`, and an object picks one table when it is created.
#pragma once

#include "base/compiler.h"
#include "carom/base.h"

/// The most lanes of any instruction set, and so the padding that an array needs for any kernel.
enum { MAX_LANES = 16 };

/// The table that the file being compiled defines. The build sets KERNEL_SUFFIX.
#define KERNELS(name) JOIN(NAME(name), KERNEL_SUFFIX)

#define KERNELS_FOR(name, suffix) JOIN(NAME(name), suffix)

#ifdef CAROM_HAS_AVX2
#define IF_AVX2(...) __VA_ARGS__
#else
#define IF_AVX2(...)
#endif

/// Declares every table of the struct type `name`, and `pick_name(cap)`, which chooses one.
// clang-format off
#define DECLARE_KERNELS(name)                                                                      \
    extern const name KERNELS_FOR(name, _scalar), KERNELS_FOR(name, _avx2);                        \
    static inline const name *pick_##name(carom_simd cap)                                          \
    {                                                                                              \
        switch (carom_simd_resolve(cap)) {                                                         \
        IF_AVX2(case CAROM_SIMD_AVX2: return &KERNELS_FOR(name, _avx2);)                           \
        default: return &KERNELS_FOR(name, _scalar);                                               \
        }                                                                                          \
    }
// clang-format on
