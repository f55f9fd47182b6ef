// Triangles and directions, several at a time, for the tree's kernels.
#pragma once

#define AT_MOST_EIGHT_LANES
#include "simd/lanes.h"
#include "tree.h"

// A bound, with room to spare, on the rounding of a few float operations, relative to their inputs.
static const float slack = 0x1p-20f;

// Squares of lengths under this underflow.
static const float least_length = 1e-18f;

/// Covers a node or a leaf, a vector at a time.
#define FOR_EACH_VECTOR(first)                                                                     \
    UNROLL for (uint32_t first = 0; first < WIDTH; first += LANES) /* NOLINT */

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

/// The links have a cache line of their own, which would otherwise be fetched only after the boxes.
ALWAYS_INLINE const node *node_at(const tree *t, uint32_t link)
{
    prefetch(t->nodes.items[link].links);
    return &t->nodes.items[link];
}

typedef struct {
    const facet *facets;
    uint32_t count;
} leaf;

ALWAYS_INLINE leaf leaf_at(const tree *t, uint32_t link)
{
    return (leaf){t->facets + (link ^ leaf_bit) / WIDTH, link % WIDTH + 1};
}

ALWAYS_INLINE lane_mask lanes_in_leaf(leaf l, uint32_t first)
{
    return ints_less(ints_counting_from(first), ints_splat(l.count));
}

/// Reads the same four floats of a vector's worth of facets.
ALWAYS_INLINE void load_quad(const facet *facets, size_t offset, lanes out[4])
{
    const float *rows[LANES];
    UNROLL
    for (size_t k = 0; k < LANES; k++)
        rows[k] = (const float *)&facets[k];
    lanes_load_quads(rows, offset, out);
}

/// The corners' nine coordinates come first in `words`.
ALWAYS_INLINE void load_corners(const facet *facets, lanes words[12])
{
    UNROLL
    for (size_t k = 0; k < 12; k += 4)
        load_quad(facets, k, words + k);
}

/// The corners are relative to some point.
typedef struct {
    vec_lanes corners[3], edges[3], normal;
} triangle_lanes;

ALWAYS_INLINE triangle_lanes load_triangles(const facet *facets, vec origin)
{
    lanes w[12], normal[4];
    load_corners(facets, w);
    load_quad(facets, offsetof(facet, normal) / sizeof(float), normal);
    const vec_lanes corners[3] = {{w[0], w[1], w[2]}, {w[3], w[4], w[5]}, {w[6], w[7], w[8]}};
    triangle_lanes t = {.normal = {normal[0], normal[1], normal[2]}};
    FOR_EACH_CORNER (k) {
        t.corners[k] = minus(corners[k], spread(origin));
        t.edges[k] = minus(corners[next_corner(k)], corners[k]);
    }
    return t;
}

/// How far off each child of a node, or triangle of a leaf, is. One that is out of the question, or
/// has had its turn, is infinitely far.
typedef struct {
    lanes parts[WIDTH / LANES];
} distances;

ALWAYS_INLINE lanes or_infinity(lane_mask kept, lanes distance)
{
    return lanes_select(kept, distance, lanes_splat(INFINITY));
}

ALWAYS_INLINE uint32_t no_farther_than(const distances *d, float range)
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR (k)
        bits |= mask_bits(lanes_less_equal(d->parts[k / LANES], lanes_splat(range))) << k;
    return bits;
}

ALWAYS_INLINE float least_distance(const distances *d)
{
    lanes nearest = d->parts[0];
    FOR_EACH_VECTOR (k)
        nearest = k > 0 ? lanes_min(d->parts[k / LANES], nearest) : nearest;
    return lanes_least(nearest);
}

ALWAYS_INLINE uint32_t take_nearest(distances *d)
{
    uint32_t nearest = lowest_bit(no_farther_than(d, least_distance(d)));
    FOR_EACH_VECTOR (k)
        d->parts[k / LANES] = lanes_select(ints_equal(ints_counting_from(k), ints_splat(nearest)),
                                           lanes_splat(INFINITY), d->parts[k / LANES]);
    return nearest;
}

/// The nodes above a walk that have children left to enter. Keeping their distances whole, and
/// picking the least each time, gives the order of a sort without its branches.
typedef struct {
    distances children[MAX_DEPTH];
    const node *nodes[MAX_DEPTH];
} trail;

/// Gives the nearest child, of the one or more that `bits` names, and leaves the rest for later.
ALWAYS_INLINE uint32_t enter_nearest(trail *t, size_t *depth, const node *n, distances children,
                                     uint32_t bits)
{
    uint32_t link = n->links[take_nearest(&children)];
    t->children[*depth] = children;
    t->nodes[*depth] = n;
    *depth += (bits & (bits - 1)) != 0;
    return link;
}

/// Goes back up to the last node with a child within `range`, which is finite, if there is one.
ALWAYS_INLINE bool backtrack(trail *t, size_t *depth, float range, uint32_t *link)
{
    while (*depth > 0) {
        size_t top = --*depth;
        uint32_t bits = no_farther_than(&t->children[top], range);
        if (bits != 0) {
            *link = enter_nearest(t, depth, t->nodes[top], t->children[top], bits);
            return true;
        }
    }
    return false;
}
