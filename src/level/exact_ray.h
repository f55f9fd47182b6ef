// A ray between any two points, without the rounding of their difference.
#pragma once

#include "base/exact.h"
#include "dim.h"

/// A ray whose end is `start + move + extra` in exact arithmetic. The sum can name any float.
typedef struct {
    vec start, move, extra;
} exact_ray;

ALWAYS_INLINE dvec whole_move(const exact_ray *ray)
{
    return dvec_add(widen(ray->move), widen(ray->extra));
}

/// The difference of two floats is a float and a remainder, which is one too.
static inline exact_ray exact_ray_between(vec start, vec end)
{
    vec move = vec_subtract(end, start), taken = vec_subtract(move, end);
    vec extra = vec_subtract(vec_subtract(end, vec_subtract(move, taken)), vec_add(start, taken));
    return (exact_ray){start, move, extra};
}

static inline int longest_axis(dvec v)
{
    int longest = 0;
    FOR_EACH_AXIS (k)
        longest = fabs(DAXES(v)[k]) > fabs(DAXES(v)[longest]) ? k : longest;
    return longest;
}

/// The fraction at which a ray reaches a point on its line. It is above 1 only past the end.
static inline double fraction_in_line(const exact_ray *ray, vec point)
{
    dvec move = whole_move(ray);
    int k = longest_axis(move);
    double beyond[] = {AXES(point)[k], -AXES(ray->start)[k], -AXES(ray->move)[k],
                       -AXES(ray->extra)[k]};
    if (exact_sum(beyond, 4) * DAXES(move)[k] > 0)
        return 2;
    return min_double(((double)AXES(point)[k] - AXES(ray->start)[k]) / DAXES(move)[k], 1);
}

/// The first fraction after its start at which a ray is in this stretch of its line, or infinity.
static inline double first_fraction_between(double from, double to)
{
    return to > 0 && from <= 1 ? max_double(from, 0) : INFINITY;
}
