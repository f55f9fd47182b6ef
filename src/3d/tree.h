// The 3D level's index: a tree of boxes, over leaves that hold a coarse copy of their triangles.
//
// The tree only culls, in float, with slack that covers the rounding.
#pragma once

#include "adjacency.h"
#include "level/box_tree.h"
#include "simd/dispatch.h"

enum { LATTICE_BITS = 10, LATTICE_STEPS = (1 << LATTICE_BITS) - 1 };

/// A run of facets. Their corners are rounded to a lattice, a word each, so that sixteen triangles
/// are culled from four cache lines.
typedef struct {
    _Alignas(HEAP_ALIGNMENT) uint32_t corners[3][TREE_WIDTH];
    vec origin;        ///< Of the lattice.
    float scale, step; ///< Its steps in a unit, and the length of one.
    uint32_t first, count;
} tree_leaf;

/// A triangle as the tree keeps it, in one cache line.
typedef struct {
    surface surface;
    vec normal; ///< Of unit length, or zero.
    uint32_t index;
} facet;

_Static_assert(sizeof(facet) == 16 * sizeof(float), "kernels read a facet as four quads");

typedef struct tree tree;

typedef struct {
    void (*search)(const tree *t, search *s);
    cast_kernel *cast_ray, *cast_ball;
    void (*search_together)(const tree *t, search *searches, size_t count);
    survey (*survey)(const tree *t, vec centre, float reach, float far, uint32_t *found,
                     size_t capacity);
    void (*find_nearest)(const tree *t, nearest_search *s);
} tree_kernels;

DECLARE_KERNELS(tree_kernels)

struct tree {
    box_tree boxes;
    tree_leaf *leaves;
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

static inline uint64_t tree_term(const tree *t, uint32_t index)
{
    return surface_term(index, &t->facets[t->places[index]].surface);
}

static inline void tree_enable(tree *t, uint32_t index, bool enabled)
{
    surface_enable(&t->facets[t->places[index]].surface, enabled);
}

static inline void tree_search_group(const tree *t, search *searches, size_t count)
{
    t->kernels->search_together(t, searches, count);
}
