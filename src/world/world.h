// A world's memory, in three parts: its state, what its last step reported, and its workspace.
#pragma once

#include "level/level.h"
#include "world/body_set.h"
#include "world/contacts.h"
#include "world/event_queue.h"
#include "world/obstacles.h"
#include "world/plan.h"
#include "world/sift.h"

/// What an id's lower half names. Its upper half is a serial number, which is never 0.
typedef struct {
    uint32_t serial; ///< 0 while the slot is free.
    uint32_t number; ///< In the body's set; or, while the slot is free, the next free slot.
    carom_body_kind kind;
    float mass;
    uint64_t user_data;
} slot;

/// What every phase of the substep under way needs to know.
typedef struct {
    float duration;
    float elapsed;    ///< In the step's earlier substeps.
    float now;        ///< Every event before this has been resolved.
    float fall_speed; ///< What gravity adds to a speed in the substep.
    bool has_fallen;  ///< It has been added.
} substep_clock;

struct NAME(world) {
    heap heap;
    carom_world_def def;
    const level *level;

    // State: all that decides the future. Within the sets, that is each body's `body`, position and
    // velocity. Their order, their tracks and their indexes are caches.
    vec gravity;
    bounds bounds;
    ARRAY(slot) slots;
    uint32_t free_slot;
    uint32_t last_serial;
    body_set moving, fixed;
    warm_start_array warm_starts;
    float pace; ///< The length of recent substeps. It rises at once, and falls slowly.

    // Reports.
    ARRAY(NAME(impact)) impacts;
    ARRAY(NAME(departure)) departures;
    carom_world_stats stats;

    // Caches and workspace. Any of it may be thrown away between steps.
    bool clearances_stale; ///< Something static has been added or moved.
    const plan_kernels *planner;
    const sift_kernels *sift;
    NAME(broad) * broad;
    substep_clock clock;
    carom_status failure; ///< Why the step under way must end early.
    ARRAY(bounds) boxes;  ///< Round each moving body's first piece, as the broad phase saw it.
    const carom_pair *candidates;
    size_t candidate_count;
    ARRAY(carom_pair) near_pairs, threats;
    index_array neighbours;
    event_queue queue;
    obstacle_workspace nearby;
    contact_workspace contacts;
    index_array order;
    byte_array spare;
};

typedef NAME(world) world;

static inline uint32_t slot_of(carom_body id) { return (uint32_t)id; }

static inline const body_set *set_of(const world *w, carom_body_kind kind)
{
    return kind == CAROM_BODY_STATIC ? &w->fixed : &w->moving;
}

static inline body_set *writable_set(world *w, carom_body_kind kind)
{
    return kind == CAROM_BODY_STATIC ? &w->fixed : &w->moving;
}

/// Passes on whether an allocation succeeded, and ends the step if it did not.
ALWAYS_INLINE bool allocated(world *w, bool succeeded)
{
    if (UNLIKELY(!succeeded))
        w->failure = CAROM_ERROR_OUT_OF_MEMORY;
    return succeeded;
}

#define count_holdings NAME(count_holdings)
/// Brings the statistics' `bodies` and `bytes` up to date.
void count_holdings(world *w);

#define sort_by_id NAME(sort_by_id)
/// Sorts numbers of moving bodies. Borrows the event queue's sorting space.
bool sort_by_id(world *w, index_array *numbers);
