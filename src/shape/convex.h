// Convex geometry in double, with no allocation. Nothing spins while it moves, so any pair of
// shapes is a point against the difference of two cores, rounded by the sum of their radii.
#pragma once

#include "dim.h"

typedef NAME(surface) surface;

#define check_shape NAME(check_shape)
carom_status check_shape(const NAME(shape) * s);

#define check_rotation NAME(check_rotation)
carom_status check_rotation(NAME(rotation) r);

/// Checks a shape and where it stands.
static inline carom_status check_posed(const NAME(shape) * s, NAME(pose) pose)
{
    TRY(check_shape(s));
    TRY(check_vec(pose.position));
    return check_rotation(pose.rotation);
}

/// A rotation, as where it takes each axis. Quarter turns, and no turn, are exact.
typedef struct {
    dvec axes[DIM];
} turn;

#define turn_of NAME(turn_of)
turn turn_of(NAME(rotation) r);

#define rotation_compose NAME(rotation_compose)
/// `inner` and then `outer`. If either is all zeros, it is the other to the bit.
NAME(rotation) rotation_compose(NAME(rotation) outer, NAME(rotation) inner);

ALWAYS_INLINE dvec turn_apply(const turn *t, dvec v)
{
    dvec turned = dvec_scale(t->axes[0], v.x);
    UNROLL for (int k = 1; k < DIM; k++) turned = dvec_add_scaled(turned, t->axes[k], DAXES(v)[k]);
    return turned;
}

ALWAYS_INLINE dvec turn_undo(const turn *t, dvec v)
{
    dvec local = {0};
    FOR_EACH_AXIS (k)
        DAXES(local)[k] = dvec_dot(t->axes[k], v);
    return local;
}

/// The first three are all boxes, flat on some axes, and most code treats them alike.
typedef enum { CORE_POINT, CORE_SEGMENT, CORE_BOX, CORE_TRIANGLE, CORE_HULL } core_kind;

/// A turned point, segment, box, triangle or hull about its own origin, without any radius.
typedef struct {
    core_kind kind;
    double magnitude; ///< At least its reach. Its roundings are in proportion to this.
    dvec centre;      ///< Of a box; where a hull's own origin is; a triangle's centroid.
    union {
        struct {
            turn turn; ///< A segment lies along the first axis. In 3D its others are zero.
            union {
                dvec half;
                struct {
                    const NAME(hull) * hull; ///< Neither a point nor a segment.
                    double scale;
                };
            };
        };
        struct {
            dvec corners[3];
            dvec front; ///< The triangle's normal, of any length but zero.
        };
    };
} core;

ALWAYS_INLINE bool core_is_box(const core *c) { return c->kind <= CORE_BOX; }

#define core_of_point NAME(core_of_point)
core core_of_point(dvec point);

#define core_of_segment NAME(core_of_segment)
/// Reaches `half` to either side of `centre`. It is a point if that is zero.
core core_of_segment(dvec centre, dvec half);

#define core_of_shape NAME(core_of_shape)
/// A box that is a segment or a point, or such a hull, becomes one.
core core_of_shape(const NAME(shape) * s, NAME(rotation) r);

#define core_of_surface NAME(core_of_surface)
/// Its origin is the world's, so the `offset` of a shape from it is the shape's position.
core core_of_surface(const surface *f);

#define core_support NAME(core_support)
/// A corner that is farthest along `direction`.
dvec core_support(const core *c, dvec direction);

#define core_inner_point NAME(core_inner_point)
/// A point in its relative interior.
dvec core_inner_point(const core *c);

#define core_bounds NAME(core_bounds)
/// Rounded outwards.
bounds core_bounds(const core *c);

#define core_bounds_at NAME(core_bounds_at)
/// The same, with its origin at `position` and grown by `radius`.
bounds core_bounds_at(const core *c, dvec position, double radius);

#define core_reach NAME(core_reach)
/// The distance of its farthest point from its origin.
double core_reach(const core *c);

#define core_thickness NAME(core_thickness)
/// The radius of the greatest ball about its inner point that it holds; 0 if it is flat.
double core_thickness(const core *c);

#define core_shrunk NAME(core_shrunk)
/// A shape's core, scaled about its inner point by a factor between 0 and 1.
core core_shrunk(const core *c, double kept);

#define core_inset NAME(core_inset)
/// The core shrunk about its inner point until it is at least `depth` inside, or else that point.
core core_inset(const core *c, double depth);

#define hull_hash NAME(hull_hash)
/// Depends on the hull's vertices alone, and not on the order of the points that it was built from.
uint64_t hull_hash(const NAME(hull) * hull);

/// `core_tolerance`, given the sum of the two magnitudes.
ALWAYS_INLINE double tolerance_among(double magnitudes, dvec offset, double radius)
{
    return 0x1p-47 * (magnitudes + dvec_taxicab(offset) + radius);
}

/// What double's rounding may add to a distance between two cores. Anything less is touching.
ALWAYS_INLINE double core_tolerance(const core *a, const core *b, dvec offset, double radius)
{
    return tolerance_among(a->magnitude + b->magnitude, offset, radius);
}

typedef struct {
    double distance; ///< Minus the depth when they overlap.
    dvec normal;     ///< Always of unit length, from b towards a.
    dvec on_b;       ///< Relative to b's origin. The point on a is `distance` along `normal`.
} separation;

#define core_separation NAME(core_separation)
/// `offset` is a's origin minus b's.
separation core_separation(const core *a, const core *b, dvec offset);

#define core_gap_along NAME(core_gap_along)
/// How far all of a lies beyond all of b along a unit direction. It is never above their distance.
double core_gap_along(const core *a, const core *b, dvec offset, dvec direction);

#define core_sweep NAME(core_sweep)
/// When a, moving at `velocity` relative to b, first presses to within `radius` of it: 0 if it is
/// that near already and closing, and infinity if never or after `limit`. Grazing and sliding are
/// not pressing. It is never late by more than `core_tolerance` allows: an iteration that gives up
/// answers early. The time does not depend on `limit`.
double core_sweep(const core *a, const core *b, dvec offset, dvec velocity, double radius,
                  double limit);

#define core_earliest NAME(core_earliest)
/// A cheap bound: a is not within `radius` of b before this time, which is 0 if it may be already.
double core_earliest(const core *a, const core *b, dvec offset, dvec velocity, double radius,
                     double limit);

typedef struct {
    double time;
    dvec normal; ///< From b towards a, if the time is finite.
} arrival;

#define core_arrival NAME(core_arrival)
/// `core_sweep`, with the normal of the plane at which a stops.
arrival core_arrival(const core *a, const core *b, dvec offset, dvec velocity, double radius,
                     double limit);

#define core_near_arrival NAME(core_near_arrival)
/// `core_arrival` for a path that `core_earliest` has not ruled out.
arrival core_near_arrival(const core *a, const core *b, dvec offset, dvec velocity, double radius,
                          double limit);

#define core_contact_middle NAME(core_contact_middle)
/// The middle of a flat contact, or else `s->on_b`. It is on b's core, relative to b's origin.
dvec core_contact_middle(const core *a, const core *b, dvec offset, const separation *s);

#define core_arrival_point NAME(core_arrival_point)
/// `core_contact_middle` at an arrival, with its normal.
dvec core_arrival_point(const core *a, const core *b, dvec offset, dvec velocity, arrival stop);
