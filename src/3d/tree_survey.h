// The kernels that look round a point, nearest boxes first.
#pragma once

#include "tree_lanes.h"

/// Which children may be within the range. Writes a little under their squared distances.
ALWAYS_INLINE uint32_t measure_boxes(const node *n, vec centre, float range_squared,
                                     float squares[WIDTH])
{
    uint32_t bits = 0;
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
        lanes_store(squares + k, square);
        bits |= mask_bits(lanes_less_equal(square, lanes_splat(range_squared))) << k;
    }
    return bits;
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

/// Writes a little under the distances to a leaf's triangles, and gives the least.
ALWAYS_INLINE float measure_leaf(leaf l, vec centre, float distances[WIDTH])
{
    lanes nearest = lanes_splat(INFINITY);
    for (uint32_t k = 0; k < WIDTH; k += LANES) {
        lanes away = lanes_splat(INFINITY);
        if (k < l.count)
            away = lanes_select(ints_less(ints_counting_from(k), ints_splat((uint32_t)l.count)),
                                measure_triangles(load_triangles(l, k, centre)), away);
        lanes_store(distances + k, away);
        nearest = lanes_min(away, nearest);
    }
    return lanes_least(nearest);
}

/// Goes on from `*link` to the next leaf that may be within the range, if there is one.
ALWAYS_INLINE bool find_leaf_near(const tree *t, detours *d, vec centre, float range_squared,
                                  uint32_t *link)
{
    while (!(*link & leaf_bit)) {
        const node *n = &t->nodes.items[*link];
        float squares[WIDTH];
        uint32_t bits = measure_boxes(n, centre, range_squared, squares);
        if (bits != 0)
            *link = enter_nearest(d, n, squares, bits);
        else if (!take_detour(d, range_squared, link))
            return false;
    }
    return true;
}

/// A little over the square of a range, but finite, so that no empty box is within it.
ALWAYS_INLINE float ample_square(float range)
{
    return min_float(range * range * (1 + slack) + FLT_MIN, FLT_MAX);
}

static survey survey_triangles(const tree *t, vec centre, float reach, float far, uint32_t *found,
                               size_t capacity)
{
    survey seen = {0, far};
    detours d;
    d.count = 0;
    uint32_t link = 0;
    float range_squared = ample_square(far);
    while (find_leaf_near(t, &d, centre, range_squared, &link)) {
        leaf l = leaf_at(t, link);
        float distances[WIDTH];
        seen.clearance = min_float(measure_leaf(l, centre, distances), seen.clearance);
        for (uint32_t bits = no_farther_than(distances, reach) & leaf_bits(l); bits != 0;
             bits &= bits - 1, seen.count++)
            if (seen.count < capacity)
                found[seen.count] = triangle_in(l, lowest_bit(bits));
        range_squared = ample_square(max_float(seen.clearance, reach));
        if (!take_detour(&d, range_squared, &link))
            break;
    }
    return seen;
}

static void find_nearest_triangle(const tree *t, nearest_search *s)
{
    detours d;
    d.count = 0;
    uint32_t link = 0;
    while (find_leaf_near(t, &d, s->centre, ample_square(s->range), &link)) {
        leaf l = leaf_at(t, link);
        float distances[WIDTH];
        measure_leaf(l, s->centre, distances);
        for (uint32_t bits = leaf_bits(l); (bits &= no_farther_than(distances, s->range)) != 0;) {
            uint32_t k = nearest_of(distances, bits);
            nearest_offer(s, triangle_in(l, k));
            bits ^= 1u << k;
        }
        if (!take_detour(&d, ample_square(s->range), &link))
            break;
    }
}
