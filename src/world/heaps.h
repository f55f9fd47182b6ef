// Bodies heaped on one spot. heaps.c limits those that can meet, and flocks.c sets aside the rest.
#pragma once

#include "base/array.h"
#include "world/body.h"

typedef struct {
    float width;
    int32_t at[DIM];
} heap_cell;

/// A body that is within the limit.
typedef struct {
    heap_cell cell;
    uint32_t number;
    uint32_t crowded_out; ///< How many are past the limit that met this one first.
} stayer;

typedef struct {
    bool are_likely;  ///< So they are looked for before the broad phase. It changes only speed.
    bool are_thinned; ///< That has been done in this substep.
    index_array suspects;
    ARRAY(stayer) stayers;
} heap_workspace;

// Each flock costs a pass over the other bodies.
enum { MOST_FLOCKS = 8 };

typedef struct {
    uint32_t leaders[MOST_FLOCKS]; ///< The number of one body of each.
    uint32_t count;
} flock_list;

typedef struct {
    index_array numbers; ///< Flock after flock, and then the other bodies.
    ARRAY(bounds) boxes; ///< In that order.
    ARRAY(carom_pair) pairs;
} flock_workspace;

// Two bodies in one cell overlap by more than this part of the lesser girth.
static const float heaped_overlap = 0.125f;

#define thin_heaps NAME(thin_heaps)
/// Marks the crowded bodies among the suspects, moves them out and plans their legs again. Returns
/// whether there were any.
bool thin_heaps(NAME(world) * w);

#define thin_every_heap NAME(thin_every_heap)
/// Suspects every active body.
void thin_every_heap(NAME(world) * w);

#define find_flocks NAME(find_flocks)
/// Looks among the first `count` moving bodies.
flock_list find_flocks(const NAME(world) * w, uint32_t count);

#define pair_round_flocks NAME(pair_round_flocks)
/// Runs the broad phase on those bodies' boxes, and leaves out the pairs within each flock.
void pair_round_flocks(NAME(world) * w, const flock_list *flocks, uint32_t count);
