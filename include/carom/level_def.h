/// Settings of a level, the same in 2D and 3D.
#ifndef CAROM_LEVEL_DEF_H
#define CAROM_LEVEL_DEF_H

#include "base.h"

#define CAROM_MAX_SURFACES ((size_t)1 << 26)
#define CAROM_MAX_BATCH ((size_t)1 << 30) ///< Of casts in one call.

/// What a level's surfaces enclose, if they close up. A point is enclosed if a path from far away
/// crosses an odd number of surfaces to reach it. So solids may share a surface, each giving its
/// own copy, but a lone repeat cancels its twin. One-way surfaces enclose nothing.
typedef enum {
    CAROM_LEVEL_OPEN = 0, ///< The surfaces need not close up.
    CAROM_LEVEL_HOLLOW,   ///< They enclose the open space, as a room's do.
    CAROM_LEVEL_SOLID,    ///< They enclose solid matter, as a rock's do.
} carom_level_fill;

/// How a 2D level's tree is split. The choice changes speed and sectors, never a hit.
typedef enum {
    CAROM_SPLIT_BY_COST = 0, ///< Along the wall or axis line that makes casts cheapest.
    CAROM_SPLIT_IN_HALF,     ///< Across the middle of the longer side.
} carom_level_split;

/// Blocks only what starts in front of it and moves against that side. A wall's front is on the
/// left of the way from its first end to its second, with y up. From a triangle's front, its
/// corners run anticlockwise.
#define CAROM_SURFACE_ONE_WAY 1u

/// Is not there for any query or world, until `_level_set_enabled` switches it on.
#define CAROM_SURFACE_DISABLED 2u

typedef struct {
    uint32_t size; ///< Set by `carom_level_def_default`.
    carom_level_fill fill;
    carom_level_split split;
    uint32_t sector_walls;      ///< A 2D sector is split if it has more; 0 for the default.
    const uint32_t *flags;      ///< One for each surface, or null for none.
    const uint32_t *categories; ///< One for each surface, or null for 1.
    const uint32_t *tags;       ///< The caller's own number for each surface, or null for 0.
    carom_simd simd;
    carom_allocator allocator;
} carom_level_def;

static inline carom_level_def carom_level_def_default(void)
{
    carom_level_def def = {sizeof def, CAROM_LEVEL_OPEN, CAROM_SPLIT_BY_COST, 0, NULL, NULL,
                           NULL,       CAROM_SIMD_AUTO,  {NULL, NULL, NULL}};
    return def;
}

typedef struct {
    size_t surfaces;
    size_t leaves; ///< Of the tree. In 2D these are the sectors.
    size_t depth;  ///< The most splits above any leaf.
    size_t bytes;
    carom_level_fill fill;
} carom_level_stats;

#endif
