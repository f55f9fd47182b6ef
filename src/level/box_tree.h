// The tree of boxes that casts go through, in either dimension: sixteen boxes to a node, and up to
// sixteen surfaces to a leaf. Each surface is in one leaf, which its dimension lays out.
#pragma once

#include "base/array.h"
#include "level/search.h"

enum { TREE_WIDTH = 16, MAX_BOX_DEPTH = 16 };

/// A link is an index, and a bit if it leads to a leaf, or to a node whose children have slabs.
static const uint32_t leaf_bit = 1u << 31, slab_bit = 1u << 30;

ALWAYS_INLINE uint32_t link_index(uint32_t link) { return link & (slab_bit - 1); }

/// A child that is not there has an empty box, and a link of 0.
typedef struct {
    /// For each axis, the lows and the highs.
    _Alignas(HEAP_ALIGNMENT) float sides[DIM][2][TREE_WIDTH];
    uint32_t links[TREE_WIDTH];
} box_node;

typedef struct {
    box_node *nodes; ///< The first is the root.
} box_tree;

typedef struct {
    uint32_t first, count;
} leaf_run;

/// Which surfaces go in which leaf.
typedef struct {
    uint32_t *order; ///< The surfaces' indices. Each leaf and node is a run of these.
    ARRAY(leaf_run) leaves, nodes;
    size_t depth;
    double overlap; ///< How many leaves' boxes hold the average point of the root's.
} leaf_plan;

#define box_tree_build NAME(box_tree_build)
/// `t` and `plan` start as zeros, and must be released even if it fails.
bool box_tree_build(heap *h, box_tree *t, const surface *surfaces, size_t count, leaf_plan *plan);

static inline void box_tree_release(heap *h, box_tree *t)
{
    heap_release(h, t->nodes);
    t->nodes = NULL;
}

static inline void leaf_plan_release(heap *h, leaf_plan *plan)
{
    heap_release(h, plan->order);
    array_release(h, &plan->leaves);
    array_release(h, &plan->nodes);
}
