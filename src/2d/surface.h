// The geometry of one wall, in double. Shared code knows a wall only as a `surface`.
#pragma once

#include "dim.h"

typedef NAME(surface) surface;

/// The normal of the front side, of unit length; zero for a wall of no length.
static inline dvec surface_front(const surface *s)
{
    dvec along = dvec_between(s->corners[0], s->corners[1]);
    double length = dvec_length(along);
    return length > 0 ? (dvec){-along.y / length, along.x / length} : along;
}

/// Whether the wall is there at all for something at `point` with this mask.
static inline bool surface_faces(const surface *s, uint32_t mask, vec point)
{
    if ((s->category & mask) == 0)
        return false;
    return !(s->flags & CAROM_SURFACE_ONE_WAY) ||
           dvec_cross(dvec_between(s->corners[0], s->corners[1]),
                      dvec_between(s->corners[0], point)) > 0;
}

/// Whether the wall can stop something that starts at `point` and moves along `move`.
static inline bool surface_blocks(const surface *s, uint32_t mask, vec point, vec move)
{
    return surface_faces(s, mask, point) &&
           (!(s->flags & CAROM_SURFACE_ONE_WAY) ||
            dvec_cross(dvec_between(s->corners[0], s->corners[1]), widen(move)) < 0);
}

/// From the nearest point of the wall to `point`.
static inline dvec surface_offset(const surface *s, dvec point)
{
    dvec along = dvec_between(s->corners[0], s->corners[1]);
    dvec from_first = dvec_subtract(point, widen(s->corners[0]));
    dvec from_second = dvec_subtract(point, widen(s->corners[1]));
    if (dvec_dot(from_first, along) <= 0)
        return from_first;
    if (dvec_dot(from_second, along) >= 0)
        return from_second;
    return dvec_scale((dvec){-along.y, along.x},
                      dvec_cross(along, from_first) / dvec_dot(along, along));
}

/// When a point that is `offset` from a centre and outside `radius` comes within it; or infinity.
static inline double time_to_enter_ball(dvec offset, dvec velocity, double radius)
{
    double closing = -dvec_dot(offset, velocity);
    double room =
        dvec_dot(velocity, velocity) * radius * radius - dvec_area_squared(offset, velocity);
    if (closing <= 0 || room <= 0)
        return INFINITY;
    return max_double((dvec_dot(offset, offset) - radius * radius) / (closing + sqrt(room)), 0);
}

/// When a moving ball first presses into the wall: 0 if it touches or overlaps it already and is
/// closing, and infinity if it never does. Grazing is not pressing.
static inline double surface_sweep_ball(const surface *s, dvec start, dvec velocity, double radius)
{
    // The distance to a convex thing is convex in time, so what is not closing now never will be.
    dvec offset = surface_offset(s, start);
    if (dvec_dot(offset, velocity) >= 0)
        return INFINITY;
    if (dvec_dot(offset, offset) <= radius * radius)
        return 0;

    dvec along = dvec_between(s->corners[0], s->corners[1]);
    dvec from_first = dvec_subtract(start, widen(s->corners[0]));
    double length_squared = dvec_dot(along, along);
    double height = dvec_cross(along, from_first), climb = dvec_cross(along, velocity);
    double gap = fabs(height) - radius * sqrt(length_squared);
    double foot = dvec_dot(from_first, along);
    if (gap >= 0 && length_squared > 0) {
        if (height * climb >= 0)
            return INFINITY;
        double time = gap / fabs(climb);
        foot += time * dvec_dot(velocity, along);
        if (foot >= 0 && foot <= length_squared)
            return time;
    }
    vec end = s->corners[2 * foot > length_squared];
    return time_to_enter_ball(dvec_subtract(start, widen(end)), velocity, radius);
}
