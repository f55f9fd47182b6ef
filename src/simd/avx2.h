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
ALWAYS_INLINE lane_mask lanes_greater_equal(lanes a, lanes b)
{
    return _mm256_cmp_ps(a, b, _CMP_GE_OQ);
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
ALWAYS_INLINE int_lanes ints_where(lane_mask m, int_lanes a)
{
    return _mm256_and_si256(_mm256_castps_si256(m), a);
}
ALWAYS_INLINE int_lanes lanes_as_bits(lanes a) { return _mm256_castps_si256(a); }
ALWAYS_INLINE int_lanes ints_as_float_bits(int_lanes a)
{
    return _mm256_castps_si256(_mm256_cvtepi32_ps(a));
}
ALWAYS_INLINE int_lanes ints_add(int_lanes a, int_lanes b) { return _mm256_add_epi32(a, b); }
ALWAYS_INLINE int_lanes ints_subtract(int_lanes a, int_lanes b) { return _mm256_sub_epi32(a, b); }
ALWAYS_INLINE int_lanes ints_and(int_lanes a, int_lanes b) { return _mm256_and_si256(a, b); }
ALWAYS_INLINE int_lanes ints_or(int_lanes a, int_lanes b) { return _mm256_or_si256(a, b); }
ALWAYS_INLINE int_lanes ints_shift_left(int_lanes a, uint32_t bits)
{
    return _mm256_sll_epi32(a, _mm_cvtsi32_si128((int)bits));
}
ALWAYS_INLINE int_lanes ints_shift_right(int_lanes a, uint32_t bits)
{
    return _mm256_srl_epi32(a, _mm_cvtsi32_si128((int)bits));
}
ALWAYS_INLINE int_lanes ints_truncate(lanes a) { return _mm256_cvttps_epi32(a); }
ALWAYS_INLINE int_lanes ints_multiply(int_lanes a, int_lanes b) { return _mm256_mullo_epi32(a, b); }
ALWAYS_INLINE int_lanes ints_min(int_lanes a, int_lanes b) { return _mm256_min_epi32(a, b); }
ALWAYS_INLINE lane_mask ints_less(int_lanes a, int_lanes b)
{
    return _mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a));
}

ALWAYS_INLINE lanes lanes_from_ints(int_lanes a) { return _mm256_cvtepi32_ps(a); }

ALWAYS_INLINE uint32_t ints_least(int_lanes a)
{
    __m128i four = _mm_min_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    __m128i two = _mm_min_epi32(four, _mm_shuffle_epi32(four, 0x4E));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epi32(two, _mm_shuffle_epi32(two, 0xB1)));
}

ALWAYS_INLINE void ints_store_pairs(uint32_t *to, int_lanes a, int_lanes b)
{
    __m256i low = _mm256_unpacklo_epi32(a, b), high = _mm256_unpackhi_epi32(a, b);
    ints_store(to, _mm256_permute2x128_si256(low, high, 0x20));
    ints_store(to + LANES, _mm256_permute2x128_si256(low, high, 0x31));
}

ALWAYS_INLINE int_lanes ints_shift_in(int_lanes a, lane_mask m)
{
    return ints_subtract(ints_add(a, a), _mm256_castps_si256(m));
}

ALWAYS_INLINE int_lanes ints_running_sums(int_lanes a)
{
    a = ints_add(a, _mm256_slli_si256(a, 4));
    a = ints_add(a, _mm256_slli_si256(a, 8));
    __m256i halves = _mm256_shuffle_epi32(a, 0xFF);
    return ints_add(a, _mm256_permute2x128_si256(halves, halves, 0x08));
}

ALWAYS_INLINE int_lanes ints_splat_last(int_lanes a)
{
    return _mm256_permutevar8x32_epi32(a, ints_splat(LANES - 1));
}

// For each set of bits, the numbers of those that are set, a byte each.
// clang-format off
#define BITS_BELOW(m, k) ((((m) & ((1u << (k)) - 1)) * 0x200040008001u & 0x111111111111111u) % 15)
#define PLACE(m, k) ((uint64_t)((m) >> (k) & 1) * (k) << 8 * (BITS_BELOW(m, k)))
#define ORDER(m) (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) | PLACE(m, 7))
#define ORDERS_4(m) ORDER(m), ORDER((m) + 1), ORDER((m) + 2), ORDER((m) + 3)
#define ORDERS_16(m) ORDERS_4(m), ORDERS_4((m) + 4), ORDERS_4((m) + 8), ORDERS_4((m) + 12)
#define ORDERS_64(m) ORDERS_16(m), ORDERS_16((m) + 16), ORDERS_16((m) + 32), ORDERS_16((m) + 48)
static const uint64_t compress_orders[256] = {ORDERS_64(0u), ORDERS_64(64u), ORDERS_64(128u), ORDERS_64(192u)};
// clang-format on

ALWAYS_INLINE void ints_compress(uint32_t *to, uint32_t bits, int_lanes a)
{
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&compress_orders[bits]));
    ints_store(to, _mm256_permutevar8x32_epi32(a, order));
}

ALWAYS_INLINE uint32_t lanes_counted(uint32_t bits) { return count_bits(bits); }
