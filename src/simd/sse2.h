// Four lanes of SSE2. scalar.h defines the operations.
#pragma once

#include <emmintrin.h>

#include "base/compiler.h"
#include "base/scalar.h"

enum { LANES = 4 };

typedef __m128 lanes;
typedef __m128i int_lanes;
typedef __m128 lane_mask;

ALWAYS_INLINE lanes lanes_splat(float x) { return _mm_set1_ps(x); }
ALWAYS_INLINE lanes lanes_load(const float *from) { return _mm_loadu_ps(from); }
ALWAYS_INLINE void lanes_store(float *to, lanes a) { _mm_storeu_ps(to, a); }
ALWAYS_INLINE lanes lanes_add(lanes a, lanes b) { return _mm_add_ps(a, b); }
ALWAYS_INLINE lanes lanes_subtract(lanes a, lanes b) { return _mm_sub_ps(a, b); }
ALWAYS_INLINE lanes lanes_multiply(lanes a, lanes b) { return _mm_mul_ps(a, b); }
ALWAYS_INLINE lanes lanes_divide(lanes a, lanes b) { return _mm_div_ps(a, b); }
ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) { return _mm_min_ps(a, b); }
ALWAYS_INLINE lanes lanes_max(lanes a, lanes b) { return _mm_max_ps(a, b); }
ALWAYS_INLINE lanes lanes_sqrt(lanes a) { return _mm_sqrt_ps(a); }
ALWAYS_INLINE lanes lanes_abs(lanes a) { return _mm_andnot_ps(_mm_set1_ps(-0.0f), a); }

ALWAYS_INLINE float lanes_least(lanes a)
{
    __m128 two = _mm_min_ps(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_shuffle_ps(two, two, 1)));
}

ALWAYS_INLINE lane_mask lanes_less(lanes a, lanes b) { return _mm_cmplt_ps(a, b); }
ALWAYS_INLINE lane_mask lanes_less_equal(lanes a, lanes b) { return _mm_cmple_ps(a, b); }
ALWAYS_INLINE lane_mask lanes_greater_equal(lanes a, lanes b) { return _mm_cmpge_ps(a, b); }
ALWAYS_INLINE lanes lanes_select(lane_mask m, lanes yes, lanes no)
{
    return _mm_or_ps(_mm_and_ps(m, yes), _mm_andnot_ps(m, no));
}

ALWAYS_INLINE void lanes_load_quads(const float *const from[LANES], size_t offset, lanes out[4])
{
    UNROLL
    for (int k = 0; k < 4; k++)
        out[k] = _mm_loadu_ps(from[k] + offset);
    _MM_TRANSPOSE4_PS(out[0], out[1], out[2], out[3]);
}

ALWAYS_INLINE lane_mask mask_and(lane_mask a, lane_mask b) { return _mm_and_ps(a, b); }
ALWAYS_INLINE lane_mask mask_or(lane_mask a, lane_mask b) { return _mm_or_ps(a, b); }
ALWAYS_INLINE uint32_t mask_bits(lane_mask m) { return (uint32_t)_mm_movemask_ps(m); }

/// SSE2 has no instruction for this, so each answer is a nibble of one constant.
ALWAYS_INLINE uint32_t lanes_counted(uint32_t bits)
{
    return (uint32_t)(0x4332322132212110u >> 4 * bits & 7);
}

ALWAYS_INLINE int_lanes ints_splat(uint32_t x) { return _mm_set1_epi32((int)x); }
ALWAYS_INLINE int_lanes ints_load(const uint32_t *from)
{
    return _mm_loadu_si128((const void *)from);
}
ALWAYS_INLINE void ints_store(uint32_t *to, int_lanes a) { _mm_storeu_si128((void *)to, a); }
ALWAYS_INLINE lane_mask ints_equal(int_lanes a, int_lanes b)
{
    return _mm_castsi128_ps(_mm_cmpeq_epi32(a, b));
}
ALWAYS_INLINE lane_mask ints_less(int_lanes a, int_lanes b)
{
    return _mm_castsi128_ps(_mm_cmplt_epi32(a, b));
}
ALWAYS_INLINE int_lanes ints_where(lane_mask m, int_lanes a)
{
    return _mm_and_si128(_mm_castps_si128(m), a);
}
ALWAYS_INLINE int_lanes lanes_as_bits(lanes a) { return _mm_castps_si128(a); }
ALWAYS_INLINE int_lanes ints_as_float_bits(int_lanes a)
{
    return _mm_castps_si128(_mm_cvtepi32_ps(a));
}
ALWAYS_INLINE int_lanes ints_add(int_lanes a, int_lanes b) { return _mm_add_epi32(a, b); }
ALWAYS_INLINE int_lanes ints_subtract(int_lanes a, int_lanes b) { return _mm_sub_epi32(a, b); }
ALWAYS_INLINE int_lanes ints_and(int_lanes a, int_lanes b) { return _mm_and_si128(a, b); }
ALWAYS_INLINE int_lanes ints_or(int_lanes a, int_lanes b) { return _mm_or_si128(a, b); }
ALWAYS_INLINE int_lanes ints_shift_left(int_lanes a, uint32_t bits)
{
    return _mm_sll_epi32(a, _mm_cvtsi32_si128((int)bits));
}
ALWAYS_INLINE int_lanes ints_shift_right(int_lanes a, uint32_t bits)
{
    return _mm_srl_epi32(a, _mm_cvtsi32_si128((int)bits));
}
ALWAYS_INLINE int_lanes ints_truncate(lanes a) { return _mm_cvttps_epi32(a); }

ALWAYS_INLINE int_lanes ints_multiply(int_lanes a, int_lanes b)
{
    __m128i even = _mm_mul_epu32(a, b),
            odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 8), _mm_shuffle_epi32(odd, 8));
}

ALWAYS_INLINE int_lanes ints_min(int_lanes a, int_lanes b)
{
    return _mm_castps_si128(
        lanes_select(ints_less(a, b), _mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}

ALWAYS_INLINE lanes lanes_from_ints(int_lanes a) { return _mm_cvtepi32_ps(a); }

ALWAYS_INLINE uint32_t ints_least(int_lanes a)
{
    int_lanes two = ints_min(a, _mm_shuffle_epi32(a, 0x4E));
    return (uint32_t)_mm_cvtsi128_si32(ints_min(two, _mm_shuffle_epi32(two, 0xB1)));
}

ALWAYS_INLINE void ints_store_pairs(uint32_t *to, int_lanes a, int_lanes b)
{
    ints_store(to, _mm_unpacklo_epi32(a, b));
    ints_store(to + LANES, _mm_unpackhi_epi32(a, b));
}

ALWAYS_INLINE int_lanes ints_shift_in(int_lanes a, lane_mask m)
{
    return ints_subtract(ints_add(a, a), _mm_castps_si128(m));
}

ALWAYS_INLINE int_lanes ints_running_sums(int_lanes a)
{
    a = ints_add(a, _mm_slli_si128(a, 4));
    return ints_add(a, _mm_slli_si128(a, 8));
}

ALWAYS_INLINE int_lanes ints_splat_last(int_lanes a) { return _mm_shuffle_epi32(a, 0xFF); }

ALWAYS_INLINE void ints_compress(uint32_t *to, uint32_t bits, int_lanes a)
{
    ints_store(to, a);
    to[bits & 1] = (uint32_t)_mm_cvtsi128_si32(_mm_shuffle_epi32(a, 1));
    to[lanes_counted(bits & 3)] = (uint32_t)_mm_cvtsi128_si32(_mm_shuffle_epi32(a, 2));
    to[lanes_counted(bits & 7)] = (uint32_t)_mm_cvtsi128_si32(_mm_shuffle_epi32(a, 3));
}
