// The part of a difference of cores that GJK has found nearest to the origin so far.
#pragma once

#include "shape/pair.h"

typedef struct {
    dvec point; ///< Of the difference.
    dvec on_b;  ///< The corner of b that gave it.
} simplex_corner;

typedef struct {
    int count;
    simplex_corner corners[DIM];
    double weights[DIM]; ///< Of the corners, that give the nearest point.
    double distance_squared;
    /// Towards the origin, of any length. It is taken from the edge or the face, and not from the
    /// nearest point, which at a small distance is mostly rounding.
    dvec normal;
} simplex;

ALWAYS_INLINE simplex simplex_of_corner(simplex_corner a)
{
    return (simplex){1, {a}, {1}, dvec_dot(a.point, a.point), dvec_scale(a.point, -1)};
}

static inline simplex simplex_of_edge(simplex_corner a, simplex_corner b)
{
    dvec along = dvec_subtract(b.point, a.point);
    double past_a = -dvec_dot(a.point, along), before_b = dvec_dot(b.point, along);
    if (past_a <= 0 || before_b <= 0)
        return simplex_of_corner(before_b <= 0 ? b : a);
    double per_length_squared = 1 / dvec_dot(along, along), share = past_a * per_length_squared;
    dvec normal = dvec_scale(dvec_add_scaled(a.point, along, share), -1);
    normal = dvec_add_scaled(normal, along, -dvec_dot(normal, along) * per_length_squared);
    return (simplex){2, {a, b}, {1 - share, share}, dvec_dot(normal, normal), normal};
}

ALWAYS_INLINE void keep_nearer(simplex *best, simplex other)
{
    if (other.distance_squared < best->distance_squared)
        *best = other;
}

#define simplex_add NAME(simplex_add)
/// Takes in a corner that lies beyond the simplex along its normal, and keeps the part nearest to
/// the origin. False, with nothing changed, if together they enclose the origin.
bool simplex_add(simplex *s, simplex_corner added);
