// Culls boxes and triangles for a moving ray, ball or rounded box. Distances along its path are in
// units of its heading, whose longest axis is 1.
#pragma once

#include "tree_lanes.h"

typedef enum { CASTER_RAY, CASTER_BALL, CASTER_BOX } caster;

/// A search's path, in float.
typedef struct {
    vec start, heading, half;
    float reach;
    float pace;  ///< The distance for a fraction of 1.
    int longest; ///< Of the heading's axes.

    // For boxes: on each axis, the side that is met first, and for that side and the other the
    // start, moved by the caster's extent, and the distance gone for a unit of that axis.
    size_t first_sides[3];
    vec starts[2], rates[2];
} course;

/// A move's `extra` is less than the slack covers.
ALWAYS_INLINE void plot_course(course *c, const search *s, caster kind)
{
    vec move = s->path.move;
    float longest = c->pace = vec_magnitude(move);
    if (UNLIKELY(longest == 0))
        longest = move.x = 1;
    c->longest = (fabsf(move.x) < longest) << (fabsf(move.y) < longest);
    c->reach = (float)s->reach;
    FOR_EACH_AXIS (k) {
        float start = AXES(s->path.start)[k], way = AXES(move)[k], rate = longest / way;
        float half = kind == CASTER_BOX ? AXES(s->visit.half)[k] : 0, extent = c->reach + half;
        extent = copysignf(extent + slack / 4 * (fabsf(start) + 2 * extent) + least_length, way);
        AXES(c->start)[k] = start;
        AXES(c->heading)[k] = way / longest;
        AXES(c->half)[k] = half;
        c->first_sides[k] = WIDTH * (size_t)(float_bits(way) >> 31);
        AXES(c->starts[0])[k] = start + extent;
        AXES(c->starts[1])[k] = start - extent;
        AXES(c->rates[0])[k] = rate * (1 - slack);
        AXES(c->rates[1])[k] = rate * (1 + slack);
    }
}

ALWAYS_INLINE float length_left(const course *c, const search *s)
{
    return s->time < 0 ? -1 : min_float((float)(c->pace * search_limit(s)), FLT_MAX);
}

/// Which children the caster meets within `length`, by the slab test. Writes how far it goes first.
ALWAYS_INLINE uint32_t cull_boxes(const node *n, const course *c, float length, distances *ahead)
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR (k) {
        lanes meets[2][3];
        FOR_EACH_AXIS (axis) {
            UNROLL
            for (size_t far = 0; far < 2; far++) {
                const float *sides = (const float *)&n->sides[axis];
                lanes side = lanes_load(sides + (c->first_sides[axis] ^ far * WIDTH) + k);
                meets[far][axis] =
                    lanes_multiply(lanes_subtract(side, lanes_splat(AXES(c->starts[far])[axis])),
                                   lanes_splat(AXES(c->rates[far])[axis]));
            }
        }
        lanes in = most(meets[0][0], meets[0][1], lanes_max(meets[0][2], lanes_splat(0)));
        lanes out = least(meets[1][0], meets[1][1], lanes_min(meets[1][2], lanes_splat(length)));
        lane_mask met = lanes_less_equal(in, out);
        ahead->parts[k / LANES] = or_infinity(met, in);
        bits |= mask_bits(met) << k;
    }
    return bits;
}

/// The part of a path that is still in question.
typedef struct {
    lanes from, to;
} stretch;

/// Keeps the part in which `gap` is no more than `rate` times the distance gone.
ALWAYS_INLINE void keep_once_closed(stretch *s, lanes gap, lanes rate)
{
    lanes zero = lanes_splat(0), crossing = lanes_divide(gap, lanes_add(rate, zero)); // No -0.
    lane_mask leaving = lanes_less(rate, zero);
    s->from = lanes_max(lanes_select(leaving, zero, crossing), s->from);
    s->to = lanes_min(lanes_select(leaving, crossing, s->to), s->to);
}

ALWAYS_INLINE void keep_between(stretch *s, lanes a, lanes b)
{
    s->from = lanes_max(lanes_min(a, b), s->from);
    s->to = lanes_min(lanes_max(a, b), s->to);
}

/// Boundaries meet far beyond a sharp corner, so a triangle's own bounds are tried too.
ALWAYS_INLINE void keep_near_bounds(stretch *s, const triangle_lanes *t, const course *c,
                                    lanes margin, bool has_box)
{
    FOR_EACH_AXIS (k) {
        lanes first = on_axis(t->corners[0], k), second = on_axis(t->corners[1], k),
              third = on_axis(t->corners[2], k);
        lanes width = has_box ? lanes_add(margin, lanes_splat(AXES(c->half)[k])) : margin;
        lanes rate = lanes_splat(AXES(c->rates[0])[k]);
        keep_between(s, lanes_multiply(lanes_subtract(least(first, second, third), width), rate),
                     lanes_multiply(lanes_add(most(first, second, third), width), rate));
    }
}

/// Where a rounded box may touch each triangle: it must reach the plane while it reaches inside all
/// three boundaries.
ALWAYS_INLINE stretch cull_for_sweep(const facet *facets, const course *c, float length,
                                     bool has_box)
{
    triangle_lanes t = load_triangles(facets, c->start);
    vec_lanes heading = spread(c->heading), half = spread(c->half);
    vec_lanes away = magnitudes(t.corners[0]);
    lanes lengths[3];
    FOR_EACH_CORNER (k)
        lengths[k] = lanes_sqrt(lanes_add(dot(t.edges[k], t.edges[k]), lanes_splat(FLT_MIN)));
    lanes size = sum(sum(away.x, away.y, away.z), lengths[0], lengths[2]);
    float reach = c->reach + 4 * slack * (c->reach + vec_magnitude(c->half)) + least_length;
    lanes margin = lanes_add(lanes_multiply(size, lanes_splat(2 * slack)), lanes_splat(reach));

    lanes width = has_box ? lanes_add(margin, dot(magnitudes(t.normal), half)) : margin;
    lanes height = dot(t.normal, t.corners[0]), climb = dot(t.normal, heading);
    stretch s = {lanes_splat(0), lanes_splat(length)};
    keep_between(&s, lanes_divide(lanes_subtract(height, width), climb),
                 lanes_divide(lanes_add(height, width), climb));
    FOR_EACH_CORNER (k) {
        vec_lanes inward = cross(t.normal, t.edges[k]);
        width = lanes_multiply(margin, lengths[k]);
        width = has_box ? lanes_add(width, dot(magnitudes(inward), half)) : width;
        keep_once_closed(&s, lanes_subtract(dot(inward, t.corners[k]), width),
                         dot(inward, heading));
    }
    keep_near_bounds(&s, &t, c, margin, has_box);
    return s;
}

/// Where a ray may touch each triangle. As in Woop, Benthin and Wald, "Watertight Ray/Triangle
/// Intersection" (2013), they are sheared so that the ray is a point, to be tested against edges.
ALWAYS_INLINE stretch cull_for_ray(const facet *facets, const course *c, float length)
{
    size_t w = (size_t)c->longest, u = (size_t)next_corner((int)w), v = 3 - u - w;
    const float *start = AXES(c->start), *heading = AXES(c->heading);
    lanes words[12], x[3], y[3], z[3];
    load_corners(facets, words);
    FOR_EACH_CORNER (k) {
        const lanes *corner = words + 3 * k;
        z[k] = lanes_multiply(lanes_subtract(corner[w], lanes_splat(start[w])),
                              lanes_splat(heading[w]));
        x[k] = lanes_subtract(lanes_subtract(corner[u], lanes_splat(start[u])),
                              lanes_multiply(z[k], lanes_splat(heading[u])));
        y[k] = lanes_subtract(lanes_subtract(corner[v], lanes_splat(start[v])),
                              lanes_multiply(z[k], lanes_splat(heading[v])));
    }
    lanes areas[3], widths[3];
    FOR_EACH_CORNER (k) {
        lanes run = lanes_subtract(x[next_corner(k)], x[k]);
        lanes rise = lanes_subtract(y[next_corner(k)], y[k]);
        areas[k] = area(x[k], y[k], run, rise);
        widths[k] = lanes_add(lanes_abs(run), lanes_abs(rise));
    }
    lanes nearest = least(z[0], z[1], z[2]), farthest = most(z[0], z[1], z[2]);
    lanes widest = lanes_add(most(widths[0], widths[1], widths[2]), lanes_splat(least_length));
    lanes size = lanes_add(lanes_max(lanes_abs(nearest), farthest), widest);
    lanes margin = lanes_add(lanes_multiply(size, lanes_splat(slack)),
                             lanes_splat(1.5f * c->reach + least_length));

    // The ray is outside by the lesser of these, whichever way round the corners run.
    lanes outside = lanes_min(most(areas[0], areas[1], areas[2]),
                              lanes_subtract(lanes_splat(0), least(areas[0], areas[1], areas[2])));
    lanes from = lanes_max(lanes_subtract(nearest, margin), lanes_splat(0));
    lanes to = lanes_min(lanes_add(farthest, margin), lanes_splat(length));
    return (stretch){or_infinity(lanes_less_equal(outside, lanes_multiply(margin, widest)), from),
                     to};
}

ALWAYS_INLINE distances cull_leaf(leaf l, const course *c, caster kind, float length)
{
    distances ahead;
    for (uint32_t k = 0; k < WIDTH; k += LANES) {
        ahead.parts[k / LANES] = lanes_splat(INFINITY);
        if (k > 0 && k >= l.count)
            continue;
        stretch near = kind == CASTER_RAY
                           ? cull_for_ray(l.facets + k, c, length)
                           : cull_for_sweep(l.facets + k, c, length, kind == CASTER_BOX);
        lane_mask met = mask_and(lanes_in_leaf(l, k), lanes_less_equal(near.from, near.to));
        ahead.parts[k / LANES] = or_infinity(met, near.from);
    }
    return ahead;
}

/// Offers the nearest triangle first, since a hit on it usually rules out the others. Gives the
/// length that is left to search.
ALWAYS_INLINE float offer_leaf(leaf l, distances ahead, const course *c, float length, search *s)
{
    uint32_t at_start = no_farther_than(&ahead, 0);
    for (uint32_t bits; (bits = no_farther_than(&ahead, length)) != 0;) {
        bool is_last = (bits & (bits - 1)) == 0;
        uint32_t k = is_last ? lowest_bit(bits) : take_nearest(&ahead);
        search_offer(s, l.facets[k].index, &l.facets[k].surface, at_start >> k & 1);
        length = length_left(c, s);
        if (is_last)
            break;
    }
    return length;
}
