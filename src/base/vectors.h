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

// Each of these defines a function that applies `expression` to each axis `k` in turn.
#define DEFINE_VEC(name, parameters, expression)                                                   \
    ALWAYS_INLINE vec name parameters                                                              \
    {                                                                                              \
        vec result = {0};                                                                          \
        FOR_EACH_AXIS (k)                                                                          \
            AXES(result)[k] = (expression);                                                        \
        return result;                                                                             \
    }
#define DEFINE_DVEC(name, parameters, expression)                                                  \
    ALWAYS_INLINE dvec name parameters                                                             \
    {                                                                                              \
        dvec result = {0};                                                                         \
        FOR_EACH_AXIS (k)                                                                          \
            DAXES(result)[k] = (expression);                                                       \
        return result;                                                                             \
    }

// The analyser loses track of a struct that is copied whole and then read as an array.
// NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult)
// clang-format off
DEFINE_VEC(vec_splat,      (float x),               x)
DEFINE_VEC(vec_add,        (vec a, vec b),          AXES(a)[k] + AXES(b)[k])
DEFINE_VEC(vec_subtract,   (vec a, vec b),          AXES(a)[k] - AXES(b)[k])
DEFINE_VEC(vec_scale,      (vec a, float s),        AXES(a)[k] * s)
DEFINE_VEC(vec_add_scaled, (vec a, vec b, float s), AXES(a)[k] + AXES(b)[k] * s)
DEFINE_VEC(vec_min,        (vec a, vec b),          min_float(AXES(a)[k], AXES(b)[k]))
DEFINE_VEC(vec_max,        (vec a, vec b),          max_float(AXES(a)[k], AXES(b)[k]))
DEFINE_VEC(narrow,         (dvec a),                to_float(DAXES(a)[k]))

DEFINE_DVEC(widen,           (vec a),                    (double)AXES(a)[k])
DEFINE_DVEC(dvec_add,        (dvec a, dvec b),           DAXES(a)[k] + DAXES(b)[k])
DEFINE_DVEC(dvec_subtract,   (dvec a, dvec b),           DAXES(a)[k] - DAXES(b)[k])
DEFINE_DVEC(dvec_scale,      (dvec a, double s),         DAXES(a)[k] * s)
DEFINE_DVEC(dvec_add_scaled, (dvec a, dvec b, double s), DAXES(a)[k] + DAXES(b)[k] * s)
DEFINE_DVEC(dvec_between,    (vec from, vec to),         (double)AXES(to)[k] - (double)AXES(from)[k])
// clang-format on
// NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult)

ALWAYS_INLINE float vec_length(vec a) { return sqrtf(vec_dot(a, a)); }
ALWAYS_INLINE double dvec_length(dvec a) { return sqrt(dvec_dot(a, a)); }

ALWAYS_INLINE double dvec_taxicab(dvec v)
{
    double sum = fabs(v.x);
    UNROLL for (int k = 1; k < DIM; k++) sum += fabs(DAXES(v)[k]);
    return sum;
}

/// The greatest magnitude among the axes.
ALWAYS_INLINE float vec_magnitude(vec a)
{
    float greatest = 0;
    FOR_EACH_AXIS (k)
        greatest = max_float(greatest, fabsf(AXES(a)[k]));
    return greatest;
}

ALWAYS_INLINE bool vec_less_equal(vec a, vec b)
{
    bool all = true;
    FOR_EACH_AXIS (k)
        all &= AXES(a)[k] <= AXES(b)[k];
    return all;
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
