// What a level asks of its dimension's tree. A tree.h includes this after its types, and also gives
// `tree_surface` and `tree_enable`, which copy and switch a surface by its index, and `tree_term`,
// which is the part of the level's hash that the switch changes.
#pragma once

#include "base/hash.h"

static inline uint64_t surface_term(size_t index, const surface *s)
{
    return hash_fields(scramble(index), s, sizeof *s);
}

typedef enum { PLACE_OUTSIDE, PLACE_ENCLOSED, PLACE_ON_SURFACE } place_kind;

#define tree_build NAME(tree_build)
/// Takes over `surfaces`, a block of the heap, even if it fails. Reads their number from `stats`,
/// and writes the tree's figures there.
bool tree_build(heap *h, tree *t, const carom_level_def *def, surface *surfaces, bounds box,
                carom_level_stats *stats);

#define tree_release NAME(tree_release)
void tree_release(heap *h, tree *t);

#define tree_locate NAME(tree_locate)
/// Exact. Surfaces that are one-way or disabled do not count.
place_kind tree_locate(const tree *t, vec point);

/// Offers the search every surface within its reach of its path, up to its limit.
static inline void tree_search(const tree *t, search *s) { t->kernels->search(t, s); }

/// Lists every surface within `reach` of `centre`, whatever its category and even if disabled, in
/// no set order. Some may come twice, or lie a few roundings farther off. The clearance is a little
/// under the distance to the nearest surface, or `far` (no less than `reach`) if that is less.
static inline survey tree_survey(const tree *t, vec centre, float reach, float far, uint32_t *found,
                                 size_t capacity)
{
    return t->kernels->survey(t, centre, reach, far, found, capacity);
}

/// Offers the search every surface within its range, which shrinks as it goes.
static inline void tree_find_nearest(const tree *t, nearest_search *s)
{
    t->kernels->find_nearest(t, s);
}
