// The geometry of one triangle, in double. Shared code knows a triangle only as a `surface`.
//
// Edge k runs from corner k to the next. Its boundary is the plane that stands on it, facing in.
// Rounding is never allowed to put a point within the boundaries: a doubtful one goes to the edges,
// which give all but the same answer, and which are all that a sliver or a degenerate triangle has.
#pragma once

#include "base/exact.h"
#include "dim.h"
#include "level/ball.h"
#include "level/exact_ray.h"

typedef NAME(surface) surface;

#define FOR_EACH_CORNER(corner) FOR_EACH_AXIS (corner)

ALWAYS_INLINE int next_corner(int corner) { return corner == 2 ? 0 : corner + 1; }

ALWAYS_INLINE dvec surface_edge(const surface *s, int edge)
{
    return dvec_between(s->corners[edge], s->corners[next_corner(edge)]);
}

ALWAYS_INLINE dvec from_corner(const surface *s, int corner, dvec point)
{
    return dvec_subtract(point, widen(s->corners[corner]));
}

#define surface_exact_normal NAME(surface_exact_normal)
/// `surface_normal` for a sliver.
dvec surface_exact_normal(const surface *s);

/// Points to the front, and is as long as twice the area. Its direction is good to twelve digits
/// however thin the triangle, and it is zero only if the corners are exactly in line.
ALWAYS_INLINE dvec surface_normal(const surface *s)
{
    dvec first = surface_edge(s, 0), second = surface_edge(s, 1);
    dvec normal = dvec_cross(first, second);
    double most = dvec_dot(first, first) * dvec_dot(second, second);
    return UNLIKELY(dvec_dot(normal, normal) <= 0x1p-20 * most) ? surface_exact_normal(s) : normal;
}

/// The normal of the front side, of unit length; zero for a triangle of no area.
static inline dvec surface_front(const surface *s)
{
    dvec normal = surface_normal(s);
    double length = dvec_length(normal);
    return length > 0 ? (dvec){normal.x / length, normal.y / length, normal.z / length} : normal;
}

#define surface_side_of_end NAME(surface_side_of_end)
/// `surface_side` for the end of a ray.
double surface_side_of_end(const surface *s, const exact_ray *ray);

/// Positive in front of the triangle's plane, negative behind it, and zero only exactly on it.
static inline double surface_side(const surface *s, vec point)
{
    dvec first = surface_edge(s, 0), second = surface_edge(s, 1);
    dvec way = dvec_between(s->corners[0], point);
    double side = dvec_dot(dvec_cross(first, second), way);
    return fabs(side) >
                   reliable_part * dvec_taxicab(first) * dvec_taxicab(second) * dvec_taxicab(way)
               ? side
               : surface_side_of_end(s, &(exact_ray){.start = point});
}

/// The dot product, or zero if it is no more than rounding: sliding along a slope is not closing.
ALWAYS_INLINE double climb_along(dvec normal, dvec move)
{
    dvec parts = {normal.x * move.x, normal.y * move.y, normal.z * move.z};
    double climb = parts.x + parts.y + parts.z;
    return fabs(climb) > 0x1p-49 * dvec_taxicab(parts) ? climb : 0;
}

/// Whether the triangle is there at all for something at `point` with this mask.
static inline bool surface_faces(const surface *s, uint32_t mask, vec point)
{
    if ((s->category & mask) == 0)
        return false;
    return s->flags == 0 || (s->flags == CAROM_SURFACE_ONE_WAY && surface_side(s, point) > 0);
}

/// Whether the triangle can stop something that starts at `point` and moves along `move`.
static inline bool surface_blocks(const surface *s, uint32_t mask, vec point, vec move)
{
    return surface_faces(s, mask, point) &&
           (s->flags == 0 || climb_along(surface_normal(s), widen(move)) < 0);
}

#define surface_offset NAME(surface_offset)
/// From the nearest point of the triangle to `point`.
dvec surface_offset(const surface *s, dvec point);

/// False if the triangle is over `distance` from `point`. Cheaper than `surface_offset`.
ALWAYS_INLINE bool surface_may_be_within(const surface *s, dvec point, double distance)
{
    dvec normal = surface_normal(s);
    double height = dvec_dot(normal, dvec_subtract(point, widen(s->corners[0])));
    return height * height <= (1 + 0x1p-32) * distance * distance * dvec_dot(normal, normal);
}

/// `part / whole`, kept between 0 and 1; 0 if there is no whole.
ALWAYS_INLINE double share_of(double part, double whole)
{
    return min_double(positive_part(part), whole) / (whole + DBL_MIN);
}

#define surface_sliver_weights NAME(surface_sliver_weights)
/// `surface_weights_at` for a sliver.
vec surface_sliver_weights(const surface *s, dvec point);

/// The weights of the corners that give a point which is on the triangle, to within rounding.
ALWAYS_INLINE vec surface_weights_at(const surface *s, dvec point)
{
    dvec first = surface_edge(s, 0), last = surface_edge(s, 2), normal = dvec_cross(last, first);
    double whole = dvec_dot(normal, normal), wide = dvec_dot(first, first) + dvec_dot(last, last);
    if (UNLIKELY(whole <= 0x1p-24 * wide * wide))
        return surface_sliver_weights(s, point);
    dvec turned = dvec_cross(from_corner(s, 0, point), normal);
    double second = share_of(dvec_dot(turned, last), whole);
    double third = share_of(dvec_dot(turned, first), whole);
    return narrow((dvec){positive_part(1 - second - third), second, third});
}

/// The weights of the corners that give the point on the triangle nearest to `point`.
static inline vec surface_weights(const surface *s, dvec point)
{
    return surface_weights_at(s, dvec_subtract(point, surface_offset(s, point)));
}

#define surface_sweep_ball NAME(surface_sweep_ball)
/// When a moving ball first presses into the triangle: 0 if it touches or overlaps it already and
/// is closing, and infinity if it never does. Grazing is not pressing.
double surface_sweep_ball(const surface *s, dvec start, dvec velocity, double radius);

#define surface_passes_by NAME(surface_passes_by)
/// Whether the triangle misses a box that its bounds touch. Exact.
bool surface_passes_by(const surface *s, bounds box);

#define surface_winding NAME(surface_winding)
/// Which way the ray's line winds round an edge's: 1, -1, or 0 if they share a plane. Exact.
int surface_winding(const surface *s, int edge, const exact_ray *ray);

#define surface_cast_doubtful_ray NAME(surface_cast_doubtful_ray)
/// `surface_cast_ray` for a ray that passes near an edge's line, or starts or ends near the plane.
double surface_cast_doubtful_ray(const surface *s, const exact_ray *ray);

/// The fraction at which a ray first touches the triangle after leaving its start, or infinity.
/// Whether it does is exact.
ALWAYS_INLINE double surface_cast_ray(const surface *s, const exact_ray *ray)
{
    dvec move = whole_move(ray), way = dvec_between(s->corners[0], ray->start);
    dvec first = surface_edge(s, 0), last = surface_edge(s, 2);
    dvec normal = dvec_cross(last, first), moment = dvec_cross(way, move);
    double before = dvec_dot(normal, way), climb = dvec_dot(normal, move), after = before + climb;

    // How the ray's line winds round each edge. The three add up to the climb.
    double a = dvec_dot(moment, first), c = dvec_dot(moment, last), b = climb - a - c;
    double wide = dvec_taxicab(first) + dvec_taxicab(last), near = dvec_taxicab(way),
           far = dvec_taxicab(move);
    double doubt = 0x1p-48 * far * wide * (near + wide);
    double least = min_double(min_double(a, b), c), most = max_double(max_double(a, b), c);
    if (min_double(-least, most) > doubt)
        return INFINITY;
    double scale = reliable_part * wide * wide;
    bool clears_plane = (fabs(before) > scale * near) & (fabs(after) > scale * (near + far));
    if (UNLIKELY(!((max_double(least, -most) > doubt) & clears_plane)))
        return surface_cast_doubtful_ray(s, ray);
    return copysign(1, before) * after < 0 ? -before / climb : INFINITY;
}
