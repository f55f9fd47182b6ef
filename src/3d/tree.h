// The 3D level's index: a tree of boxes, over leaves that hold a coarse copy of their triangles.
//
// The tree only culls, in float, with slack that covers the rounding.
#pragma once

#include "adjacency.h"
#include "level/box_tree.h"
#include "simd/dispatch.h"

enum { LATTICE_BITS = 10, LATTICE_STEPS = (1 << LATTICE_BITS) - 1 };

enum { SLAB_STEPS = 1 << (LATTICE_BITS - 1) };

/// For each child of a node, two parallel planes that hold its triangles between them.
typedef struct {
    /// Packed like a corner, with SLAB_STEPS added on each axis. None is as long as SLAB_STEPS.
    _Alignas(HEAP_ALIGNMENT) uint32_t normals[TREE_WIDTH];
    float middles[TREE_WIDTH], widths[TREE_WIDTH]; ///< A width is from the middle to either plane.
} slab_node;

/// A triangle as the tree keeps it, in one cache line.
typedef struct {
    surface surface;
    vec normal; ///< Of unit length, or zero.
    uint32_t index;
} facet;

_Static_assert(sizeof(facet) == 16 * sizeof(float), "kernels read a facet as four quads");

/// Its facets' corners are rounded to a lattice, a word each, so that sixteen triangles are culled
/// from four cache lines. The facets follow, where they will seldom miss the TLB.
typedef struct {
    _Alignas(HEAP_ALIGNMENT) uint32_t corners[3][TREE_WIDTH];
    vec origin;        ///< Of the lattice.
    float scale, step; ///< Its steps in a unit, and the length of one.
    uint32_t count;
    _Alignas(HEAP_ALIGNMENT) facet facets[];
} tree_leaf;

typedef struct tree tree;

typedef struct {
    void (*search)(const tree *t, search *s);
    cast_kernel *cast_ray, *cast_ball;
    batch_kernel *cast_batch;
    survey (*survey)(const tree *t, vec centre, float reach, float far, uint32_t *found,
                     size_t capacity);
    void (*find_nearest)(const tree *t, nearest_search *s);
} tree_kernels;

DECLARE_KERNELS(tree_kernels)

struct tree {
    box_tree boxes;
    slab_node *slabs; ///< One for each node of boxes.
    facet *facets;    ///< In runs, with the rest of a leaf before each. A link gives that place.
    uint32_t *places; ///< Of each triangle, among the facets.
    uint32_t *next_edges; ///< As `link_edges` gives them.
    bounds frame;
    const tree_kernels *kernels;
};

#include "level/tree_interface.h"

ALWAYS_INLINE tree_leaf *leaf_at(const tree *t, uint32_t link)
{
    return (void *)&t->facets[link_index(link)];
}

ALWAYS_INLINE surface tree_surface(const tree *t, uint32_t index)
{
    return t->facets[t->places[index]].surface;
}

static inline uint64_t tree_term(const tree *t, uint32_t index)
{
    return surface_term(index, &t->facets[t->places[index]].surface);
}

static inline void tree_enable(tree *t, uint32_t index, bool enabled)
{
    surface_enable(&t->facets[t->places[index]].surface, enabled);
}
