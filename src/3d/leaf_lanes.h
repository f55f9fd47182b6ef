// Culls the triangles of a leaf, several at a time, on the leaf's lattice. There the corners are
// small whole numbers, so that edges and normals are exact however thin a triangle is.
#pragma once

#include "level/course.h"
#include "tree_lanes.h"

// A corner is up to half a step off its point of the lattice on each axis. These bound that on one
// axis and in all, with room for roundings in proportion to the leaf.
static const float blur_on_axis = 0.52f, blur = 0.9f;

// A caster that reaches more steps than this could overflow the tests, and is offered everything.
static const float widest_reach = 0x1p22f;

// Its reach grows with its way, so any other has passed the leaf within this many steps.
static const float longest_way = 0x1p48f;

ALWAYS_INLINE uint32_t leaf_index(const tree_leaf *l, uint32_t slot)
{
    return l->facets[slot].index;
}

ALWAYS_INLINE const surface *leaf_surface(const tree *t, const tree_leaf *l, uint32_t slot)
{
    (void)t;
    return &l->facets[slot].surface;
}

/// Most casts that come to a leaf go on to one of its facets, and cannot wait to learn which.
ALWAYS_INLINE void prefetch_surfaces(const tree_leaf *l)
{
    prefetch_lines(l, sizeof *l + TREE_WIDTH * sizeof(facet));
}

/// A ray's view of any lattice, down its longest axis, which comes last in each of these. An axis
/// is read where it lies in a corner's word, and so comes out multiplied by its place's value.
typedef struct {
    size_t axes[3];
    uint32_t fields[3];
    float starts[3], places[3];
    float slopes[3]; ///< What each gains for a unit of the last; and what the distance gone does.
} leaf_aim;

// clang-format off
#define PLACE_OF(axis) (1 << LATTICE_BITS * (axis))
#define FIELD_OF(axis) (LATTICE_STEPS * PLACE_OF(axis))
#define VIEW(u, v, w) {.axes = {u, v, w}, .fields = {FIELD_OF(u), FIELD_OF(v), FIELD_OF(w)}, \
    .places = {PLACE_OF(u), PLACE_OF(v), PLACE_OF(w)}, .slopes = {0, 0, 1.0f / PLACE_OF(w)}}
// clang-format on

ALWAYS_INLINE leaf_aim aim_at_leaves(const course *c, caster kind)
{
    static const leaf_aim views[] = {VIEW(1, 2, 0), VIEW(2, 0, 1), VIEW(0, 1, 2)};
    if (kind != CASTER_RAY)
        return views[0];
    const float *heading = AXES(c->heading);
    leaf_aim aim = views[(fabsf(heading[0]) < 1) << (fabsf(heading[1]) < 1)];
    aim.slopes[2] *= heading[aim.axes[2]];
    FOR_EACH_AXIS (k)
        aim.starts[k] = AXES(c->start)[aim.axes[k]];
    for (int k = 0; k < 2; k++)
        aim.slopes[k] = heading[aim.axes[k]] * aim.places[k] * aim.slopes[2];
    return aim;
}

/// As in Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013), the triangles are
/// sheared so that the ray is a point, to be tested against their edges.
ALWAYS_INLINE lane_mask cull_for_ray(const tree_leaf *l, uint32_t first, const leaf_aim *aim,
                                     float reach, span *s)
{
    float starts[3], margin = 2 * (reach + blur_on_axis);
    FOR_EACH_AXIS (k)
        starts[k] = (aim->starts[k] - AXES(l->origin)[aim->axes[k]]) * l->scale * aim->places[k];
    lanes x[3], y[3], z[3];
    FOR_EACH_CORNER (k) {
        int_lanes words = ints_load(l->corners[k] + first);
        lanes along[3];
        FOR_EACH_AXIS (axis)
            along[axis] =
                lanes_subtract(read_field(words, aim->fields[axis]), lanes_splat(starts[axis]));
        x[k] = lanes_subtract(along[0], lanes_multiply(along[2], lanes_splat(aim->slopes[0])));
        y[k] = lanes_subtract(along[1], lanes_multiply(along[2], lanes_splat(aim->slopes[1])));
        z[k] = lanes_multiply(along[2], lanes_splat(aim->slopes[2]));
    }
    s->from = lanes_max(lanes_subtract(least(z[0], z[1], z[2]), lanes_splat(margin)), s->from);
    s->to = lanes_min(lanes_add(most(z[0], z[1], z[2]), lanes_splat(margin)), s->to);

    // How far each triangle's bounds, grown by the margin, reach to either side of the ray.
    lanes wide = lanes_splat(margin * aim->places[0]), high = lanes_splat(margin * aim->places[1]);
    lanes left = lanes_subtract(wide, least(x[0], x[1], x[2])),
          right = lanes_add(wide, most(x[0], x[1], x[2]));
    lanes down = lanes_subtract(high, least(y[0], y[1], y[2])),
          up = lanes_add(high, most(y[0], y[1], y[2]));
    lanes allowed = lanes_add(lanes_multiply(wide, lanes_add(down, up)),
                              lanes_multiply(high, lanes_add(left, right)));

    // The ray is outside by the lesser of these, whichever way round the corners run.
    lanes areas[3];
    FOR_EACH_CORNER (k)
        areas[k] = area(x[k], y[k], x[next_corner(k)], y[next_corner(k)]);
    lanes outside = lanes_min(most(areas[0], areas[1], areas[2]),
                              lanes_subtract(lanes_splat(0), least(areas[0], areas[1], areas[2])));
    lanes within = lanes_min(lanes_min(left, right), lanes_min(down, up));
    return mask_and(lanes_less_equal(outside, allowed), lanes_less_equal(lanes_splat(0), within));
}

/// A course as seen from a leaf, in steps of its lattice.
typedef struct {
    vec half, axis;
    float reach;
} local_course;

ALWAYS_INLINE triangle_lanes load_lattice(const tree_leaf *l, uint32_t first, vec origin)
{
    vec_lanes corners[3];
    FOR_EACH_CORNER (k)
        corners[k] = unpack(ints_load(l->corners[k] + first));
    triangle_lanes t = triangles_from(corners, origin);
    t.normal = cross(t.edges[0], t.edges[1]);
    return t;
}

/// How far the caster reaches along a direction of this length, times that length.
ALWAYS_INLINE lanes reach_along(const local_course *here, caster kind, vec_lanes way, lanes length)
{
    lanes round = lanes_multiply(length, lanes_splat(here->reach + blur));
    if (kind == CASTER_CAPSULE)
        return lanes_add(round, lanes_abs(dot(way, spread(here->axis))));
    return kind == CASTER_BOX ? lanes_add(round, dot(magnitudes(way), spread(here->half))) : round;
}

/// Keeps the part in which `gap` is no more than `rate` times the distance gone.
ALWAYS_INLINE void keep_once_closed(span *s, lanes gap, lanes rate)
{
    lanes zero = lanes_splat(0), crossing = lanes_divide(gap, lanes_add(rate, zero)); // No -0.
    lane_mask leaving = lanes_less(rate, zero);
    s->from = lanes_max(lanes_select(leaving, zero, crossing), s->from);
    s->to = lanes_min(lanes_select(leaving, crossing, s->to), s->to);
}

ALWAYS_INLINE void keep_near_plane(span *s, const triangle_lanes *t, vec_lanes heading,
                                   const local_course *here, caster kind)
{
    lanes size = lanes_sqrt(dot(t->normal, t->normal));
    keep_in_slab(s, dot(t->normal, t->corners[0]), reach_along(here, kind, t->normal, size),
                 dot(t->normal, heading));
}

/// How far the start is outside the plane that stands on an edge, how fast it closes, and how far
/// the caster reaches towards it; all to some one scale.
typedef struct {
    lanes gap, rate, width;
} boundary;

ALWAYS_INLINE boundary keep_within_boundary(span *s, const triangle_lanes *t, int edge,
                                            vec_lanes heading, const local_course *here,
                                            caster kind)
{
    vec_lanes inward = cross(t->normal, t->edges[edge]);
    boundary b = {dot(inward, t->corners[edge]), dot(inward, heading),
                  reach_along(here, kind, inward, lanes_sqrt(dot(inward, inward)))};
    keep_once_closed(s, lanes_subtract(b.gap, b.width), b.rate);
    return b;
}

ALWAYS_INLINE lanes clamped(lanes x, float low, float high)
{
    return lanes_min(lanes_max(x, lanes_splat(low)), lanes_splat(high));
}

/// Roughly the shortest way to an edge from the caster's core, which is about the origin.
ALWAYS_INLINE vec_lanes way_to_edge(vec_lanes corner, vec_lanes edge, const local_course *here,
                                    caster kind)
{
    lanes length_squared = dot(edge, edge), foot = dot(corner, edge);
    if (kind != CASTER_CAPSULE)
        return minus(corner, scaled(edge, clamped(lanes_divide(foot, length_squared), -1, 0)));
    vec_lanes axis = spread(here->axis);
    float axis_squared = vec_dot(here->axis, here->axis);
    lanes lean = dot(edge, axis), height = dot(corner, axis);
    lanes on_axis = lanes_divide(area(length_squared, lean, foot, height),
                                 area(length_squared, lean, lean, lanes_splat(axis_squared)));
    foot = lanes_subtract(foot, lanes_multiply(clamped(on_axis, -1, 1), lean));
    lanes share = clamped(lanes_divide(foot, length_squared), -1, 0);
    on_axis = lanes_multiply(lanes_subtract(height, lanes_multiply(share, lean)),
                             lanes_splat(1 / axis_squared));
    return minus(minus(corner, scaled(edge, share)), scaled(axis, clamped(on_axis, -1, 1)));
}

/// Planes meet well outside a round rim. One more is tried, square to the way to the rim from where
/// the caster has got to: a step of Newton's method. Any direction is safe, so it need not be true.
ALWAYS_INLINE void keep_near_rim(span *s, const triangle_lanes *t, const boundary sides[3],
                                 vec_lanes heading, const local_course *here, caster kind)
{
    vec_lanes corner = t->corners[0], edge = t->edges[0];
    lanes farthest = lanes_splat(-INFINITY);
    FOR_EACH_CORNER (k) {
        lanes outside = lanes_divide(
            lanes_subtract(sides[k].gap, lanes_multiply(sides[k].rate, s->from)), sides[k].width);
        lane_mask farther = lanes_less(farthest, outside);
        corner = k > 0 ? chosen(farther, t->corners[k], corner) : corner;
        edge = k > 0 ? chosen(farther, t->edges[k], edge) : edge;
        farthest = lanes_max(outside, farthest);
    }
    vec_lanes way = way_to_edge(minus(corner, scaled(heading, s->from)), edge, here, kind);
    lanes nearest = dot(way, way);
    lanes gap = least(dot(way, t->corners[0]), dot(way, t->corners[1]), dot(way, t->corners[2]));
    lanes length = lanes_sqrt(lanes_add(nearest, lanes_splat(FLT_MIN)));
    keep_once_closed(s, lanes_subtract(gap, reach_along(here, kind, way, length)),
                     dot(way, heading));
}

/// For a box, the triangles' own bounds do the same.
ALWAYS_INLINE void keep_near_bounds(span *s, const triangle_lanes *t, const course *c,
                                    const local_course *here)
{
    FOR_EACH_AXIS (k) {
        lanes first = on_axis(t->corners[0], k), second = on_axis(t->corners[1], k),
              third = on_axis(t->corners[2], k);
        lanes width = lanes_splat(here->reach + blur_on_axis + AXES(here->half)[k]);
        lanes rate = lanes_splat(-AXES(c->rates)[k]);
        lanes a = lanes_multiply(lanes_subtract(least(first, second, third), width), rate);
        lanes b = lanes_multiply(lanes_add(most(first, second, third), width), rate);
        s->from = lanes_max(lanes_min(a, b), s->from);
        s->to = lanes_min(lanes_max(a, b), s->to);
    }
}

/// Which triangles, from slot `first` on, the caster may touch, and how far it goes before it can.
ALWAYS_INLINE lane_mask cull_surfaces(const tree_leaf *l, uint32_t first, const course *c,
                                      const leaf_aim *aim, caster kind, lanes *from)
{
    float reach = c->reach * l->scale;
    lane_mask met = lanes_below(first, l->count);
    span s = {lanes_splat(0), lanes_splat(min_float(c->length * l->scale, longest_way))};
    if (UNLIKELY(reach > widest_reach)) {
        *from = s.from;
        return met;
    }
    if (kind == CASTER_RAY) {
        met = mask_and(met, cull_for_ray(l, first, aim, reach, &s));
    } else {
        local_course here = {vec_scale(c->half, l->scale), vec_scale(c->axis, l->scale), reach};
        triangle_lanes t =
            load_lattice(l, first, vec_scale(vec_subtract(c->start, l->origin), l->scale));
        vec_lanes heading = spread(c->heading);
        boundary sides[3];
        keep_near_plane(&s, &t, heading, &here, kind);
        FOR_EACH_CORNER (k)
            sides[k] = keep_within_boundary(&s, &t, k, heading, &here, kind);
        if (kind == CASTER_BOX)
            keep_near_bounds(&s, &t, c, &here);
        else if (mask_bits(mask_and(met, is_left(s))) != 0)
            keep_near_rim(&s, &t, sides, heading, &here, kind);
    }
    *from = lanes_multiply(s.from, lanes_splat(l->step));
    return mask_and(met, is_left(s));
}
