// One lane, in plain C: the fallback, and the definition of each operation. No address need be
// aligned. Arithmetic is IEEE in every instruction set, so each lane gets the same bits.
#pragma once

#include "base/compiler.h"
#include "base/scalar.h"

enum { LANES = 1 };

typedef float lanes;
typedef uint32_t int_lanes;
typedef uint32_t lane_mask;

ALWAYS_INLINE lanes lanes_splat(float x) { return x; }
ALWAYS_INLINE lanes lanes_load(const float *from) { return *from; }
ALWAYS_INLINE void lanes_store(float *to, lanes a) { *to = a; }
ALWAYS_INLINE lanes lanes_add(lanes a, lanes b) { return a + b; }
ALWAYS_INLINE lanes lanes_subtract(lanes a, lanes b) { return a - b; }
ALWAYS_INLINE lanes lanes_multiply(lanes a, lanes b) { return a * b; }
ALWAYS_INLINE lanes lanes_divide(lanes a, lanes b) { return a / b; }
ALWAYS_INLINE lanes lanes_sqrt(lanes a) { return sqrtf(a); }
ALWAYS_INLINE lanes lanes_abs(lanes a) { return fabsf(a); }

/// These give `b` if `a` is NaN.
ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) { return min_float(a, b); }
ALWAYS_INLINE lanes lanes_max(lanes a, lanes b) { return max_float(a, b); }

/// The least of the lanes, none of which is NaN.
ALWAYS_INLINE float lanes_least(lanes a) { return a; }

/// Comparisons with NaN are false.
ALWAYS_INLINE lane_mask lanes_less(lanes a, lanes b) { return a < b; }
ALWAYS_INLINE lane_mask lanes_less_equal(lanes a, lanes b) { return a <= b; }
ALWAYS_INLINE lane_mask lanes_greater_equal(lanes a, lanes b) { return a >= b; }

ALWAYS_INLINE lanes lanes_select(lane_mask m, lanes yes, lanes no) { return m ? yes : no; }

/// Reads four floats from each lane's address: `out[k]` holds every lane's kth.
ALWAYS_INLINE void lanes_load_quads(const float *const from[LANES], size_t offset, lanes out[4])
{
    memcpy(out, from[0] + offset, 4 * sizeof(float));
}

ALWAYS_INLINE lane_mask mask_and(lane_mask a, lane_mask b) { return a & b; }
ALWAYS_INLINE lane_mask mask_or(lane_mask a, lane_mask b) { return a | b; }

/// Bit k is set if lane k is.
ALWAYS_INLINE uint32_t mask_bits(lane_mask m) { return m; }

ALWAYS_INLINE int_lanes ints_splat(uint32_t x) { return x; }
ALWAYS_INLINE int_lanes ints_load(const uint32_t *from) { return *from; }
ALWAYS_INLINE void ints_store(uint32_t *to, int_lanes a) { *to = a; }
ALWAYS_INLINE lane_mask ints_equal(int_lanes a, int_lanes b) { return a == b; }
ALWAYS_INLINE int_lanes ints_add(int_lanes a, int_lanes b) { return a + b; }
ALWAYS_INLINE int_lanes ints_subtract(int_lanes a, int_lanes b) { return a - b; }
ALWAYS_INLINE int_lanes ints_multiply(int_lanes a, int_lanes b) { return a * b; }
ALWAYS_INLINE int_lanes ints_and(int_lanes a, int_lanes b) { return a & b; }
ALWAYS_INLINE int_lanes ints_or(int_lanes a, int_lanes b) { return a | b; }
ALWAYS_INLINE int_lanes ints_shift_left(int_lanes a, uint32_t bits) { return a << bits; }

/// Shifts zeros in.
ALWAYS_INLINE int_lanes ints_shift_right(int_lanes a, uint32_t bits) { return a >> bits; }

/// These two take the integers as signed.
ALWAYS_INLINE lane_mask ints_less(int_lanes a, int_lanes b) { return (int32_t)a < (int32_t)b; }
ALWAYS_INLINE int_lanes ints_min(int_lanes a, int_lanes b) { return ints_less(a, b) ? a : b; }

/// `a` in the lanes that are set, and 0 in the rest.
ALWAYS_INLINE int_lanes ints_where(lane_mask m, int_lanes a) { return m ? a : 0; }

/// The same bits, as integers.
ALWAYS_INLINE int_lanes lanes_as_bits(lanes a) { return float_bits(a); }

/// The bits of the nearest float to each integer, which is not negative.
ALWAYS_INLINE int_lanes ints_as_float_bits(int_lanes a) { return float_bits((float)a); }

/// Rounds towards zero. Each lane is under 2^31 in magnitude.
ALWAYS_INLINE int_lanes ints_truncate(lanes a) { return (uint32_t)(int32_t)a; }

/// The nearest float to each integer, which is not negative.
ALWAYS_INLINE lanes lanes_from_ints(int_lanes a) { return (float)a; }

/// The least of the integers, none of which is negative.
ALWAYS_INLINE uint32_t ints_least(int_lanes a) { return a; }

/// Stores 2 * LANES numbers, from `a` and `b` in turn.
ALWAYS_INLINE void ints_store_pairs(uint32_t *to, int_lanes a, int_lanes b)
{
    to[0] = a;
    to[1] = b;
}

/// Shifts each lane left by one, and sets its lowest bit if the mask's lane is set.
ALWAYS_INLINE int_lanes ints_shift_in(int_lanes a, lane_mask m) { return 2 * a + m; }

/// Each lane plus all those before it.
ALWAYS_INLINE int_lanes ints_running_sums(int_lanes a) { return a; }

/// The last lane, in every lane.
ALWAYS_INLINE int_lanes ints_splat_last(int_lanes a) { return a; }

/// Stores the lanes whose bits are set, side by side. May write anything to the rest of LANES.
ALWAYS_INLINE void ints_compress(uint32_t *to, uint32_t bits, int_lanes a)
{
    (void)bits;
    *to = a;
}

/// How many lanes have their bits set.
ALWAYS_INLINE uint32_t lanes_counted(uint32_t bits) { return bits; }
