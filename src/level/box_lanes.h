// A kernel's way down the tree of boxes and back: which children to enter, and in what order.
#pragma once

#include "level/box_tree.h"
#include "simd/lanes.h"

// A bound, with room to spare, on the rounding of a few float operations, relative to their inputs.
static const float slack = 0x1p-20f;

// Squares of lengths under this underflow.
static const float least_length = 1e-18f;

// Sixteen copies of each scalar loop would double the size of the kernels.
#ifdef KERNEL_SCALAR
#define UNROLL_VECTORS
#else
#define UNROLL_VECTORS UNROLL
#endif

/// Covers a node, a vector at a time.
#define FOR_EACH_VECTOR(first)                                                                     \
    UNROLL_VECTORS for (uint32_t first = 0; first < TREE_WIDTH; first += LANES) /* NOLINT */

/// The lanes, numbered from `first`, that are below `count`.
ALWAYS_INLINE lane_mask lanes_below(uint32_t first, uint32_t count)
{
    return ints_less(ints_counting_from(first), ints_splat(count));
}

ALWAYS_INLINE void prefetch_lines(const void *start, size_t bytes)
{
    UNROLL
    for (size_t at = 0; at < bytes; at += HEAP_ALIGNMENT)
        prefetch((const char *)start + at);
}

/// The links have a cache line of their own, which would otherwise be fetched only after the boxes.
ALWAYS_INLINE const box_node *node_at(const box_tree *t, uint32_t link)
{
    const box_node *n = &t->nodes[link_index(link)];
    prefetch(n->links);
    return n;
}

/// How far off each child of a node, or surface of a leaf, is. A rank is a distance's bits, with
/// the last few replaced by the slot's number, so that the least rank names the nearest. One that
/// is out of the question, or has had its turn, is infinitely far.
typedef struct {
    int_lanes parts[TREE_WIDTH / LANES];
} ranks;

enum { SLOT_BITS = TREE_WIDTH - 1, LAST_RANK = INT32_MAX };

/// For the slots from `first`. No distance that is kept is negative.
ALWAYS_INLINE int_lanes rank_slots(uint32_t first, lane_mask kept, lanes distance)
{
    int_lanes bits = lanes_as_bits(lanes_select(kept, distance, lanes_splat(INFINITY)));
    return ints_or(ints_and(bits, ints_splat(LAST_RANK - SLOT_BITS)), ints_counting_from(first));
}

/// The slots within `range`, which is finite, or a few roundings beyond it.
ALWAYS_INLINE uint32_t no_farther_than(const ranks *r, float range)
{
    int_lanes beyond = ints_splat((float_bits(range + 0.0f) | SLOT_BITS) + 1); // No -0.
    uint32_t bits = 0;
    FOR_EACH_VECTOR (k)
        bits |= mask_bits(ints_less(r->parts[k / LANES], beyond)) << k;
    return bits;
}

ALWAYS_INLINE uint32_t least_rank(const ranks *r)
{
    int_lanes least = r->parts[0];
    FOR_EACH_VECTOR (k)
        least = k > 0 ? ints_min(r->parts[k / LANES], least) : least;
    return ints_least(least);
}

/// Gives the nearest slot, and ends its turn.
ALWAYS_INLINE uint32_t take_nearest(ranks *r)
{
    uint32_t least = least_rank(r);
    FOR_EACH_VECTOR (k) {
        lane_mask taken = ints_equal(r->parts[k / LANES], ints_splat(least));
        r->parts[k / LANES] =
            ints_or(r->parts[k / LANES], ints_where(taken, ints_splat(LAST_RANK)));
    }
    return least & SLOT_BITS;
}

/// The nodes above a walk that have children left to enter. Keeping their ranks whole, and picking
/// the least each time, gives the order of a sort without its branches.
typedef struct {
    ranks children[MAX_BOX_DEPTH];
    const box_node *nodes[MAX_BOX_DEPTH];
} trail;

/// Gives the nearest child, of the one or more that `bits` names, and leaves the rest for later.
ALWAYS_INLINE uint32_t enter_nearest(trail *t, size_t *depth, const box_node *n, ranks children,
                                     uint32_t bits)
{
    if ((bits & (bits - 1)) == 0)
        return n->links[lowest_bit(bits)];
    uint32_t link = n->links[take_nearest(&children)];
    t->children[*depth] = children;
    t->nodes[(*depth)++] = n;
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
