// The little vector maths that the command does for itself. A dimension's dim.h includes this.
#pragma once

#include <math.h>
#include <string.h>

#define FOR_EACH_AXIS(axis) for (int axis = 0; axis < DIM; axis++) /* NOLINT */

typedef NAME(vec) vec;
typedef NAME(body_def) body_def;

typedef struct {
    double at[DIM];
} dvec;

typedef struct {
    dvec min, max;
} extent;

static inline vec vec_from(const float *numbers)
{
    vec v;
    memcpy(&v, numbers, sizeof v);
    return v;
}

static inline dvec widen(vec v)
{
    float numbers[DIM];
    memcpy(numbers, &v, sizeof v);
    dvec wide;
    FOR_EACH_AXIS (k)
        wide.at[k] = numbers[k];
    return wide;
}

static inline vec narrow(dvec v)
{
    float numbers[DIM];
    FOR_EACH_AXIS (k) {
        volatile float rounded = (float)v.at[k]; // GCC 12 may skip a vectorised rounding.
        numbers[k] = rounded;
    }
    return vec_from(numbers);
}

/// `from + way * amount`.
static inline dvec along(dvec from, dvec way, double amount)
{
    FOR_EACH_AXIS (k)
        from.at[k] += way.at[k] * amount;
    return from;
}

static inline dvec between(dvec from, dvec to) { return along(to, from, -1); }
static inline dvec scaled(dvec v, double factor) { return along((dvec){{0}}, v, factor); }

static inline double dot(dvec a, dvec b)
{
    double sum = 0;
    FOR_EACH_AXIS (k)
        sum += a.at[k] * b.at[k];
    return sum;
}

static inline double length_of(dvec v) { return sqrt(dot(v, v)); }

/// Zero stays zero.
static inline dvec unit(dvec v) { return dot(v, v) > 0 ? scaled(v, 1 / length_of(v)) : v; }

/// The greatest magnitude among the axes.
static inline double magnitude_of(dvec v)
{
    double greatest = 0;
    FOR_EACH_AXIS (k)
        greatest = fmax(greatest, fabs(v.at[k]));
    return greatest;
}

static inline int sign_of(double number) { return (number > 0) - (number < 0); }

static inline dvec size_of(extent box) { return between(box.min, box.max); }
static inline dvec middle_of(extent box) { return along(box.min, size_of(box), 0.5); }
static inline double longest_side(extent box) { return magnitude_of(size_of(box)); }

/// In 2D, the area.
static inline double volume_of(extent box)
{
    double volume = 1;
    FOR_EACH_AXIS (k)
        volume *= box.max.at[k] - box.min.at[k];
    return volume;
}

static inline void include_ball(extent *box, dvec centre, double radius)
{
    FOR_EACH_AXIS (k) {
        box->min.at[k] = fmin(box->min.at[k], centre.at[k] - radius);
        box->max.at[k] = fmax(box->max.at[k], centre.at[k] + radius);
    }
}

/// Whether `point` is less than the box's longest side away from it, on every axis.
static inline bool is_near(extent box, dvec point)
{
    double reach = longest_side(box);
    bool near = true;
    FOR_EACH_AXIS (k)
        near &= point.at[k] > box.min.at[k] - reach && point.at[k] < box.max.at[k] + reach;
    return near;
}
