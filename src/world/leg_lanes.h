// Legs in vector lanes, for kernels.
#pragma once

#include "simd/lanes.h"
#include "world/body.h"

enum { ORIGIN = 0, VELOCITY = DIM, START = 2 * DIM, REACH, LEG_FLOATS = 8 };
_Static_assert(sizeof(leg) == LEG_FLOATS * sizeof(float), "a leg is two quads");

typedef struct {
    lanes field[LEG_FLOATS];
} leg_lanes;

/// Reads the legs numbered `numbers[0]`, `numbers[step]` and so on.
ALWAYS_INLINE leg_lanes load_legs(const leg *legs, const uint32_t *numbers, size_t step)
{
    const float *from[LANES];
    UNROLL
    for (size_t k = 0; k < LANES; k++)
        from[k] = (const float *)&legs[numbers[k * step]];
    leg_lanes l;
    lanes_load_quads(from, 0, l.field);
    lanes_load_quads(from, 4, l.field + 4);
    return l;
}

ALWAYS_INLINE lanes scaled(lanes a, float factor) { return lanes_multiply(a, lanes_splat(factor)); }

ALWAYS_INLINE lanes dot(const lanes *a, const lanes *b)
{
    lanes sum = lanes_multiply(a[0], b[0]);
    UNROLL
    for (int k = 1; k < DIM; k++)
        sum = lanes_add(sum, lanes_multiply(a[k], b[k]));
    return sum;
}
