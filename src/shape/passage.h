// A moving point against slabs, each of which holds the rounded difference of two cores.
#pragma once

#include "shape/pair.h"

/// Closing at less than this part of the speed is sliding, since a normal is no truer.
static const double sliding_part = 0x1p-44;

typedef struct {
    const core *a, *b;
    dvec offset, velocity;
    double radius, limit;
    double tolerance, sliding_speed;

    arrival entry; ///< Into the last slab, or minus infinity if it starts well inside them all.
    double entry_speed; ///< Along the entry's normal.
    /// When it is deeper than the tolerance in every slab, which tells pressing from grazing.
    interval pressing;
    bool is_known_near; ///< Tests that could only rule it out are not worth making.
} passage;

ALWAYS_INLINE passage passage_of(const core *a, const core *b, dvec offset, dvec velocity,
                                 double radius, double limit)
{
    return (passage){a,
                     b,
                     offset,
                     velocity,
                     radius,
                     limit,
                     core_tolerance(a, b, offset, radius),
                     sliding_part * dvec_taxicab(velocity),
                     {.time = -INFINITY},
                     0,
                     {0, INFINITY},
                     false};
}

/// Narrows the passage to a slab, given as a `pair_shadow`. False if nothing is left of it.
ALWAYS_INLINE bool pass_through(passage *p, dvec axis, interval shadow)
{
    double rate = dvec_dot(p->velocity, axis), speed = fabs(rate), facing = -copysign(1, rate);
    double half = (shadow.high - shadow.low) / 2 + p->radius;
    double height = -facing * (shadow.high + shadow.low) / 2;
    if (speed <= p->sliding_speed)
        return fabs(height) < half - p->tolerance;
    double gap = height - half, margin = p->tolerance;
    if (UNLIKELY(half <= 2 * margin)) {
        // Nothing can be deep in a flat slab, so crossing it is pressing.
        if (gap <= margin)
            return false;
        margin = -margin;
    }
    double pace = 1 / speed, time = gap > p->tolerance ? gap / speed : 0;
    if (gap >= -p->tolerance && time > p->entry.time) {
        // Of slabs that tie but for rounding, the first gives the normal: b's faces come first.
        if (p->entry.time < 0 || (time - p->entry.time) * p->entry_speed > p->tolerance) {
            p->entry.normal = dvec_scale(axis, facing);
            p->entry_speed = speed;
        }
        p->entry.time = time;
    }
    p->pressing.low = max_double(p->pressing.low, (gap + margin) * pace);
    p->pressing.high = min_double(p->pressing.high, (height + half - margin) * pace);
    return p->pressing.low < p->pressing.high && p->entry.time <= p->limit;
}

ALWAYS_INLINE bool pass_axis(passage *p, dvec axis)
{
    return pass_through(p, axis, pair_shadow(p->a, p->b, p->offset, axis));
}

#define pass_quickly NAME(pass_quickly)
/// Narrows the passage by the few slabs that rule out most misses. False if it is one.
bool pass_quickly(passage *p);
