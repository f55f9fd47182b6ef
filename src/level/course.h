// A search's path in float, and the boxes that it meets. Distances along it are in units of its
// heading, whose longest axis is 1.
#pragma once

#include "level/box_lanes.h"

/// What moves: a point, or a point, segment or box that is rounded.
typedef enum { CASTER_RAY, CASTER_BALL, CASTER_CAPSULE, CASTER_BOX } caster;

typedef struct {
    vec start, heading;
    vec half, axis; ///< As in a `visitation`, for a caster that has them.
    float reach;    ///< With slack for all rounding in proportion to the path or the caster.
    float pace;     ///< The distance for a fraction of 1.
    float length;   ///< The distance that is left to search.

    // For boxes: on each axis, the side that is met first; for that side and the other, the start
    // moved by the caster's extent; and the distance gone for each unit that a side falls behind.
    size_t first_sides[DIM];
    vec starts[2], rates;
} course;

ALWAYS_INLINE void shorten_course(course *c, const search *s)
{
    c->length = s->time < 0 ? -1 : min_float((float)(c->pace * search_limit(s)), FLT_MAX);
}

/// A move's `extra` is less than the slack covers.
ALWAYS_INLINE void plot_course(course *c, const search *s, caster kind)
{
    vec move = s->path.move;
    float longest = c->pace = vec_magnitude(move);
    if (UNLIKELY(longest == 0))
        longest = move.x = 1;
    shorten_course(c, s);
    c->start = s->path.start;
    c->half = kind >= CASTER_CAPSULE ? s->visit.half : vec_splat(0);
    c->axis = kind == CASTER_CAPSULE ? s->visit.axis : vec_splat(0);

    c->reach = s->reach + least_length;
    FOR_EACH_AXIS (k) {
        float way = AXES(move)[k];
        float extent =
            copysignf(kind >= CASTER_CAPSULE ? c->reach + AXES(c->half)[k] : c->reach, way);
        AXES(c->heading)[k] = way / longest;
        c->first_sides[k] = TREE_WIDTH * (size_t)(float_bits(way) >> 31);
        AXES(c->starts[0])[k] = AXES(c->start)[k] + extent;
        AXES(c->starts[1])[k] = AXES(c->start)[k] - extent;
        AXES(c->rates)[k] = -longest / way;
    }
}

/// The part of a path that is still in question.
typedef struct {
    lanes from, to;
} span;

/// When the caster is in the boxes of a node's children, from slot `first` on.
ALWAYS_INLINE span meet_boxes(const box_node *n, uint32_t first, const course *c)
{
    span s = {lanes_splat(0), lanes_splat(c->length)};
    FOR_EACH_AXIS (axis) {
        const float *sides = (const float *)&n->sides[axis] + first;
        lanes meets[2];
        UNROLL
        for (size_t far = 0; far < 2; far++) {
            lanes side = lanes_load(sides + (c->first_sides[axis] ^ far * TREE_WIDTH));
            lanes behind = lanes_subtract(lanes_splat(AXES(c->starts[far])[axis]), side);
            meets[far] = lanes_multiply(behind, lanes_splat(AXES(c->rates)[axis]));
        }
        s = (span){lanes_max(meets[0], s.from), lanes_min(meets[1], s.to)};
    }
    return s;
}

/// Keeps the part in which `rate` times the distance gone is within `width` of `middle`.
ALWAYS_INLINE void keep_in_slab(span *s, lanes middle, lanes width, lanes rate)
{
    lanes pace = lanes_divide(lanes_splat(1), rate);
    lanes a = lanes_multiply(lanes_subtract(middle, width), pace);
    lanes b = lanes_multiply(lanes_add(middle, width), pace);
    s->from = lanes_max(lanes_min(a, b), s->from);
    s->to = lanes_min(lanes_max(a, b), s->to);
}

ALWAYS_INLINE lane_mask is_left(span s) { return lanes_less_equal(s.from, s.to); }
