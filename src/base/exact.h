// Sums whose sign is exact, after Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast
// Robust Geometric Predicates" (1997). The product of two floats is exact in double, so a
// determinant of floats is such a sum.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define exact_sum carom_exact_sum
/// The sum, to within a rounding or two, and zero only if it is truly zero. Overwrites `terms`.
double exact_sum(double *terms, size_t count);

/// A few roundings in double leave a result good to six digits if it is this part of its terms.
static const double reliable_part = 0x1p-30;

/// Whether a difference of two rounded products needs no exact sum.
static inline bool is_reliable(double left, double right)
{
    return fabs(left - right) > reliable_part * (fabs(left) + fabs(right));
}

static inline int sign_of(double x) { return (x > 0) - (x < 0); }
