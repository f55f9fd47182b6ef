// The 2D level's index: a binary space partition whose leaves are convex sectors.
//
// The tree only culls. A wall is filed in every sector that it touches or all but touches, and a
// walk widens each splitter by a little more than it must, so no rounding here can lose a wall.
#pragma once

#include "base/array.h"
#include "level/search.h"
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

typedef struct {
    size_t count;    ///< Of surfaces found, which may be more than were written.
    float clearance; ///< No surface is nearer to the centre than this.
} survey;

typedef enum { PLACE_OUTSIDE, PLACE_ENCLOSED, PLACE_ON_SURFACE } place_kind;

typedef struct tree tree;

typedef struct {
    void (*search)(const tree *t, search *s);
    survey (*survey)(const tree *t, vec centre, float reach, float far, uint32_t *found,
                     size_t capacity);
} tree_kernels;

DECLARE_KERNELS(tree_kernels)

struct tree {
    uint32_t root;
    ARRAY(node) nodes;
    index_array first_in_front; ///< For each node, the lowest sector under its front child.
    ARRAY(sector) sectors;
    index_array walls;
    ARRAY(float) ends;
    bounds frame;     ///< A little beyond the walls; where the outer sectors' polygons are cut off.
    double tolerance; ///< Far above the rounding of a distance from a splitter, within the frame.
    const tree_kernels *kernels;
};

#define tree_build NAME(tree_build)
/// Reads the number of surfaces from `stats`, and writes the tree's figures there.
bool tree_build(heap *h, tree *t, const carom_level_def *def, const surface *surfaces, bounds box,
                carom_level_stats *stats);

#define tree_release NAME(tree_release)
void tree_release(heap *h, tree *t);

#define tree_locate NAME(tree_locate)
/// Exact. One-way surfaces do not count.
place_kind tree_locate(const tree *t, const surface *surfaces, vec point);

/// Offers the search every surface within its reach of its path, up to its limit.
static inline void tree_search(const tree *t, search *s) { t->kernels->search(t, s); }

/// Lists every surface within `reach` of `centre`, whatever its category, in no set order. Some may
/// come twice, or lie a few roundings farther off. The clearance is a little under the distance to
/// the nearest surface, or `far` (no less than `reach`) if that is less.
static inline survey tree_survey(const tree *t, vec centre, float reach, float far, uint32_t *found,
                                 size_t capacity)
{
    return t->kernels->survey(t, centre, reach, far, found, capacity);
}

ALWAYS_INLINE double height_above(splitter line, dvec point)
{
    return dvec_dot(line.normal, point) - line.offset;
}
