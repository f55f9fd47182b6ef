// Triangles and directions, several at a time, for the tree's kernels.
#pragma once

#include "level/box_lanes.h"
#include "tree.h"

typedef struct {
    lanes x, y, z;
} vec_lanes;

ALWAYS_INLINE vec_lanes spread(vec v)
{
    return (vec_lanes){lanes_splat(v.x), lanes_splat(v.y), lanes_splat(v.z)};
}

ALWAYS_INLINE lanes on_axis(vec_lanes v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

ALWAYS_INLINE vec_lanes minus(vec_lanes a, vec_lanes b)
{
    return (vec_lanes){lanes_subtract(a.x, b.x), lanes_subtract(a.y, b.y),
                       lanes_subtract(a.z, b.z)};
}

ALWAYS_INLINE vec_lanes scaled(vec_lanes a, lanes s)
{
    return (vec_lanes){lanes_multiply(a.x, s), lanes_multiply(a.y, s), lanes_multiply(a.z, s)};
}

ALWAYS_INLINE vec_lanes magnitudes(vec_lanes a)
{
    return (vec_lanes){lanes_abs(a.x), lanes_abs(a.y), lanes_abs(a.z)};
}

ALWAYS_INLINE lanes sum(lanes a, lanes b, lanes c) { return lanes_add(lanes_add(a, b), c); }
ALWAYS_INLINE lanes least(lanes a, lanes b, lanes c) { return lanes_min(lanes_min(a, b), c); }
ALWAYS_INLINE lanes most(lanes a, lanes b, lanes c) { return lanes_max(lanes_max(a, b), c); }

ALWAYS_INLINE lanes dot(vec_lanes a, vec_lanes b)
{
    return sum(lanes_multiply(a.x, b.x), lanes_multiply(a.y, b.y), lanes_multiply(a.z, b.z));
}

ALWAYS_INLINE lanes area(lanes ax, lanes ay, lanes bx, lanes by)
{
    return lanes_subtract(lanes_multiply(ax, by), lanes_multiply(ay, bx));
}

ALWAYS_INLINE vec_lanes cross(vec_lanes a, vec_lanes b)
{
    return (vec_lanes){area(a.y, a.z, b.y, b.z), area(a.z, a.x, b.z, b.x),
                       area(a.x, a.y, b.x, b.y)};
}

ALWAYS_INLINE vec_lanes chosen(lane_mask m, vec_lanes yes, vec_lanes no)
{
    return (vec_lanes){lanes_select(m, yes.x, no.x), lanes_select(m, yes.y, no.y),
                       lanes_select(m, yes.z, no.z)};
}

ALWAYS_INLINE lanes read_field(int_lanes words, uint32_t field)
{
    return lanes_from_ints(ints_and(words, ints_splat(field)));
}

/// Points of a lattice, from a word each.
ALWAYS_INLINE vec_lanes unpack(int_lanes words)
{
    return (vec_lanes){read_field(words, LATTICE_STEPS),
                       read_field(ints_shift_right(words, LATTICE_BITS), LATTICE_STEPS),
                       lanes_from_ints(ints_shift_right(words, 2 * LATTICE_BITS))};
}

/// The corners are relative to some point.
typedef struct {
    vec_lanes corners[3], edges[3], normal;
} triangle_lanes;

/// Leaves the normals to the caller.
ALWAYS_INLINE triangle_lanes triangles_from(const vec_lanes corners[3], vec origin)
{
    triangle_lanes t = {0};
    FOR_EACH_CORNER (k) {
        t.corners[k] = minus(corners[k], spread(origin));
        t.edges[k] = minus(corners[next_corner(k)], corners[k]);
    }
    return t;
}
