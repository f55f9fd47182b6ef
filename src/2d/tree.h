// The 2D level's index: a binary space partition whose leaves are convex sectors, and a tree
// of boxes for casts.
//
// The tree only culls. A wall is filed in every sector that it touches or all but touches, and a
// walk widens each splitter by a little more than it must, so no rounding here can lose a wall.
#pragma once

#include "level/box_tree.h"
#include "simd/dispatch.h"

enum { MAX_DEPTH = 48, BACK = 0, FRONT = 1 };

/// A link is a node's index, or a sector's with this bit set.
static const uint32_t sector_bit = 1u << 31;

/// The points p in front have `dot(normal, p) >= offset`. The normal is of unit length.
typedef struct {
    dvec normal;
    double offset;
} splitter;

typedef struct {
    splitter line;
    uint32_t children[2];
} node;

/// Its walls' indices start at `walls[first]`. Their ends start at `ends[4 * first]`, as four runs
/// of `count` floats (x0, y0, x1, y1) for the kernels.
typedef struct {
    uint32_t first, count;
    float longest; ///< Of its walls, along either axis. It bounds the kernels' rounding.
} sector;

/// A leaf of the tree of boxes.
typedef struct {
    _Alignas(HEAP_ALIGNMENT) float ends[2][DIM][TREE_WIDTH];
    uint32_t walls[TREE_WIDTH];
    uint32_t count;
    float longest; ///< As in a sector.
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
    surface *surfaces;
    uint32_t root;
    ARRAY(node) nodes;
    index_array first_in_front; ///< For each node, the lowest sector under its front child.
    ARRAY(sector) sectors;
    index_array walls;
    ARRAY(float) ends;
    box_tree boxes; ///< Without nodes if casts are faster through the sectors.
    tree_leaf *leaves;
    bounds frame;     ///< A little beyond the walls; where the outer sectors' polygons are cut off.
    double tolerance; ///< Far above the rounding of a distance from a splitter, within the frame.
    const tree_kernels *kernels;
    struct grid *grid; ///< Or null. With one, there are no surfaces, nodes or sectors above.
};

#include "level/tree_interface.h"

#define grid_release NAME(grid_release)
/// Does nothing with null.
void grid_release(heap *h, struct grid *g);

#define grid_surface NAME(grid_surface)
surface grid_surface(const struct grid *g, uint32_t index);

#define grid_enable NAME(grid_enable)
void grid_enable(struct grid *g, uint32_t index, bool enabled);

#define grid_term NAME(grid_term)
/// A cell's part of the level's hash.
uint64_t grid_term(const struct grid *g, uint32_t number);

static inline uint64_t tree_term(const tree *t, uint32_t index)
{
    return t->grid != NULL ? grid_term(t->grid, index / CAROM_CELL_SURFACES)
                           : surface_term(index, &t->surfaces[index]);
}

ALWAYS_INLINE surface tree_surface(const tree *t, uint32_t index)
{
    return UNLIKELY(t->grid != NULL) ? grid_surface(t->grid, index) : t->surfaces[index];
}

static inline void tree_enable(tree *t, uint32_t index, bool enabled)
{
    if (t->grid != NULL)
        grid_enable(t->grid, index, enabled);
    else
        surface_enable(&t->surfaces[index], enabled);
}

/// Sets the frame and the tolerance for walls that lie within a box.
static inline void tree_set_frame(tree *t, bounds box)
{
    float magnitude = max_float(vec_magnitude(box.min), vec_magnitude(box.max));
    float size = vec_magnitude(vec_subtract(box.max, box.min));
    t->frame = bounds_grow(box, size / 32 + 4 * FLT_EPSILON * magnitude + FLT_MIN);
    t->tolerance = 0x1p-42 * magnitude;
}

ALWAYS_INLINE double height_above(splitter line, dvec point)
{
    return dvec_dot(line.normal, point) - line.offset;
}
