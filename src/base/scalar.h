// Maths on single numbers. Unlike fmin and fmax these are one instruction, and give `b` on NaN.
#pragma once

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

static inline float min_float(float a, float b) { return a < b ? a : b; }
static inline float max_float(float a, float b) { return a > b ? a : b; }
static inline double min_double(double a, double b) { return a < b ? a : b; }
static inline double max_double(double a, double b) { return a > b ? a : b; }
static inline size_t min_size(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t max_size(size_t a, size_t b) { return a > b ? a : b; }

static inline uint32_t float_bits(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/// The greatest float that is not above `x`, which is positive or +0.
static inline float round_down(double x)
{
    float nearest = (float)x;
    return float_from_bits(float_bits(nearest) - ((double)nearest > x));
}

/// The float after `x`, which is positive or +0.
static inline float next_float(float x) { return float_from_bits(float_bits(x) + 1); }

/// The least float that is not below `x`, of either sign.
static inline float float_at_least(double x)
{
    float nearest = to_float(x);
    if ((double)nearest >= x)
        return nearest;
    return float_from_bits(x > 0 ? float_bits(nearest) + 1 : float_bits(nearest) - 1);
}

/// The finaliser of SplitMix64: each bit of the result depends on every bit of `x`.
static inline uint64_t scramble(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9u;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBu;
    return x ^ (x >> 31);
}

/// `max(x, 0)`, in a form that compilers do not turn into a branch.
static inline double positive_part(double x) { return (x + fabs(x)) / 2; }
