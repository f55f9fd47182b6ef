/// Settings and results of a broad phase, the same in 2D and 3D.
#ifndef CAROM_BROAD_DEF_H
#define CAROM_BROAD_DEF_H

#include "base.h"

#define CAROM_MAX_BOXES ((size_t)1 << 27)

/// The indices of two boxes, with a < b.
typedef struct {
    uint32_t a, b;
} carom_pair;

/// Every method finds the same pairs.
typedef enum {
    CAROM_BROAD_SWEEP = 0, ///< Sweep and prune in strips: the fastest.
    CAROM_BROAD_AXES,      ///< The classic form: a sorted list for each axis.
    CAROM_BROAD_QUADTREE,  ///< An octree in 3D.
    CAROM_BROAD_SECTORS,   ///< By the sectors of a 2D level. Only a world that has one offers it.
    CAROM_BROAD_BRUTE,     ///< Every box against every other.
} carom_broad_method;

typedef struct {
    uint32_t size; ///< Set by `carom_broad_def_default`.
    carom_broad_method method;
    carom_simd simd;
    carom_threads threads;
    carom_allocator allocator;
    /// A search that finds more overlaps, counting those that filters then reject, is refused with
    /// `CAROM_ERROR_TOO_MANY_PAIRS`.
    size_t max_pairs;
} carom_broad_def;

#define CAROM_DEFAULT_MAX_PAIRS ((size_t)1 << 26)

static inline carom_broad_def carom_broad_def_default(void)
{
    carom_broad_def def = {sizeof def,      CAROM_BROAD_SWEEP,  CAROM_SIMD_AUTO,
                           {0, NULL, NULL}, {NULL, NULL, NULL}, CAROM_DEFAULT_MAX_PAIRS};
    return def;
}

/// What an update of a box set found. `began` and `ended` are sorted.
typedef struct {
    const carom_pair *pairs, *began, *ended;
    size_t pair_count, began_count, ended_count;
} carom_pair_changes;

/// Describes the last search for pairs.
typedef struct {
    double sort_seconds, sweep_seconds;
    size_t bytes;     ///< In use, the pairs included.
    uint32_t bad_box; ///< The first box that was refused, or `CAROM_NO_INDEX`.
} carom_broad_stats;

#endif
