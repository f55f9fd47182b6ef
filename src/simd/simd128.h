// Four lanes of WebAssembly's SIMD128. scalar.h defines the operations.
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.h"
#include "base/scalar.h"
#include "simd/byte_orders.h"

enum { LANES = 4 };

typedef v128_t lanes;
typedef v128_t int_lanes;
typedef v128_t lane_mask;

ALWAYS_INLINE lanes lanes_splat(float x) { return wasm_f32x4_splat(x); }
ALWAYS_INLINE lanes lanes_load(const float *from) { return wasm_v128_load(from); }
ALWAYS_INLINE void lanes_store(float *to, lanes a) { wasm_v128_store(to, a); }
ALWAYS_INLINE lanes lanes_add(lanes a, lanes b) { return wasm_f32x4_add(a, b); }
ALWAYS_INLINE lanes lanes_subtract(lanes a, lanes b) { return wasm_f32x4_sub(a, b); }
ALWAYS_INLINE lanes lanes_multiply(lanes a, lanes b) { return wasm_f32x4_mul(a, b); }
ALWAYS_INLINE lanes lanes_divide(lanes a, lanes b) { return wasm_f32x4_div(a, b); }
ALWAYS_INLINE lanes lanes_sqrt(lanes a) { return wasm_f32x4_sqrt(a); }
ALWAYS_INLINE lanes lanes_abs(lanes a) { return wasm_f32x4_abs(a); }

// The pseudo-minimum and -maximum keep their first operand at a tie or a NaN.
ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) { return wasm_f32x4_pmin(b, a); }
ALWAYS_INLINE lanes lanes_max(lanes a, lanes b) { return wasm_f32x4_pmax(b, a); }

ALWAYS_INLINE float lanes_least(lanes a)
{
    lanes two = lanes_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 2, 3));
    return wasm_f32x4_extract_lane(lanes_min(two, wasm_i32x4_shuffle(two, two, 1, 1, 1, 1)), 0);
}

ALWAYS_INLINE lane_mask lanes_less(lanes a, lanes b) { return wasm_f32x4_lt(a, b); }
ALWAYS_INLINE lane_mask lanes_less_equal(lanes a, lanes b) { return wasm_f32x4_le(a, b); }
ALWAYS_INLINE lane_mask lanes_greater_equal(lanes a, lanes b) { return wasm_f32x4_ge(a, b); }
ALWAYS_INLINE lanes lanes_select(lane_mask m, lanes yes, lanes no)
{
    return wasm_v128_bitselect(yes, no, m);
}

ALWAYS_INLINE v128_t zip_low(v128_t a, v128_t b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
ALWAYS_INLINE v128_t zip_high(v128_t a, v128_t b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }

ALWAYS_INLINE void lanes_load_quads(const float *const from[LANES], size_t offset, lanes out[4])
{
    lanes a = lanes_load(from[0] + offset), b = lanes_load(from[1] + offset);
    lanes c = lanes_load(from[2] + offset), d = lanes_load(from[3] + offset);
    out[0] = zip_low(zip_low(a, c), zip_low(b, d));
    out[1] = zip_high(zip_low(a, c), zip_low(b, d));
    out[2] = zip_low(zip_high(a, c), zip_high(b, d));
    out[3] = zip_high(zip_high(a, c), zip_high(b, d));
}

ALWAYS_INLINE lane_mask mask_and(lane_mask a, lane_mask b) { return wasm_v128_and(a, b); }
ALWAYS_INLINE lane_mask mask_or(lane_mask a, lane_mask b) { return wasm_v128_or(a, b); }
ALWAYS_INLINE uint32_t mask_bits(lane_mask m) { return (uint32_t)wasm_i32x4_bitmask(m); }

ALWAYS_INLINE int_lanes ints_splat(uint32_t x) { return wasm_i32x4_splat((int32_t)x); }
ALWAYS_INLINE int_lanes ints_load(const uint32_t *from) { return wasm_v128_load(from); }
ALWAYS_INLINE void ints_store(uint32_t *to, int_lanes a) { wasm_v128_store(to, a); }
ALWAYS_INLINE lane_mask ints_equal(int_lanes a, int_lanes b) { return wasm_i32x4_eq(a, b); }
ALWAYS_INLINE lane_mask ints_less(int_lanes a, int_lanes b) { return wasm_i32x4_lt(a, b); }
ALWAYS_INLINE int_lanes ints_min(int_lanes a, int_lanes b) { return wasm_i32x4_min(a, b); }
ALWAYS_INLINE int_lanes ints_where(lane_mask m, int_lanes a) { return wasm_v128_and(m, a); }
ALWAYS_INLINE int_lanes lanes_as_bits(lanes a) { return a; }
ALWAYS_INLINE int_lanes ints_as_float_bits(int_lanes a) { return wasm_f32x4_convert_i32x4(a); }
ALWAYS_INLINE int_lanes ints_add(int_lanes a, int_lanes b) { return wasm_i32x4_add(a, b); }
ALWAYS_INLINE int_lanes ints_subtract(int_lanes a, int_lanes b) { return wasm_i32x4_sub(a, b); }
ALWAYS_INLINE int_lanes ints_multiply(int_lanes a, int_lanes b) { return wasm_i32x4_mul(a, b); }
ALWAYS_INLINE int_lanes ints_and(int_lanes a, int_lanes b) { return wasm_v128_and(a, b); }
ALWAYS_INLINE int_lanes ints_or(int_lanes a, int_lanes b) { return wasm_v128_or(a, b); }
ALWAYS_INLINE int_lanes ints_shift_left(int_lanes a, uint32_t bits)
{
    return wasm_i32x4_shl(a, bits);
}
ALWAYS_INLINE int_lanes ints_shift_right(int_lanes a, uint32_t bits)
{
    return wasm_u32x4_shr(a, bits);
}
ALWAYS_INLINE int_lanes ints_truncate(lanes a) { return wasm_i32x4_trunc_sat_f32x4(a); }

ALWAYS_INLINE lanes lanes_from_ints(int_lanes a) { return wasm_f32x4_convert_i32x4(a); }

ALWAYS_INLINE uint32_t ints_least(int_lanes a)
{
    int_lanes two = ints_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 2, 3));
    return (uint32_t)wasm_i32x4_extract_lane(
        ints_min(two, wasm_i32x4_shuffle(two, two, 1, 1, 1, 1)), 0);
}

ALWAYS_INLINE void ints_store_pairs(uint32_t *to, int_lanes a, int_lanes b)
{
    ints_store(to, zip_low(a, b));
    ints_store(to + LANES, zip_high(a, b));
}

ALWAYS_INLINE int_lanes ints_shift_in(int_lanes a, lane_mask m)
{
    return ints_subtract(ints_add(a, a), m);
}

ALWAYS_INLINE int_lanes ints_running_sums(int_lanes a)
{
    a = ints_add(a, wasm_i32x4_shuffle(ints_splat(0), a, 3, 4, 5, 6));
    return ints_add(a, wasm_i32x4_shuffle(ints_splat(0), a, 2, 3, 4, 5));
}

ALWAYS_INLINE int_lanes ints_splat_last(int_lanes a)
{
    return wasm_i32x4_shuffle(a, a, 3, 3, 3, 3);
}

ALWAYS_INLINE void ints_compress(uint32_t *to, uint32_t bits, int_lanes a)
{
    ints_store(to, wasm_i8x16_swizzle(a, ints_load(compressing_order(bits))));
}

ALWAYS_INLINE uint32_t lanes_counted(uint32_t bits) { return count_bits(bits); }
