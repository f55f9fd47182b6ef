// Directions in space that stay true when their sources are all but parallel.
#pragma once

#include "shape/hull.h"
#include "shape/pair.h"

/// `a` cross `b`, square to both within a rounding however small it is. `a` is not zero.
ALWAYS_INLINE dvec steady_cross(dvec a, dvec b)
{
    dvec cross = dvec_cross(a, b);
    double a_squared = dvec_dot(a, a);
    if (dvec_dot(cross, cross) > 0x1p-6 * a_squared * dvec_dot(b, b))
        return cross;
    return dvec_add_scaled(cross, a, -dvec_dot(cross, a) / a_squared);
}

ALWAYS_INLINE int greatest_axis(dvec v)
{
    int axis = fabs(v.y) > fabs(v.x);
    return fabs(v.z) > fabs(DAXES(v)[axis]) ? 2 : axis;
}

/// Some vector that is square to `v`, and zero only if that is.
ALWAYS_INLINE dvec any_square_to(dvec v)
{
    return greatest_axis(v) == 1 ? (dvec){v.y, -v.x, 0} : dvec_cross(v, (dvec){0, 1, 0});
}

/// The view in which a face with this normal keeps most of its area, and its sense.
ALWAYS_INLINE projection view_against(dvec normal)
{
    int axis = greatest_axis(normal), next = (axis + 1) % 3, last = (axis + 2) % 3;
    return DAXES(normal)[axis] > 0 ? (projection){next, last} : (projection){last, next};
}
