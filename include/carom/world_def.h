/// Settings and statistics of a world, the same in 2D and 3D.
#ifndef CAROM_WORLD_DEF_H
#define CAROM_WORLD_DEF_H

#include "broad_def.h"

#define CAROM_MAX_BODIES ((size_t)1 << 27)
#define CAROM_MAX_SUBSTEPS 4096u
#define CAROM_MAX_IMPACT_BUDGET (1u << 24)

/// A step lasts for no time at all, or for a time within this range.
#define CAROM_MIN_DURATION 1e-9f
#define CAROM_MAX_DURATION 1e6f

/// A mass lies between this and `CAROM_MAX_MAGNITUDE`.
#define CAROM_MIN_MASS 1e-15f

typedef enum {
    CAROM_BODY_DYNAMIC = 0, ///< Moved by its velocity, gravity and impacts.
    CAROM_BODY_STATIC,      ///< Stays where it is put, and blocks as surely as a level does.
} carom_body_kind;

typedef struct {
    uint32_t size; ///< Set by `carom_world_def_default`.
    /// Each step is cut into this many equal parts. More make piles stiffer and falls smoother;
    /// one is enough to find every impact.
    uint32_t substeps;
    /// How many impacts one body may have in a substep. Those between two moving bodies that are
    /// both past it are dropped. At four times as many, a body that hits something static loses its
    /// velocity and stops where it is. An impact before which neither has really moved counts
    /// as 16.
    uint32_t impact_budget;
    bool record_impacts; ///< Whether to list each step's impacts.
    carom_broad_method broad;
    carom_simd simd;
    carom_threads threads;
    carom_allocator allocator;
    size_t max_pairs; ///< The broad phase's limit, for the candidates of one substep.
} carom_world_def;

static inline carom_world_def carom_world_def_default(void)
{
    carom_world_def def = {sizeof def,
                           1,
                           4096,
                           true,
                           CAROM_BROAD_SWEEP,
                           CAROM_SIMD_AUTO,
                           {0, NULL, NULL},
                           {NULL, NULL, NULL},
                           CAROM_DEFAULT_MAX_PAIRS};
    return def;
}

/// Describes the last step; `bodies` and `bytes` describe the present.
typedef struct {
    float duration; ///< That passed in the world: less than was asked for only if the step failed.
    double move_seconds;      ///< Planning and finishing each body's path, and removing bodies.
    double sort_seconds;      ///< Ordering boxes for the broad phase, and bodies in memory.
    double sweep_seconds;     ///< Finding candidate pairs.
    double resolve_seconds;   ///< Contacts, times of impact and the impacts themselves.
    uint64_t candidates;      ///< Pairs from the broad phase.
    uint64_t impacts;         ///< With bodies and surfaces.
    uint64_t dropped_impacts; ///< Between moving bodies, because both had spent their budgets.
    uint64_t stopped_bodies;  ///< Lost their velocity: out of budget, or with no room to move.
    uint64_t contacts;        ///< Resting or overlapping pairs, summed over the substeps.
    size_t bodies;
    size_t bytes; ///< In use, without the level.
} carom_world_stats;

#endif
