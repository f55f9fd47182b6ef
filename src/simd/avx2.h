// Eight lanes of AVX2. scalar.h defines the operations.
#pragma once

#include <immintrin.h>

#include "base/compiler.h"
#include "base/scalar.h"

enum { LANES = 8 };

typedef __m256 lanes;
typedef __m256i int_lanes;
typedef __m256 lane_mask;

ALWAYS_INLINE lanes lanes_splat(float x) { return _mm256_set1_ps(x); }
ALWAYS_INLINE lanes lanes_load(const float *from) { return _mm256_loadu_ps(from); }
ALWAYS_INLINE void lanes_store(float *to, lanes a) { _mm256_storeu_ps(to, a); }
ALWAYS_INLINE lanes lanes_add(lanes a, lanes b) { return _mm256_add_ps(a, b); }
ALWAYS_INLINE lanes lanes_subtract(lanes a, lanes b) { return _mm256_sub_ps(a, b); }
ALWAYS_INLINE lanes lanes_multiply(lanes a, lanes b) { return _mm256_mul_ps(a, b); }
ALWAYS_INLINE lanes lanes_divide(lanes a, lanes b) { return _mm256_div_ps(a, b); }
ALWAYS_INLINE lanes lanes_sqrt(lanes a) { return _mm256_sqrt_ps(a); }
ALWAYS_INLINE lanes lanes_abs(lanes a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a); }
ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) { return _mm256_min_ps(a, b); }
ALWAYS_INLINE lanes lanes_max(lanes a, lanes b) { return _mm256_max_ps(a, b); }

ALWAYS_INLINE float lanes_least(lanes a)
{
    __m128 four = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)));
}

ALWAYS_INLINE lane_mask lanes_less(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
ALWAYS_INLINE lane_mask lanes_less_equal(lanes a, lanes b)
{
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}
ALWAYS_INLINE lanes lanes_select(lane_mask m, lanes yes, lanes no)
{
    return _mm256_blendv_ps(no, yes, m);
}

ALWAYS_INLINE void lanes_load_quads(const float *const from[LANES], size_t offset, lanes out[4])
{
    lanes rows[4];
    UNROLL
    for (int k = 0; k < 4; k++)
        rows[k] = _mm256_loadu2_m128(from[k + 4] + offset, from[k] + offset);
    lanes low01 = _mm256_unpacklo_ps(rows[0], rows[1]),
          low23 = _mm256_unpacklo_ps(rows[2], rows[3]);
    lanes high01 = _mm256_unpackhi_ps(rows[0], rows[1]),
          high23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    out[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    out[1] = _mm256_shuffle_ps(low01, low23, 0xEE);
    out[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    out[3] = _mm256_shuffle_ps(high01, high23, 0xEE);
}

ALWAYS_INLINE lane_mask mask_and(lane_mask a, lane_mask b) { return _mm256_and_ps(a, b); }
ALWAYS_INLINE lane_mask mask_or(lane_mask a, lane_mask b) { return _mm256_or_ps(a, b); }
ALWAYS_INLINE uint32_t mask_bits(lane_mask m) { return (uint32_t)_mm256_movemask_ps(m); }

ALWAYS_INLINE int_lanes ints_splat(uint32_t x) { return _mm256_set1_epi32((int)x); }
ALWAYS_INLINE int_lanes ints_load(const uint32_t *from)
{
    return _mm256_loadu_si256((const void *)from);
}
ALWAYS_INLINE void ints_store(uint32_t *to, int_lanes a) { _mm256_storeu_si256((void *)to, a); }
ALWAYS_INLINE lane_mask ints_equal(int_lanes a, int_lanes b)
{
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b));
}
