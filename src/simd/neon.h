// Four lanes of NEON, on aarch64. scalar.h defines the operations.
#pragma once

#include <arm_neon.h>

#include "base/compiler.h"
#include "base/scalar.h"
#include "simd/byte_orders.h"

enum { LANES = 4 };

typedef float32x4_t lanes;
typedef uint32x4_t int_lanes;
typedef uint32x4_t lane_mask;

ALWAYS_INLINE lanes lanes_splat(float x) { return vdupq_n_f32(x); }
ALWAYS_INLINE lanes lanes_load(const float *from) { return vld1q_f32(from); }
ALWAYS_INLINE void lanes_store(float *to, lanes a) { vst1q_f32(to, a); }
ALWAYS_INLINE lanes lanes_add(lanes a, lanes b) { return vaddq_f32(a, b); }
ALWAYS_INLINE lanes lanes_subtract(lanes a, lanes b) { return vsubq_f32(a, b); }
ALWAYS_INLINE lanes lanes_multiply(lanes a, lanes b) { return vmulq_f32(a, b); }
ALWAYS_INLINE lanes lanes_divide(lanes a, lanes b) { return vdivq_f32(a, b); }
ALWAYS_INLINE lanes lanes_sqrt(lanes a) { return vsqrtq_f32(a); }
ALWAYS_INLINE lanes lanes_abs(lanes a) { return vabsq_f32(a); }
ALWAYS_INLINE float lanes_least(lanes a) { return vminvq_f32(a); }
ALWAYS_INLINE lane_mask lanes_less(lanes a, lanes b) { return vcltq_f32(a, b); }
ALWAYS_INLINE lane_mask lanes_less_equal(lanes a, lanes b) { return vcleq_f32(a, b); }
ALWAYS_INLINE lane_mask lanes_greater_equal(lanes a, lanes b) { return vcgeq_f32(a, b); }
ALWAYS_INLINE lanes lanes_select(lane_mask m, lanes yes, lanes no) { return vbslq_f32(m, yes, no); }

// NEON's own minimum and maximum treat NaN and signed zeros differently from the other sets'.
ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) { return lanes_select(lanes_less(a, b), a, b); }
ALWAYS_INLINE lanes lanes_max(lanes a, lanes b) { return lanes_select(lanes_less(b, a), a, b); }

ALWAYS_INLINE void lanes_load_quads(const float *const from[LANES], size_t offset, lanes out[4])
{
    float32x4x2_t even = vzipq_f32(vld1q_f32(from[0] + offset), vld1q_f32(from[2] + offset));
    float32x4x2_t odd = vzipq_f32(vld1q_f32(from[1] + offset), vld1q_f32(from[3] + offset));
    UNROLL
    for (int k = 0; k < 2; k++) {
        out[2 * k] = vzip1q_f32(even.val[k], odd.val[k]);
        out[2 * k + 1] = vzip2q_f32(even.val[k], odd.val[k]);
    }
}

ALWAYS_INLINE lane_mask mask_and(lane_mask a, lane_mask b) { return vandq_u32(a, b); }
ALWAYS_INLINE lane_mask mask_or(lane_mask a, lane_mask b) { return vorrq_u32(a, b); }

ALWAYS_INLINE uint32_t mask_bits(lane_mask m)
{
    static const uint32_t weights[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(m, vld1q_u32(weights)));
}

ALWAYS_INLINE int_lanes ints_splat(uint32_t x) { return vdupq_n_u32(x); }
ALWAYS_INLINE int_lanes ints_load(const uint32_t *from) { return vld1q_u32(from); }
ALWAYS_INLINE void ints_store(uint32_t *to, int_lanes a) { vst1q_u32(to, a); }
ALWAYS_INLINE lane_mask ints_equal(int_lanes a, int_lanes b) { return vceqq_u32(a, b); }
ALWAYS_INLINE lane_mask ints_less(int_lanes a, int_lanes b)
{
    return vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b));
}
ALWAYS_INLINE int_lanes ints_min(int_lanes a, int_lanes b)
{
    return vreinterpretq_u32_s32(vminq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)));
}
ALWAYS_INLINE int_lanes ints_where(lane_mask m, int_lanes a) { return vandq_u32(m, a); }
ALWAYS_INLINE int_lanes lanes_as_bits(lanes a) { return vreinterpretq_u32_f32(a); }
ALWAYS_INLINE int_lanes ints_as_float_bits(int_lanes a)
{
    return vreinterpretq_u32_f32(vcvtq_f32_u32(a));
}
ALWAYS_INLINE int_lanes ints_add(int_lanes a, int_lanes b) { return vaddq_u32(a, b); }
ALWAYS_INLINE int_lanes ints_subtract(int_lanes a, int_lanes b) { return vsubq_u32(a, b); }
ALWAYS_INLINE int_lanes ints_multiply(int_lanes a, int_lanes b) { return vmulq_u32(a, b); }
ALWAYS_INLINE int_lanes ints_and(int_lanes a, int_lanes b) { return vandq_u32(a, b); }
ALWAYS_INLINE int_lanes ints_or(int_lanes a, int_lanes b) { return vorrq_u32(a, b); }
ALWAYS_INLINE int_lanes ints_shift_left(int_lanes a, uint32_t bits)
{
    return vshlq_u32(a, vdupq_n_s32((int32_t)bits));
}
ALWAYS_INLINE int_lanes ints_shift_right(int_lanes a, uint32_t bits)
{
    return vshlq_u32(a, vdupq_n_s32(-(int32_t)bits));
}
ALWAYS_INLINE int_lanes ints_truncate(lanes a) { return vreinterpretq_u32_s32(vcvtq_s32_f32(a)); }

ALWAYS_INLINE lanes lanes_from_ints(int_lanes a) { return vcvtq_f32_u32(a); }
ALWAYS_INLINE uint32_t ints_least(int_lanes a) { return vminvq_u32(a); }

ALWAYS_INLINE void ints_store_pairs(uint32_t *to, int_lanes a, int_lanes b)
{
    vst2q_u32(to, (uint32x4x2_t){{a, b}});
}

ALWAYS_INLINE int_lanes ints_shift_in(int_lanes a, lane_mask m)
{
    return ints_subtract(ints_add(a, a), m);
}

ALWAYS_INLINE int_lanes ints_running_sums(int_lanes a)
{
    a = ints_add(a, vextq_u32(ints_splat(0), a, 3));
    return ints_add(a, vextq_u32(ints_splat(0), a, 2));
}

ALWAYS_INLINE int_lanes ints_splat_last(int_lanes a) { return vdupq_laneq_u32(a, 3); }

ALWAYS_INLINE void ints_compress(uint32_t *to, uint32_t bits, int_lanes a)
{
    uint8x16_t order = vreinterpretq_u8_u32(vld1q_u32(compressing_order(bits)));
    ints_store(to, vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), order)));
}

ALWAYS_INLINE uint32_t lanes_counted(uint32_t bits) { return count_bits(bits); }
