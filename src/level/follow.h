// Takes one caster through the tree of boxes, nearest first. The dimension's leaf_lanes.h says
// which surfaces of a leaf it may touch, and its node_lanes.h what it knows of a node besides
// boxes.
#pragma once

#include "leaf_lanes.h"
#include "level/cast.h"
#include "node_lanes.h"

/// Which children of a node the caster meets. Ranks them by how far it goes first.
ALWAYS_INLINE uint32_t cull_node(const tree *t, uint32_t link, const course *c, caster kind,
                                 ranks *ahead)
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR (k) {
        span s = meet_boxes(&t->boxes.nodes[link_index(link)], k, c);
        keep_near_children(&s, t, link, k, c, kind);
        ahead->parts[k / LANES] = rank_slots(k, is_left(s), s.from);
        bits |= mask_bits(is_left(s)) << k;
    }
    return bits;
}

/// Which surfaces of a leaf the caster may touch. Ranks them by how far it must go first.
ALWAYS_INLINE uint32_t cull_leaf(const tree_leaf *l, const course *c, const leaf_aim *aim,
                                 caster kind, ranks *ahead)
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR (k)
        ahead->parts[k / LANES] = ints_splat(LAST_RANK);
    for (uint32_t k = 0; k < TREE_WIDTH && (k == 0 || k < l->count); k += LANES) {
        lanes from;
        lane_mask met = cull_surfaces(l, k, c, aim, kind, &from);
        ahead->parts[k / LANES] = rank_slots(k, met, from);
        bits |= mask_bits(met) << k;
    }
    return bits;
}

/// Offers the nearest surface first, since a hit on it usually rules out the others.
ALWAYS_INLINE void offer_leaf(const tree *t, const tree_leaf *l, uint32_t bits, ranks ahead,
                              course *c, search_kind purpose, search *s)
{
    uint32_t at_start = no_farther_than(&ahead, 0);
    while (bits != 0) {
        bool is_last = (bits & (bits - 1)) == 0;
        uint32_t k = is_last ? lowest_bit(bits) : take_nearest(&ahead);
        search_offer_as(purpose, s, leaf_index(l, k), leaf_surface(t, l, k), at_start >> k & 1);
        shorten_course(c, s);
        bits = is_last ? 0 : no_farther_than(&ahead, c->length);
    }
}

/// Where a caster meets several children, it will probably come to more than the first.
ALWAYS_INLINE void prefetch_rivals(const tree *t, const box_node *n, uint32_t bits)
{
    if ((bits & (bits - 1)) != 0)
        for (; bits != 0; bits &= bits - 1)
            prefetch_child(t, n->links[lowest_bit(bits)]);
}

/// `purpose` is the search's kind, given apart so that it can be a constant.
ALWAYS_INLINE void follow_course(const tree *t, caster kind, search_kind purpose, search *s)
{
    course c;
    plot_course(&c, s, kind);
    leaf_aim aim = aim_at_leaves(&c, kind);
    trail above;
    size_t depth = 0;
    for (uint32_t link = 0;;) {
        ranks ahead;
        if (link & leaf_bit) {
            const tree_leaf *l = leaf_at(t, link);
            prefetch_surfaces(l);
            uint32_t bits = cull_leaf(l, &c, &aim, kind, &ahead);
            offer_leaf(t, l, bits, ahead, &c, purpose, s);
        } else {
            const box_node *n = node_at(&t->boxes, link);
            uint32_t bits = cull_node(t, link, &c, kind, &ahead);
            if (bits != 0) {
                prefetch_rivals(t, n, bits);
                link = enter_nearest(&above, &depth, n, ahead, bits);
                continue;
            }
        }
        if (!backtrack(&above, &depth, c.length, &link))
            return;
    }
}

static void search_boxes(const tree *t, search *s)
{
    bool has_extent = s->kind == SEARCH_VISIT && vec_magnitude(s->visit.half) > 0;
    if (has_extent && vec_magnitude(s->visit.axis) > 0)
        follow_course(t, CASTER_CAPSULE, SEARCH_VISIT, s);
    else if (has_extent)
        follow_course(t, CASTER_BOX, SEARCH_VISIT, s);
    else if (s->radius > 0)
        follow_course(t, CASTER_BALL, s->kind, s);
    else
        follow_course(t, CASTER_RAY, s->kind, s);
}

// A whole cast is a kernel, since it is too short to spare a call or a test of its kind.

static void cast_ray_in_boxes(const level *l, vec start, vec move, float radius, uint32_t mask,
                              NAME(hit) * hit)
{
    (void)radius;
    search s;
    begin_cast(l, &s, start, move, 0, mask);
    follow_course(&l->tree, CASTER_RAY, SEARCH_RAY, &s);
    finish_cast(l, SEARCH_RAY, &s, hit);
}

static void cast_ball_in_boxes(const level *l, vec start, vec move, float radius, uint32_t mask,
                               NAME(hit) * hit)
{
    search s;
    begin_cast(l, &s, start, move, radius, mask);
    follow_course(&l->tree, CASTER_BALL, SEARCH_BALL, &s);
    finish_cast(l, SEARCH_BALL, &s, hit);
}
