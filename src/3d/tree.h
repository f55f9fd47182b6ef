// The 3D level's index: a tree of boxes, eight to a node, with up to eight triangles to a leaf.
//
// The tree only culls, in float, with slack that covers the rounding. Each triangle is in one leaf.
#pragma once

#include "adjacency.h"
#include "base/array.h"
#include "level/search.h"
#include "simd/dispatch.h"

enum { WIDTH = 8, MAX_DEPTH = 24 };

/// A link is a node's index, or this bit with `WIDTH * first + count - 1` for a leaf.
static const uint32_t leaf_bit = 1u << 31;

/// A child that is not there has an empty box.
typedef struct {
    _Alignas(HEAP_ALIGNMENT) float sides[3][2][WIDTH]; ///< For each axis, the lows and the highs.
    uint32_t links[WIDTH];
} node;

/// A triangle as the tree keeps it, in one cache line. A leaf is a run of these.
typedef struct {
    surface surface;
    vec normal; ///< Of unit length, or zero.
    uint32_t index;
} facet;

_Static_assert(sizeof(facet) == 16 * sizeof(float), "kernels read a facet as four quads");

typedef struct tree tree;

typedef struct {
    void (*search)(const tree *t, search *s);
    void (*search_together)(const tree *t, search *searches, size_t count);
    survey (*survey)(const tree *t, vec centre, float reach, float far, uint32_t *found,
                     size_t capacity);
    void (*find_nearest)(const tree *t, nearest_search *s);
} tree_kernels;

DECLARE_KERNELS(tree_kernels)

struct tree {
    ARRAY(node) nodes; ///< The first is the root.
    facet *facets;
    uint32_t *places;     ///< Of each triangle, among the facets.
    uint32_t *next_edges; ///< As `link_edges` gives them.
    bounds frame;
    const tree_kernels *kernels;
};

#include "level/tree_interface.h"

ALWAYS_INLINE surface tree_surface(const tree *t, uint32_t index)
{
    return t->facets[t->places[index]].surface;
}

static inline void tree_enable(tree *t, uint32_t index, bool enabled)
{
    surface_enable(&t->facets[t->places[index]].surface, enabled);
}

static inline void tree_search_group(const tree *t, search *searches, size_t count)
{
    t->kernels->search_together(t, searches, count);
}
