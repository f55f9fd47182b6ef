// Culls the walls of a leaf, several at a time.
#pragma once

#include "level/course.h"
#include "tree.h"

ALWAYS_INLINE lanes dot(lanes ax, lanes ay, lanes bx, lanes by)
{
    return lanes_add(lanes_multiply(ax, bx), lanes_multiply(ay, by));
}

ALWAYS_INLINE lanes cross(lanes ax, lanes ay, lanes bx, lanes by)
{
    return lanes_subtract(lanes_multiply(ax, by), lanes_multiply(ay, bx));
}

ALWAYS_INLINE const tree_leaf *leaf_at(const tree *t, uint32_t link)
{
    return &t->leaves[link_index(link)];
}

ALWAYS_INLINE uint32_t leaf_index(const tree_leaf *l, uint32_t slot) { return l->walls[slot]; }

ALWAYS_INLINE const surface *leaf_surface(const tree *t, const tree_leaf *l, uint32_t slot)
{
    return &t->surfaces[l->walls[slot]];
}

ALWAYS_INLINE void prefetch_surfaces(const tree_leaf *l) { prefetch(l->walls); }

/// Along the heading, lengths come out stretched by its own. A caster is taken as a circle.
typedef struct {
    float radius;         ///< Stretched.
    float square, shrink; ///< Of the stretch, and the inverse of that.
} leaf_aim;

ALWAYS_INLINE leaf_aim aim_at_leaves(const course *c, caster kind)
{
    float square = vec_dot(c->heading, c->heading),
          stretch = kind == CASTER_RAY ? square : sqrtf(square);
    float radius = kind >= CASTER_CAPSULE ? c->reach + vec_length(c->half) : c->reach;
    return (leaf_aim){stretch * radius, square, 1 / square};
}

/// Which walls, from slot `first` on, a circle round the caster may touch, and how far it goes
/// before it can. The walls are turned so that it runs along x, and then tried by separating axes:
/// across its path, along it, and across each wall.
ALWAYS_INLINE lane_mask cull_surfaces(const tree_leaf *l, uint32_t first, const course *c,
                                      const leaf_aim *aim, caster kind, lanes *from)
{
    lanes hx = lanes_splat(c->heading.x), hy = lanes_splat(c->heading.y);
    lanes x[2], y[2];
    UNROLL
    for (int end = 0; end < 2; end++) {
        lanes east = lanes_subtract(lanes_load(l->ends[end][0] + first), lanes_splat(c->start.x));
        lanes north = lanes_subtract(lanes_load(l->ends[end][1] + first), lanes_splat(c->start.y));
        x[end] = dot(hx, hy, east, north);
        y[end] = cross(hx, hy, east, north);
    }
    float radius = aim->radius + 4 * slack * l->longest;
    lanes margin = lanes_splat(radius);

    span s = {
        lanes_max(lanes_subtract(lanes_min(x[0], x[1]), margin), lanes_splat(0)),
        lanes_min(lanes_add(lanes_max(x[0], x[1]), margin), lanes_splat(c->length * aim->square))};
    lane_mask across = mask_and(lanes_less_equal(lanes_min(y[0], y[1]), margin),
                                lanes_less_equal(lanes_splat(-radius), lanes_max(y[0], y[1])));
    lane_mask near = mask_and(lanes_below(first, l->count), across);
    lanes run = lanes_subtract(x[1], x[0]), rise = lanes_subtract(y[1], y[0]);
    lanes length = kind == CASTER_RAY ? lanes_add(lanes_abs(run), lanes_abs(rise))
                                      : lanes_sqrt(dot(run, rise, run, rise));
    lanes width = lanes_multiply(margin, lanes_add(length, lanes_splat(least_length)));
    keep_in_slab(&s, cross(x[0], y[0], run, rise), width, rise);
    *from = lanes_multiply(s.from, lanes_splat(aim->shrink));
    return mask_and(near, is_left(s));
}
