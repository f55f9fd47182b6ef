// Sixteen lanes of AVX-512F. scalar.h defines the operations.
#pragma once

#ifdef CAROM_EMULATE_AVX512 // Lets the tests run these kernels on any processor.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#else
#include <immintrin.h>
#endif

#include "base/compiler.h"
#include "base/scalar.h"

enum { LANES = 16 };

typedef __m512 lanes;
typedef __m512i int_lanes;
typedef uint16_t lane_mask;

// For conversions, whose intrinsics SIMDe lacks. The compiler picks the same instructions.
typedef int32_t signed_lanes __attribute__((vector_size(64)));

ALWAYS_INLINE lanes lanes_splat(float x) { return _mm512_set1_ps(x); }
ALWAYS_INLINE lanes lanes_load(const float *from) { return _mm512_loadu_ps(from); }
ALWAYS_INLINE void lanes_store(float *to, lanes a) { _mm512_storeu_ps(to, a); }
ALWAYS_INLINE lanes lanes_add(lanes a, lanes b) { return _mm512_add_ps(a, b); }
ALWAYS_INLINE lanes lanes_subtract(lanes a, lanes b) { return _mm512_sub_ps(a, b); }
ALWAYS_INLINE lanes lanes_multiply(lanes a, lanes b) { return _mm512_mul_ps(a, b); }
ALWAYS_INLINE lanes lanes_divide(lanes a, lanes b) { return _mm512_div_ps(a, b); }
ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) { return _mm512_min_ps(a, b); }
ALWAYS_INLINE lanes lanes_max(lanes a, lanes b) { return _mm512_max_ps(a, b); }
ALWAYS_INLINE lanes lanes_sqrt(lanes a) { return _mm512_sqrt_ps(a); }
ALWAYS_INLINE lanes lanes_abs(lanes a) { return _mm512_abs_ps(a); }

ALWAYS_INLINE float lanes_least(lanes a)
{
    __m128 low = _mm_min_ps(_mm512_castps512_ps128(a), _mm512_extractf32x4_ps(a, 1));
    __m128 high = _mm_min_ps(_mm512_extractf32x4_ps(a, 2), _mm512_extractf32x4_ps(a, 3));
    __m128 four = _mm_min_ps(low, high), two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)));
}

ALWAYS_INLINE lane_mask lanes_less(lanes a, lanes b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
ALWAYS_INLINE lane_mask lanes_less_equal(lanes a, lanes b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}
ALWAYS_INLINE lane_mask lanes_greater_equal(lanes a, lanes b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ);
}
ALWAYS_INLINE lanes lanes_select(lane_mask m, lanes yes, lanes no)
{
    return _mm512_mask_blend_ps(m, no, yes);
}

ALWAYS_INLINE void lanes_load_quads(const float *const from[LANES], size_t offset, lanes out[4])
{
    lanes rows[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        rows[k] = _mm512_broadcast_f32x4(_mm_loadu_ps(from[k] + offset));
        rows[k] = _mm512_insertf32x4(rows[k], _mm_loadu_ps(from[k + 4] + offset), 1);
        rows[k] = _mm512_insertf32x4(rows[k], _mm_loadu_ps(from[k + 8] + offset), 2);
        rows[k] = _mm512_insertf32x4(rows[k], _mm_loadu_ps(from[k + 12] + offset), 3);
    }
    lanes low02 = _mm512_unpacklo_ps(rows[0], rows[2]),
          low13 = _mm512_unpacklo_ps(rows[1], rows[3]);
    lanes high02 = _mm512_unpackhi_ps(rows[0], rows[2]),
          high13 = _mm512_unpackhi_ps(rows[1], rows[3]);
    out[0] = _mm512_unpacklo_ps(low02, low13);
    out[1] = _mm512_unpackhi_ps(low02, low13);
    out[2] = _mm512_unpacklo_ps(high02, high13);
    out[3] = _mm512_unpackhi_ps(high02, high13);
}

ALWAYS_INLINE lane_mask mask_and(lane_mask a, lane_mask b) { return a & b; }
ALWAYS_INLINE lane_mask mask_or(lane_mask a, lane_mask b) { return a | b; }
ALWAYS_INLINE uint32_t mask_bits(lane_mask m) { return m; }

ALWAYS_INLINE int_lanes ints_splat(uint32_t x) { return _mm512_set1_epi32((int)x); }
ALWAYS_INLINE int_lanes ints_load(const uint32_t *from) { return _mm512_loadu_si512(from); }
ALWAYS_INLINE void ints_store(uint32_t *to, int_lanes a) { _mm512_storeu_si512(to, a); }
ALWAYS_INLINE lane_mask ints_equal(int_lanes a, int_lanes b)
{
    return _mm512_cmpeq_epi32_mask(a, b);
}
ALWAYS_INLINE lane_mask ints_less(int_lanes a, int_lanes b)
{
    return _mm512_cmpgt_epi32_mask(b, a);
}
ALWAYS_INLINE int_lanes ints_where(lane_mask m, int_lanes a)
{
    return _mm512_maskz_mov_epi32(m, a);
}
ALWAYS_INLINE int_lanes lanes_as_bits(lanes a) { return _mm512_castps_si512(a); }
ALWAYS_INLINE int_lanes ints_as_float_bits(int_lanes a)
{
    return (int_lanes) __builtin_convertvector((signed_lanes)a, lanes);
}
ALWAYS_INLINE int_lanes ints_add(int_lanes a, int_lanes b) { return _mm512_add_epi32(a, b); }
ALWAYS_INLINE int_lanes ints_subtract(int_lanes a, int_lanes b) { return _mm512_sub_epi32(a, b); }
ALWAYS_INLINE int_lanes ints_and(int_lanes a, int_lanes b) { return _mm512_and_si512(a, b); }
ALWAYS_INLINE int_lanes ints_or(int_lanes a, int_lanes b) { return _mm512_or_si512(a, b); }
ALWAYS_INLINE int_lanes ints_shift_left(int_lanes a, uint32_t bits)
{
    return _mm512_sll_epi32(a, _mm_cvtsi32_si128((int)bits));
}
ALWAYS_INLINE int_lanes ints_shift_right(int_lanes a, uint32_t bits)
{
    return _mm512_srl_epi32(a, _mm_cvtsi32_si128((int)bits));
}
ALWAYS_INLINE int_lanes ints_truncate(lanes a)
{
    return (int_lanes) __builtin_convertvector(a, signed_lanes);
}
ALWAYS_INLINE int_lanes ints_multiply(int_lanes a, int_lanes b) { return _mm512_mullo_epi32(a, b); }
ALWAYS_INLINE int_lanes ints_min(int_lanes a, int_lanes b) { return _mm512_min_epi32(a, b); }

ALWAYS_INLINE lanes lanes_from_ints(int_lanes a)
{
    return __builtin_convertvector((signed_lanes)a, lanes);
}

ALWAYS_INLINE uint32_t ints_least(int_lanes a)
{
    __m256i eight = _mm256_min_epi32(_mm512_castsi512_si256(a), _mm512_extracti64x4_epi64(a, 1));
    __m128i four = _mm_min_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    __m128i two = _mm_min_epi32(four, _mm_shuffle_epi32(four, 0x4E));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epi32(two, _mm_shuffle_epi32(two, 0xB1)));
}

ALWAYS_INLINE void ints_store_pairs(uint32_t *to, int_lanes a, int_lanes b)
{
    int_lanes order = _mm512_set_epi32(23, 7, 22, 6, 21, 5, 20, 4, 19, 3, 18, 2, 17, 1, 16, 0);
    ints_store(to, _mm512_permutex2var_epi32(a, order, b));
    ints_store(to + LANES, _mm512_permutex2var_epi32(a, ints_add(order, ints_splat(8)), b));
}

ALWAYS_INLINE int_lanes ints_shift_in(int_lanes a, lane_mask m)
{
    return ints_add(ints_add(a, a), ints_where(m, ints_splat(1)));
}

ALWAYS_INLINE int_lanes ints_running_sums(int_lanes a)
{
    int_lanes numbers = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    UNROLL
    for (uint32_t gap = 1; gap < LANES; gap *= 2) {
        int_lanes earlier = _mm512_permutexvar_epi32(ints_subtract(numbers, ints_splat(gap)), a);
        a = ints_add(a, ints_where((lane_mask)(0xFFFFu << gap), earlier));
    }
    return a;
}

ALWAYS_INLINE int_lanes ints_splat_last(int_lanes a)
{
    return _mm512_permutexvar_epi32(ints_splat(LANES - 1), a);
}

/// Compressing straight to memory is many times slower on AMD's processors.
ALWAYS_INLINE void ints_compress(uint32_t *to, uint32_t bits, int_lanes a)
{
    ints_store(to, _mm512_maskz_compress_epi32((lane_mask)bits, a));
}

ALWAYS_INLINE uint32_t lanes_counted(uint32_t bits) { return count_bits(bits); }
