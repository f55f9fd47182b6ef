// Resolves a large world's impacts a tile at a time, with the bits of the one serial order.
//
// This is optimistic simulation, after Jefferson's "Virtual Time" (1985), in two rounds. First each
// tile runs through the whole substep as if it were alone, on any thread, and records what each
// event overwrote. Then one thread goes through the substep again, and visits only what is in
// doubt: it rewinds those bodies, and resolves their events in the usual way.
//
// In that second round a body is ahead while it has records that are still to come. Its recorded
// trail stands as long as nothing can touch it, so
//  - every leg that a tile began is checked against the trails of other tiles' bodies near it;
//  - every leg that is begun or resumed in the second round is checked against the trails of the
//    bodies that are ahead, and each that it may touch is rewound by then;
//  - rewinding one body of a recorded impact rewinds the other, by the time of that impact.
// A needless doubt costs only time. So does the choice of tiles, which is free to follow caches.
#pragma once

#include "world/event_queue.h"

/// A place in the serial order. The queue gives the events of one instant by id, but one may bring
/// on another with a lower id, so `rank` is the highest so far. Bodies that have not met share no
/// rank, and each side's ranks are what they would be without the other.
typedef struct {
    carom_body rank;
    float time;
    bool stands;    ///< Its record is in use, and has not been rewound.
    bool is_impact; ///< Its record holds a report.
} moment;

/// An event's bodies as they were before it. An event of one body names it twice.
typedef struct {
    leg legs[2];
    track tracks[2];
    uint32_t numbers[2];
    NAME(impact) report;
} record;

/// A body must be rewound to `time`; but if there is an `other`, only if the leg that it began then
/// may touch that one.
typedef struct {
    uint32_t number, other;
    float time;
} doubt;

typedef struct {
    uint32_t rest,
        last_rest; ///< How many substeps are to go without tiles, since they did not pay.
    size_t wanted_records;
    size_t kept_records; ///< That stood at the end of the last substep.

    // Tile k is the index's zone k, and has the items from starts[k] to starts[k + 1]. The last has
    // what suits no tile.
    uint32_t tile_count;
    float widest_range; ///< Of any body in the index.
    ARRAY(carom_pair) pairs;
    event_array events;
    index_array pair_starts, event_starts;

    record *records; ///< In the world's `spare`.
    uint32_t record_count;
    _Atomic uint32_t *records_claimed;
    ARRAY(moment) moments;            ///< For each record, and then for each late report.
    ARRAY(NAME(impact)) late_reports; ///< Of the second round.
    moment now;

    // A view's own.
    uint32_t tile, next_record, end_record;
    ARRAY(doubt) doubts;
    index_array strays; ///< Bodies that have left their homes in the index.
} tiling;

/// How many pairs and events a tile starts with.
ALWAYS_INLINE size_t tile_load(const tiling *all, uint32_t tile)
{
    const uint32_t *pairs = all->pair_starts.items + tile, *events = all->event_starts.items + tile;
    return (size_t)(pairs[1] - pairs[0]) + (events[1] - events[0]);
}

ALWAYS_INLINE bool comes_before(moment a, moment b)
{
    return a.time < b.time || (a.time == b.time && a.rank < b.rank);
}

/// A track's `memo` for one side of a record.
ALWAYS_INLINE uint32_t memo_for(uint32_t place, uint32_t side) { return 2 * place + side + 1; }
ALWAYS_INLINE uint32_t memo_place(uint32_t memo) { return (memo - 1) / 2; }
ALWAYS_INLINE uint32_t memo_side(uint32_t memo) { return (memo - 1) % 2; }

/// Moves `now` on to an event that is about to be resolved.
ALWAYS_INLINE void reach_event(tiling *all, const body *bodies, event e)
{
    if (e.time > all->now.time)
        all->now = (moment){.time = e.time};
    if (e.kind < EVENT_SEEK_BODIES && bodies[e.body].id > all->now.rank)
        all->now.rank = bodies[e.body].id;
}

// tiling.c

#define tile_size NAME(tile_size)
/// How many bodies a tile should have; SIZE_MAX in a world that is better off without.
size_t tile_size(const NAME(world) * w);

#define resolve_by_tiles NAME(resolve_by_tiles)
/// Foresees the near pairs and resolves the substep. Returns false, having moved no body, if tiles
/// do not suit it.
bool resolve_by_tiles(NAME(world) * w);

#define tiling_release NAME(tiling_release)
void tiling_release(heap *h, tiling *all);

// tile.c

#define suits_tile NAME(suits_tile)
/// Whether an event changes nothing but its own bodies' legs and tracks, as far as can be told
/// beforehand.
bool suits_tile(const NAME(world) * w, event e);

#define resolve_tile NAME(resolve_tile)
void resolve_tile(NAME(world) * view, uint32_t tile, const NAME(world) * whole);

#define set_foreigners_aside NAME(set_foreigners_aside)
/// Takes other tiles' bodies out of `neighbours`, and notes those near `box` to be checked.
void set_foreigners_aside(NAME(world) * view, uint32_t one, uint32_t other, bounds box);

#define note_stray NAME(note_stray)
/// Stands in for refiling a body, since tiles share the index.
void note_stray(NAME(world) * view, uint32_t number, bounds box);

// mending.c

#define check_doubts NAME(check_doubts)
/// Once all tiles are done, keeps only those of a view's doubts that call for rewinding.
void check_doubts(NAME(world) * view);

#define mend_tiles NAME(mend_tiles)
/// The second round. The queue holds what it must start from.
void mend_tiles(NAME(world) * w);

#define challenge_trails NAME(challenge_trails)
/// Takes the bodies that are ahead out of `neighbours`, and has those rewound that may be touched.
void challenge_trails(NAME(world) * w, uint32_t one, uint32_t other);

#define rewind_all NAME(rewind_all)
/// Undoes every record that is still to come.
void rewind_all(NAME(world) * w);

// tile_reports.c

#define merge_reports NAME(merge_reports)
/// Adds the impacts and the ended legs of the records that stand to the world's own.
void merge_reports(NAME(world) * w);
