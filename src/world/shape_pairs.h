// The narrow phase between two bodies. Nothing spins, so any pair is a point against the difference
// of two cores, rounded by both radii, and one normal holds a contact of any shape. Crowds are
// mostly balls, whose closed forms are inlined. An `offset` or a `velocity` is the first body's, as
// the second sees it.
#pragma once

#include "world/world.h"

typedef struct {
    dvec normal; ///< Of unit length, towards the first body; zero if no way out is better.
    double gap;  ///< Negative for an overlap.
} pair_gap;

/// When and how two bodies first press on each other.
typedef struct {
    double delay; ///< Infinity if they never do, and then the rest is unset.
    double closing_speed;
    double depth; ///< Of their overlap at the start, or 0.
} approach;

ALWAYS_INLINE approach foresee_balls(dvec offset, dvec velocity, double reach)
{
    const approach never = {.delay = INFINITY};
    double closing = -dvec_dot(offset, velocity);
    if (closing <= 0)
        return never;
    double distance_squared = dvec_dot(offset, offset), excess = distance_squared - reach * reach;
    if (excess <= 0) {
        double distance = sqrt(distance_squared);
        return (approach){0, closing / distance, reach - distance};
    }
    double room =
        dvec_dot(velocity, velocity) * reach * reach - dvec_area_squared(offset, velocity);
    if (room <= 0)
        return never;
    double root = sqrt(room);
    return (approach){excess / (closing + root), root / reach, 0};
}

#define measure_shapes NAME(measure_shapes)
pair_gap measure_shapes(const world *w, const body *a, const body *b, dvec offset);

#define foresee_shapes NAME(foresee_shapes)
/// Looks no further than `limit`, and stops `skin` short of touching, so that sharp cores are
/// still apart when their places are rounded.
approach foresee_shapes(const world *w, const body *a, const body *b, dvec offset, dvec velocity,
                        double skin, double limit);

#define middle_of_touch NAME(middle_of_touch)
/// The point of `b`, rounded by its radius, that is nearest to `a`; the middle, if there are many.
/// Relative to `b`'s origin.
dvec middle_of_touch(const core *a, const core *b, dvec offset, double b_radius);

ALWAYS_INLINE bool either_is_shaped(const body *a, const body *b)
{
    return UNLIKELY(a->is_shaped | b->is_shaped);
}

ALWAYS_INLINE pair_gap measure_pair(const world *w, const body *a, const body *b, dvec offset)
{
    if (either_is_shaped(a, b))
        return measure_shapes(w, a, b, offset);
    double distance = dvec_length(offset);
    return (pair_gap){dvec_scale(offset, distance > 0 ? 1 / distance : 0),
                      distance - ((double)a->extent + b->extent)};
}
