// Exact sums of determinants of floats, from which every exact decision in 3D is made.
#pragma once

#include "base/exact.h"
#include "dim.h"

/// The longest sum is of ten volumes, each of twelve terms.
typedef struct {
    size_t count;
    double items[120];
} terms;

static inline int next_axis(int axis) { return axis == 2 ? 0 : axis + 1; }

/// Adds one component of the cross product of `a` and `b`.
static inline void add_area(terms *t, vec a, vec b, int axis)
{
    int u = next_axis(axis), v = next_axis(u);
    t->items[t->count++] = (double)AXES(a)[u] * AXES(b)[v];
    t->items[t->count++] = -(double)AXES(a)[v] * AXES(b)[u];
}

/// Adds the triple product. Half of a double, split by Veltkamp's method, times a float is exact.
static inline void add_volume(terms *t, vec a, vec b, vec c)
{
    FOR_EACH_AXIS (k) {
        if (AXES(c)[k] == 0)
            continue;
        add_area(t, a, b, k);
        for (double *term = t->items + t->count - 2, *end = term + 2; term < end; term++) {
            double spread = *term * (0x1p27 + 1), high = spread - (spread - *term);
            t->items[t->count++] = (*term - high) * AXES(c)[k];
            *term = high * AXES(c)[k];
        }
    }
}

/// Gives the sum, which is zero only if it truly is, and starts a new one.
static inline double take_sum(terms *t)
{
    size_t count = t->count;
    t->count = 0;
    return exact_sum(t->items, count);
}

/// Twice the area of three points, seen down an axis; positive if they run anticlockwise.
static inline double area_seen_along(vec a, vec b, vec c, int axis)
{
    int u = next_axis(axis), v = next_axis(u);
    dvec first = dvec_between(a, b), second = dvec_between(a, c);
    double left = DAXES(first)[u] * DAXES(second)[v], right = DAXES(first)[v] * DAXES(second)[u];
    if (fabs(left - right) >= 0x1p-8 * (fabs(left) + fabs(right)))
        return left - right;
    terms t;
    t.count = 0;
    add_area(&t, a, b, axis);
    add_area(&t, b, c, axis);
    add_area(&t, c, a, axis);
    return take_sum(&t);
}
