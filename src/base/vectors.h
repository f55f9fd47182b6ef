// Vector maths written once for any DIM. A dimension's dim.h includes this after its types.
// `vec` is what is stored; `dvec`, in double, is what decides.
#pragma once

#include "base/check.h"
#include "base/compiler.h"
#include "base/scalar.h"

#define FOR_EACH_AXIS(axis) UNROLL for (int axis = 0; axis < DIM; axis++) /* NOLINT */

/// A `vec` or a `dvec` as an array of DIM numbers.
#define AXES(v) ((float *)&(v))
#define DAXES(v) ((double *)&(v))

_Static_assert(sizeof(vec) == DIM * sizeof(float), "AXES needs a vec to have no padding");

// Each of these is one axis of a result. They name members, since a vector that is indexed
// has to live in memory, which makes debug and sanitized builds several times slower.
// clang-format off
#define SAME(k)       s
#define SUM(k)        (a.k + b.k)
#define DIFFERENCE(k) (a.k - b.k)
#define SCALED(k)     (a.k * s)
#define SUM_SCALED(k) (a.k + b.k * s)
#define LESSER(k)     min_float(a.k, b.k)
#define GREATER(k)    max_float(a.k, b.k)
#define NARROWED(k)   to_float(a.k)
#define WIDENED(k)    (double)a.k
#define MAGNITUDE(k)  fabs(a.k)
#define AT_MOST(k)    (a.k <= b.k)

ALWAYS_INLINE vec vec_splat(float s)                    { return (vec){PER_AXIS(SAME)}; }
ALWAYS_INLINE vec vec_add(vec a, vec b)                 { return (vec){PER_AXIS(SUM)}; }
ALWAYS_INLINE vec vec_subtract(vec a, vec b)            { return (vec){PER_AXIS(DIFFERENCE)}; }
ALWAYS_INLINE vec vec_scale(vec a, float s)             { return (vec){PER_AXIS(SCALED)}; }
ALWAYS_INLINE vec vec_add_scaled(vec a, vec b, float s) { return (vec){PER_AXIS(SUM_SCALED)}; }
ALWAYS_INLINE vec vec_min(vec a, vec b)                 { return (vec){PER_AXIS(LESSER)}; }
ALWAYS_INLINE vec vec_max(vec a, vec b)                 { return (vec){PER_AXIS(GREATER)}; }
ALWAYS_INLINE vec narrow(dvec a)                        { return (vec){PER_AXIS(NARROWED)}; }

ALWAYS_INLINE dvec widen(vec a)                              { return (dvec){PER_AXIS(WIDENED)}; }
ALWAYS_INLINE dvec dvec_add(dvec a, dvec b)                  { return (dvec){PER_AXIS(SUM)}; }
ALWAYS_INLINE dvec dvec_subtract(dvec a, dvec b)             { return (dvec){PER_AXIS(DIFFERENCE)}; }
ALWAYS_INLINE dvec dvec_scale(dvec a, double s)              { return (dvec){PER_AXIS(SCALED)}; }
ALWAYS_INLINE dvec dvec_add_scaled(dvec a, dvec b, double s) { return (dvec){PER_AXIS(SUM_SCALED)}; }

ALWAYS_INLINE double dvec_taxicab(dvec a)       { return FOLD_AXES(MAGNITUDE, +); }
ALWAYS_INLINE bool vec_less_equal(vec a, vec b) { return FOLD_AXES(AT_MOST, &); }
// clang-format on

#undef SAME
#undef SUM
#undef DIFFERENCE
#undef SCALED
#undef SUM_SCALED
#undef LESSER
#undef GREATER
#undef NARROWED
#undef WIDENED
#undef MAGNITUDE
#undef AT_MOST

ALWAYS_INLINE dvec dvec_between(vec from, vec to) { return dvec_subtract(widen(to), widen(from)); }

ALWAYS_INLINE float vec_length(vec a) { return sqrtf(vec_dot(a, a)); }
ALWAYS_INLINE double dvec_length(dvec a) { return sqrt(dvec_dot(a, a)); }

/// The greatest magnitude among the axes.
ALWAYS_INLINE float vec_magnitude(vec a)
{
    float greatest = 0;
    FOR_EACH_AXIS (k)
        greatest = max_float(greatest, fabsf(AXES(a)[k]));
    return greatest;
}

static inline carom_status check_vec(vec a)
{
    FOR_EACH_AXIS (k)
        TRY(check_magnitude(AXES(a)[k]));
    return CAROM_OK;
}

/// Allows infinite sides.
static inline carom_status check_bounds(bounds b)
{
    if (vec_less_equal(b.min, b.max))
        return CAROM_OK;
    bool has_nan = !vec_less_equal(b.min, b.min) || !vec_less_equal(b.max, b.max);
    return has_nan ? CAROM_ERROR_NOT_FINITE : CAROM_ERROR_BAD_BOUNDS;
}

ALWAYS_INLINE bounds bounds_grow(bounds b, float margin)
{
    return (bounds){vec_subtract(b.min, vec_splat(margin)), vec_add(b.max, vec_splat(margin))};
}

ALWAYS_INLINE bounds bounds_union(bounds a, bounds b)
{
    return (bounds){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}

/// Holds nothing, and leaves any box unchanged in a union.
ALWAYS_INLINE bounds bounds_empty(void)
{
    return (bounds){vec_splat(INFINITY), vec_splat(-INFINITY)};
}

ALWAYS_INLINE bool bounds_overlap(bounds a, bounds b)
{
    bool starts_in_time = vec_less_equal(a.min, b.max), ends_in_time = vec_less_equal(b.min, a.max);
    return starts_in_time & ends_in_time;
}

ALWAYS_INLINE bool bounds_contain(bounds outer, bounds inner)
{
    bool above = vec_less_equal(outer.min, inner.min), below = vec_less_equal(inner.max, outer.max);
    return above & below;
}

/// The corner of a box that lies farthest in a direction.
ALWAYS_INLINE vec corner_towards(bounds box, dvec direction)
{
    FOR_EACH_AXIS (k)
        AXES(box.min)[k] = DAXES(direction)[k] > 0 ? AXES(box.max)[k] : AXES(box.min)[k];
    return box.min;
}
