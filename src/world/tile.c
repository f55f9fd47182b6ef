// The first round of tiling.h: one tile's way through the substep, on a view.
#include <stdatomic.h>

#include "world/placed.h"
#include "world/step.h"

// A body that has spent this much of its budget is left to the second round, which keeps trails
// short enough to walk.
enum { MOST_SPENT = 128 };

// Views claim this many records at a time: more meet less often, and leave more unused.
enum { RECORDS_PER_CLAIM = 64 };

static bool may_stay(const world *w, uint32_t number)
{
    return w->moving.tracks.items[number].spent < min_size(w->def.impact_budget, MOST_SPENT) &&
           !responds_by(w, &w->moving.bodies.items[number], CAROM_RESPONSE_REMOVE);
}

bool suits_tile(const world *w, event e)
{
    if (e.kind == EVENT_SEEK_BODIES || !may_stay(w, e.body))
        return false;
    if (e.kind == EVENT_PAIR)
        return may_stay(w, e.other);
    if (!is_hit(e))
        return true;
    body_ref owner = w->nearby.foreseen.items[e.other].obstacle.owner;
    return place_body(w, owner, 0).detail->response != CAROM_RESPONSE_REMOVE;
}

static void add_doubt(world *view, uint32_t number, uint32_t other)
{
    allocated(view, array_push(&view->heap, &view->tiling.doubts,
                               (doubt){number, other, view->clock.now}));
}

/// Whether every body that could be in the box belongs to one block.
static bool is_inland(const world *view, bounds box)
{
    const zoning *z = &view->moving.index.zoning;
    bounds corners = bounds_grow(box, view->tiling.widest_range);
    bool inland = view->tiling.widest_range < INFINITY;
    FOR_EACH_AXIS (k)
        inland &= block_along(z, corners.min, k) == block_along(z, corners.max, k);
    return inland;
}

static void doubt_foreigners(world *view, uint32_t one, uint32_t other, bounds box)
{
    for (size_t k = 0; k < view->neighbours.count; k++) {
        uint32_t number = view->neighbours.items[k];
        if (view->moving.index.zones.items[number] == view->tiling.tile ||
            !bounds_overlap(index_range_of(&view->moving.index, number), box))
            continue;
        add_doubt(view, one, number);
        if (other != one)
            add_doubt(view, other, number);
    }
}

void set_foreigners_aside(world *view, uint32_t one, uint32_t other, bounds box)
{
    // A box that is inland in another tile's block is out of its body's range, and in doubt anyway.
    if (!is_inland(view, box))
        doubt_foreigners(view, one, other, box);
    const uint16_t *zones = view->moving.index.zones.items;
    uint32_t *found = view->neighbours.items, own = view->tiling.tile;
    size_t kept = 0;
    for (size_t k = 0, count = view->neighbours.count; k < count; k++) {
        uint32_t number = found[kept] = found[k];
        kept += zones[number] == own;
    }
    view->neighbours.count = kept;
}

void note_stray(world *view, uint32_t number, bounds box)
{
    if (bounds_contain(index_range_of(&view->moving.index, number), box))
        allocated(view, array_push(&view->heap, &view->tiling.strays, number));
    else
        add_doubt(view, number, CAROM_NO_INDEX);
}

static bool claim_records(tiling *own)
{
    uint32_t first = atomic_fetch_add(own->records_claimed, RECORDS_PER_CLAIM);
    if (first >= own->record_count)
        return false;
    own->next_record = first;
    own->end_record = (uint32_t)min_size(first + RECORDS_PER_CLAIM, own->record_count);
    memset(own->moments.items + first, 0, (own->end_record - first) * sizeof(moment));
    return true;
}

static void record_and_resolve(world *view, event e)
{
    tiling *own = &view->tiling;
    if (own->next_record == own->end_record && !allocated(view, claim_records(own)))
        return;
    uint32_t place = own->next_record++, numbers[] = {e.body, partner_in(e)};
    record *r = &own->records[place];
    const record *coming = &own->records[min_size(place + 2, own->end_record - 1)];
    for (size_t line = 0; line < sizeof *coming; line += HEAP_ALIGNMENT)
        prefetch((const char *)coming + line);
    track *tracks = view->moving.tracks.items;
    for (int side = 0; side < 2; side++) {
        r->numbers[side] = numbers[side];
        r->legs[side] = view->moving.legs.items[numbers[side]];
        r->tracks[side] = tracks[numbers[side]];
    }
    tracks[numbers[1]].memo = memo_for(place, 1);
    tracks[numbers[0]].memo = memo_for(place, 0);

    bool suits = suits_tile(view, e);
    view->impacts.count = view->events.count = view->crushed.count = 0;
    view->stats.stopped_bodies = view->stats.exhausted_bodies = 0;
    view->nearby.has_breakable = false;
    if (suits)
        resolve_event(view, e);
    else
        tracks[numbers[0]].stamp++, tracks[numbers[1]].stamp++;

    // Whatever the tile goes on to do with a body in doubt will be rewound too.
    if (!suits ||
        view->crushed.count + view->stats.stopped_bodies + view->stats.exhausted_bodies > 0 ||
        view->nearby.has_breakable)
        add_doubt(view, e.body, CAROM_NO_INDEX);
    if (view->impacts.count > 0)
        r->report = view->impacts.items[0];
    own->moments.items[place] = (moment){own->now.rank, e.time, true, view->stats.impacts > 0};
    view->stats.impacts = 0;
}

void resolve_tile(world *view, uint32_t tile, const world *whole)
{
    tiling *own = &view->tiling;
    const uint32_t *pairs = own->pair_starts.items + tile, *events = own->event_starts.items + tile;
    size_t load = tile_load(own, tile);
    own->tile = tile;
    own->now = (moment){0};
    view->clock.now = 0;
    view->nearby.foreseen.count = view->queue.added = 0;
    if (load == 0 || view->failure != CAROM_OK ||
        !allocated(view, queue_reset(&view->heap, &view->queue, view->clock.duration, 12 * load)))
        return;
    for (uint32_t k = events[0]; k < events[1]; k++)
        adopt_event(view, whole, own->events.items[k]);
    foresee_pairs(view, own->pairs.items + pairs[0], pairs[1] - pairs[0]);
    for (event e; take_event(view, &e);) {
        reach_event(own, view->moving.bodies.items, e);
        if (e.kind == EVENT_SEEK_OBSTACLES)
            resolve_event(view, e);
        else
            record_and_resolve(view, e);
    }
}
