// A moving point against a ball: how a swept ball meets a corner, in any dimension.
#pragma once

#include "dim.h"

// A depth under this part of a squared radius is double's rounding, and counts as touching.
static const double touching_tolerance = 0x1p-40;

/// When a point that is `offset` from a centre first presses to within `radius` of it; or infinity.
static inline double time_to_enter_ball(dvec offset, dvec velocity, double radius)
{
    double closing = -dvec_dot(offset, velocity);
    double most = dvec_dot(velocity, velocity) * radius * radius;
    double room = most - dvec_area_squared(offset, velocity);
    if (closing <= 0 || room <= touching_tolerance * most)
        return INFINITY;
    return max_double((dvec_dot(offset, offset) - radius * radius) / (closing + sqrt(room)), 0);
}
