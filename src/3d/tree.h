// The 3D level's index: a tree of boxes, eight to a node, with up to eight triangles to a leaf.
//
// The tree only culls, in float, with slack that covers the rounding. Each triangle is in one leaf.
#pragma once

#include "adjacency.h"
#include "base/array.h"
#include "level/search.h"
#include "simd/dispatch.h"

enum { WIDTH = 8, MAX_DEPTH = 36, MAX_PENDING = (WIDTH - 1) * MAX_DEPTH + WIDTH };

/// A link is a node's index, or this bit with `WIDTH * first + count - 1` for a leaf.
static const uint32_t leaf_bit = 1u << 31;

/// A child that is not there has an empty box.
typedef struct {
    _Alignas(HEAP_ALIGNMENT) float sides[3][2][WIDTH]; ///< For each axis, the lows and the highs.
    uint32_t links[WIDTH];
} node;

/// A leaf of `count` triangles is this many runs of `count` words, from `leaves[RUNS * first]`:
/// the axes of each corner, those of the unit normal, and the triangles' indices.
enum { NORMAL_RUN = 9, INDEX_RUN = 12, RUNS = 13 };

typedef struct tree tree;

typedef struct {
    void (*search)(const tree *t, search *s);
    survey (*survey)(const tree *t, vec centre, float reach, float far, uint32_t *found,
                     size_t capacity);
    void (*find_nearest)(const tree *t, nearest_search *s);
} tree_kernels;

DECLARE_KERNELS(tree_kernels)

struct tree {
    ARRAY(node) nodes; ///< The first is the root.
    float *leaves;
    uint32_t *next_edges; ///< As `link_edges` gives them.
    bounds frame;
    const tree_kernels *kernels;
};

#include "level/tree_interface.h"
