// The narrow phase between two moving bodies: one row of rules for each pair of shapes.
// Everything is in double and relative to the first body.
#pragma once

#include "world/body.h"

/// A flat contact has as many points as a face has corners to stand on.
enum { MANIFOLD_POINTS = 2 * (DIM - 1) };

typedef struct {
    dvec normal; ///< Of unit length, towards the first body; zero if no way out is better.
    double gap;  ///< Negative for an overlap.
    int point_count;
    dvec points[MANIFOLD_POINTS];
} manifold;

/// When and how two bodies first press on each other.
typedef struct {
    double delay; ///< Infinity if they never do, and then the rest is unset.
    double closing_speed;
    double depth; ///< Of their overlap at the start, or 0.
} approach;

/// `offset` and `velocity` are the second body's, as the first sees them.
typedef struct {
    manifold (*touch)(const body *a, const body *b, dvec offset);
    approach (*foresee)(const body *a, const body *b, dvec offset, dvec velocity);
} pair_rules;

static inline manifold balls_touch(const body *a, const body *b, dvec offset)
{
    double distance = dvec_length(offset);
    dvec normal = dvec_scale(offset, distance > 0 ? -1 / distance : 0);
    return (manifold){.normal = normal,
                      .gap = distance - ((double)a->radius + b->radius),
                      .point_count = 1,
                      .points = {dvec_scale(normal, -a->radius)}};
}

static inline approach balls_foresee(const body *a, const body *b, dvec offset, dvec velocity)
{
    const approach never = {.delay = INFINITY};
    double closing = -dvec_dot(offset, velocity), reach = (double)a->radius + b->radius;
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

static const pair_rules shape_pairs[SHAPE_KINDS][SHAPE_KINDS] = {
    [SHAPE_BALL][SHAPE_BALL] = {balls_touch, balls_foresee},
};

// Crowds are mostly balls, whose rules are called by name so that they are inlined.

ALWAYS_INLINE manifold pair_touch(const body *a, const body *b, dvec offset)
{
    const pair_rules *rules = &shape_pairs[a->shape][b->shape];
    return rules->touch == balls_touch ? balls_touch(a, b, offset) : rules->touch(a, b, offset);
}

ALWAYS_INLINE approach pair_foresee(const body *a, const body *b, dvec offset, dvec velocity)
{
    const pair_rules *rules = &shape_pairs[a->shape][b->shape];
    return rules->foresee == balls_foresee ? balls_foresee(a, b, offset, velocity)
                                           : rules->foresee(a, b, offset, velocity);
}

ALWAYS_INLINE dvec manifold_middle(const manifold *m)
{
    dvec sum = m->points[0];
    for (int k = 1; k < m->point_count; k++)
        sum = dvec_add(sum, m->points[k]);
    return dvec_scale(sum, 1.0 / m->point_count);
}
