// The geometry of one wall, in double. Shared code knows a wall only as a `surface`.
#pragma once

#include "base/exact.h"
#include "dim.h"
#include "level/ball.h"
#include "level/exact_ray.h"

typedef NAME(surface) surface;

/// The normal of the front side, of unit length; zero for a wall of no length.
static inline dvec surface_front(const surface *s)
{
    dvec along = dvec_between(s->corners[0], s->corners[1]);
    double length = dvec_length(along);
    return length > 0 ? (dvec){-along.y / length, along.x / length} : along;
}

#define surface_doubtful_side NAME(surface_doubtful_side)
/// `surface_side` for a point that is all but on the wall's line.
double surface_doubtful_side(const surface *s, vec point);

/// Positive in front of the wall's line, negative behind it, and zero only exactly on it.
static inline double surface_side(const surface *s, vec point)
{
    dvec along = dvec_between(s->corners[0], s->corners[1]);
    dvec way = dvec_between(s->corners[0], point);
    return is_reliable(along.x * way.y, along.y * way.x) ? dvec_cross(along, way)
                                                         : surface_doubtful_side(s, point);
}

/// Whether the wall is there at all for something at `point` with this mask.
static inline bool surface_faces(const surface *s, uint32_t mask, vec point)
{
    if ((s->category & mask) == 0)
        return false;
    return s->flags == 0 || (s->flags == CAROM_SURFACE_ONE_WAY && surface_side(s, point) > 0);
}

/// Whether the wall can stop something that starts at `point` and moves along `move`.
static inline bool surface_blocks(const surface *s, uint32_t mask, vec point, vec move)
{
    return surface_faces(s, mask, point) &&
           (s->flags == 0 ||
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

/// False if the wall is well over `distance` from `point`. Cheaper than `surface_offset`.
ALWAYS_INLINE bool surface_may_be_within(const surface *s, dvec point, double distance)
{
    dvec along = dvec_between(s->corners[0], s->corners[1]);
    dvec from_first = dvec_subtract(point, widen(s->corners[0]));
    double length_squared = dvec_dot(along, along), foot = dvec_dot(from_first, along);
    dvec scaled = {positive_part(max_double(-foot, foot - length_squared)),
                   dvec_cross(along, from_first)};
    return dvec_dot(scaled, scaled) <= 1.03125 * distance * distance * length_squared;
}

/// The weights of the wall's ends that give the point on it nearest to `point`.
static inline vec surface_weights(const surface *s, dvec point)
{
    dvec along = dvec_between(s->corners[0], s->corners[1]);
    double foot = dvec_dot(dvec_subtract(point, widen(s->corners[0])), along);
    double length_squared = dvec_dot(along, along);
    double share = min_double(positive_part(foot), length_squared) / (length_squared + DBL_MIN);
    return (vec){(float)(1 - share), (float)share};
}

/// `surface_weights` for a point that is on the wall.
static inline vec surface_weights_at(const surface *s, dvec point)
{
    return surface_weights(s, point);
}

/// Whether the wall misses a box that its bounds touch. Exact.
static inline bool surface_passes_by(const surface *s, bounds box)
{
    dvec along = dvec_between(s->corners[0], s->corners[1]);
    return surface_side(s, corner_towards(box, (dvec){-along.y, along.x})) < 0 ||
           surface_side(s, corner_towards(box, (dvec){along.y, -along.x})) > 0;
}

/// When a moving ball first presses into the wall: 0 if it touches or overlaps it already and is
/// closing, and infinity if it never does. Grazing is not pressing.
static inline double surface_sweep_ball(const surface *s, dvec start, dvec velocity, double radius)
{
    dvec along = dvec_between(s->corners[0], s->corners[1]);
    dvec from_first = dvec_subtract(start, widen(s->corners[0]));
    double length_squared = dvec_dot(along, along), foot = dvec_dot(from_first, along);
    double height = dvec_cross(along, from_first), climb = dvec_cross(along, velocity);
    double gap = fabs(height) - radius * sqrt(length_squared);
    double advance = dvec_dot(velocity, along), last_foot = foot;
    bool closing = height * climb < 0;

    // The ball meets the wall's line first. If that is past an end, only that end is left to hit.
    if (gap > 0 || (foot > 0 && foot < length_squared)) {
        if (!closing)
            return INFINITY;
        double time = positive_part(gap) / fabs(climb);
        last_foot += time * advance;
        if (last_foot >= 0 && last_foot <= length_squared)
            return time;
    }
    int end = 2 * last_foot > length_squared;
    double time =
        time_to_enter_ball(dvec_subtract(start, widen(s->corners[end])), velocity, radius);
    if (time < INFINITY || !closing || (end ? advance >= 0 : advance <= 0))
        return time;

    // A ball that only grazes the end may still come over it onto the face, and then sink in.
    time = (end * length_squared - foot) / advance;
    return (height + time * climb) * climb < 0 ? time : INFINITY;
}

#define surface_cast_doubtful_ray NAME(surface_cast_doubtful_ray)
/// `surface_cast_ray` for a ray that passes near an end of the wall, or starts or ends near its
/// line.
double surface_cast_doubtful_ray(const surface *s, const exact_ray *ray);

/// The fraction at which a ray first touches the wall after leaving its start, or infinity.
/// Whether it does is exact.
ALWAYS_INLINE double surface_cast_ray(const surface *s, const exact_ray *ray)
{
    dvec move = whole_move(ray);
    dvec along = dvec_between(s->corners[0], s->corners[1]);
    dvec to_first = dvec_between(ray->start, s->corners[0]);
    dvec to_second = dvec_between(ray->start, s->corners[1]);
    double first = dvec_cross(move, to_first), second = dvec_cross(move, to_second);
    double before = dvec_cross(to_first, along), after = before + dvec_cross(along, move);

    double near = dvec_taxicab(to_first), far = dvec_taxicab(move), wide = dvec_taxicab(along);
    bool clears_ends = min_double(fabs(first), fabs(second)) > reliable_part * far * (near + wide);
    bool clears_line = min_double(fabs(before), fabs(after)) > reliable_part * wide * (near + far);
    if (UNLIKELY(!(clears_ends & clears_line)))
        return surface_cast_doubtful_ray(s, ray);
    return max_double(copysign(1, first) * second, copysign(1, before) * after) < 0
               ? before / (before - after)
               : INFINITY;
}
