// Hints and bit operations that each compiler spells differently.
#pragma once

#include <stdint.h>

#if defined(__GNUC__)
// Forcing these takes several times as long to compile, and pays only in a build for speed.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")
#else
#define ALWAYS_INLINE static inline
#define UNROLL
#endif
#define NEVER_INLINE __attribute__((noinline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

ALWAYS_INLINE void prefetch(const void *address) { __builtin_prefetch(address); }
ALWAYS_INLINE uint32_t count_bits(uint32_t bits) { return (uint32_t)__builtin_popcount(bits); }

/// `bits` is not zero.
ALWAYS_INLINE uint32_t lowest_bit(uint32_t bits) { return (uint32_t)__builtin_ctz(bits); }
#else
#ifdef _MSC_VER
#define ALWAYS_INLINE static __forceinline
#define NEVER_INLINE __declspec(noinline)
#else
#define ALWAYS_INLINE static inline
#define NEVER_INLINE
#endif
#define UNLIKELY(condition) (condition)
#define UNROLL

static inline void prefetch(const void *address) { (void)address; }

static inline uint32_t count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return ((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24;
}

static inline uint32_t lowest_bit(uint32_t bits) { return count_bits(~bits & (bits - 1)); }
#endif

/// Rounds to float. GCC 12's vectoriser drops a pair of plain casts whose results are widened
/// again.
ALWAYS_INLINE float to_float(double x)
{
    float rounded = (float)x;
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2__)
    __asm__("" : "+x"(rounded));
#elif defined(__GNUC__) && !defined(__clang__)
    __asm__("" : "+g"(rounded));
#endif
    return rounded;
}

#define JOIN_AS_WRITTEN(a, b) a##b
#define JOIN(a, b) JOIN_AS_WRITTEN(a, b)
