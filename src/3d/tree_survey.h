// The kernels that look round a point, nearest boxes first.
#pragma once

#include "node_lanes.h"

/// No more than the squared distance to what is under each child of a node.
ALWAYS_INLINE ranks measure_children(const tree *t, uint32_t link, vec centre)
{
    const box_node *n = node_at(&t->boxes, link);
    ranks squares;
    FOR_EACH_VECTOR (k) {
        lanes gaps[3];
        FOR_EACH_AXIS (axis) {
            lanes at = lanes_splat(AXES(centre)[axis]);
            gaps[axis] =
                most(lanes_subtract(lanes_load(n->sides[axis][0] + k), at),
                     lanes_subtract(at, lanes_load(n->sides[axis][1] + k)), lanes_splat(0));
        }
        vec_lanes gap = {gaps[0], gaps[1], gaps[2]};
        lanes square = dot(gap, gap);
        if (link & slab_bit) {
            lanes height = height_off_slabs(&t->slabs[link_index(link)], k, centre);
            square = lanes_max(lanes_multiply(height, height), square);
        }
        squares.parts[k / LANES] = rank_slots(k, lanes_below(k, TREE_WIDTH), square);
    }
    return squares;
}

/// Spare lanes repeat the first facet. What follows a leaf would read as denormals, each of which
/// costs an Intel processor over a hundred cycles.
ALWAYS_INLINE triangle_lanes load_facets(const facet *facets, size_t count, vec origin)
{
    const float *rows[LANES];
    UNROLL
    for (size_t k = 0; k < LANES; k++)
        rows[k] = (const float *)&facets[k < count ? k : 0];
    lanes w[16];
    UNROLL
    for (size_t k = 0; k < 16; k += 4)
        lanes_load_quads(rows, k, w + k);
    const vec_lanes corners[3] = {{w[0], w[1], w[2]}, {w[3], w[4], w[5]}, {w[6], w[7], w[8]}};
    const lanes *normal = w + offsetof(facet, normal) / sizeof(float);
    triangle_lanes t = triangles_from(corners, origin);
    t.normal = (vec_lanes){normal[0], normal[1], normal[2]};
    return t;
}

/// A little under the distance from the origin to each triangle.
ALWAYS_INLINE lanes measure_triangles(triangle_lanes t)
{
    lanes zero = lanes_splat(0), outside = lanes_splat(-INFINITY);
    lanes nearest = lanes_splat(INFINITY), longest = zero;
    FOR_EACH_CORNER (k) {
        lanes length_squared = dot(t.edges[k], t.edges[k]);
        lanes share = lanes_divide(dot(t.corners[k], t.edges[k]), length_squared);
        share = lanes_max(lanes_min(share, zero), lanes_splat(-1));
        vec_lanes foot = minus(t.corners[k], scaled(t.edges[k], share));
        nearest = lanes_min(dot(foot, foot), nearest);
        longest = lanes_max(length_squared, longest);
        outside = lanes_max(dot(cross(t.normal, t.edges[k]), t.corners[k]), outside);
    }
    lanes height = lanes_abs(dot(t.normal, t.corners[0]));
    lanes distance = lanes_select(lanes_less(outside, zero), height, lanes_sqrt(nearest));
    lanes error = lanes_multiply(lanes_sqrt(longest), lanes_splat(2 * slack));
    distance = lanes_subtract(lanes_multiply(distance, lanes_splat(1 - 2 * slack)), error);
    return lanes_max(lanes_subtract(distance, lanes_splat(least_length)), zero);
}

typedef struct {
    const facet *facets;
    uint32_t count;
} leaf;

ALWAYS_INLINE ranks measure_leaf(leaf l, vec centre)
{
    ranks d;
    for (uint32_t k = 0; k < TREE_WIDTH; k += LANES)
        d.parts[k / LANES] =
            k < l.count
                ? rank_slots(k, lanes_below(k, l.count),
                             measure_triangles(load_facets(l.facets + k, l.count - k, centre)))
                : ints_splat(LAST_RANK);
    return d;
}

/// The leaves round a point, from the nearest outwards.
typedef struct {
    size_t depth;
    bool has_begun;
    trail trail;
} tour;

ALWAYS_INLINE void tour_begin(tour *r)
{
    r->depth = 0;
    r->has_begun = false;
}

/// Gives the next leaf that may be within the range, if there is one.
ALWAYS_INLINE bool tour_next(tour *r, const tree *t, vec centre, float range, leaf *next)
{
    float square = min_float(range * range * (1 + slack) + FLT_MIN, FLT_MAX);
    uint32_t link = 0;
    if (r->has_begun && !backtrack(&r->trail, &r->depth, square, &link))
        return false;
    r->has_begun = true;
    while (!(link & leaf_bit)) {
        const box_node *n = &t->boxes.nodes[link_index(link)];
        ranks squares = measure_children(t, link, centre);
        uint32_t bits = no_farther_than(&squares, square);
        if (bits != 0)
            link = enter_nearest(&r->trail, &r->depth, n, squares, bits);
        else if (!backtrack(&r->trail, &r->depth, square, &link))
            return false;
    }
    const tree_leaf *l = leaf_at(t, link);
    *next = (leaf){l->facets, l->count};
    return true;
}

static survey survey_triangles(const tree *t, vec centre, float reach, float far, uint32_t *found,
                               size_t capacity)
{
    survey seen = {0, far};
    tour r;
    tour_begin(&r);
    for (leaf l; tour_next(&r, t, centre, max_float(seen.clearance, reach), &l);) {
        ranks d = measure_leaf(l, centre);
        seen.clearance =
            min_float(float_from_bits(least_rank(&d) & ~(uint32_t)SLOT_BITS), seen.clearance);
        uint32_t bits = no_farther_than(&d, min_float(reach, FLT_MAX));
        for (; bits != 0; bits &= bits - 1, seen.count++)
            if (seen.count < capacity)
                found[seen.count] = l.facets[lowest_bit(bits)].index;
    }
    return seen;
}

static void find_nearest_triangle(const tree *t, nearest_search *s)
{
    tour r;
    tour_begin(&r);
    for (leaf l; tour_next(&r, t, s->centre, s->range, &l);)
        for (ranks d = measure_leaf(l, s->centre);
             no_farther_than(&d, min_float(s->range, FLT_MAX)) != 0;) {
            const facet *f = &l.facets[take_nearest(&d)];
            nearest_offer(s, f->index, &f->surface);
        }
}
