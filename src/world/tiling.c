// Decides whether tiles are worth it, deals a substep's work among them, and runs the two rounds.
#include "base/deal.h"
#include "world/step.h"

// Smaller tiles even out the threads' loads and fit a nearer cache, and have more of their impacts
// on a border.
enum { TILE_SHARES = DIM == 2 ? 8 : 32, TILES_PER_THREAD = DIM == 2 ? 8 : 4 };

// With this many shares, tiles spare even a lone thread more misses than their records cost.
enum { LONE_SHARES = 128 };

// The index is searched this much of an overhang farther, so that few bodies stray out of its
// sight.
static const float index_leeway = 0.375f;

// Tiles do not pay if more than this part of what they record is rewound. They are tried again
// after a rest that doubles each time.
static const float most_rewound = 0.3f;
enum { FIRST_REST = 4, LONGEST_REST = 256 };

size_t tile_size(const world *w)
{
    size_t count = set_count(&w->moving), threads = crew_size(w, count);
    if (threads == 1 && count < LONE_SHARES * (size_t)w->crew.share)
        return SIZE_MAX;
    return min_size(TILE_SHARES * (size_t)w->crew.share, count / (TILES_PER_THREAD * threads) + 1);
}

ALWAYS_INLINE uint32_t tile_of_pair(const world *w, carom_pair pair)
{
    const uint16_t *zones = w->moving.index.zones.items;
    return zones[pair.a] == zones[pair.b] ? zones[pair.a] : w->tiling.tile_count;
}

static bool deal_pairs(world *w)
{
    tiling *all = &w->tiling;
    const carom_pair *pairs = w->near_pairs.items;
    size_t count = w->near_pairs.count;
    if (!clear_starts(&w->heap, &all->pair_starts, all->tile_count + 1) ||
        !array_reserve(&w->heap, &all->pairs, count))
        return false;
    uint32_t *starts = all->pair_starts.items;
    for (size_t k = 0; k < count; k++)
        starts[tile_of_pair(w, pairs[k]) + 2]++;
    sum_starts(starts, all->tile_count + 1);
    for (size_t k = 0; k < count; k++)
        all->pairs.items[starts[tile_of_pair(w, pairs[k]) + 1]++] = pairs[k];
    return true;
}

static uint32_t tile_of_event(const world *w, event e)
{
    return suits_tile(w, e) ? tile_of_pair(w, (carom_pair){e.body, partner_in(e)})
                            : w->tiling.tile_count;
}

/// Leaves the queue as it is.
static bool deal_events(world *w)
{
    tiling *all = &w->tiling;
    if (!clear_starts(&w->heap, &all->event_starts, all->tile_count + 1) ||
        !array_reserve(&w->heap, &all->events, w->queue.added + 1))
        return false;
    uint32_t *starts = all->event_starts.items;
    FOR_EACH_WAITING (e, &w->queue)
        starts[tile_of_event(w, *e) + 2]++;
    sum_starts(starts, all->tile_count + 1);
    FOR_EACH_WAITING (e, &w->queue)
        all->events.items[starts[tile_of_event(w, *e) + 1]++] = *e;
    return true;
}

static bool deal_work(world *w)
{
    tiling *all = &w->tiling;
    all->tile_count = w->moving.index.zoning.zone_mask + 1;
    if (!deal_pairs(w))
        return false;
    const uint32_t *borders = all->pair_starts.items + all->tile_count;
    foresee_pairs(w, all->pairs.items + borders[0], borders[1] - borders[0]);
    return w->failure == CAROM_OK && deal_events(w);
}

/// Leaves out the empty ones at the end, so that each thread's stretch has its share of the work.
static uint32_t tiles_in_use(const tiling *all)
{
    uint32_t count = all->tile_count;
    while (count > 0 && tile_load(all, count - 1) == 0)
        count--;
    return count;
}

/// Crowds with more events than this would have most of them rewound.
static size_t most_records(const world *w) { return set_count(&w->moving) / 2 + USUAL_SHARE; }

/// The records and the views split what neither has asked for of `spare`.
static bool reserve_records(world *w, assignment *job)
{
    tiling *all = &w->tiling;
    size_t wanted =
        max_size(all->wanted_records, min_size(w->near_pairs.count, set_count(&w->moving) / 8));
    job->taken = min_size(wanted, most_records(w)) * sizeof(record);
    if (!reserve_views(w, *job))
        return false;
    size_t surplus = w->spare.capacity - w->crew.wanted - job->taken;
    size_t room = min_size((job->taken + surplus / 2) / sizeof(record), most_records(w));
    job->taken = room * sizeof(record);
    all->records = (record *)w->spare.items;
    all->record_count = (uint32_t)room;
    all->moments.count = all->late_reports.count = 0;
    return array_reserve(&w->heap, &all->moments, room + 1);
}

static void take_rest(tiling *all)
{
    all->rest = all->last_rest =
        (uint32_t)min_size(max_size(2 * (size_t)all->last_rest, FIRST_REST), LONGEST_REST);
}

/// Undoes all if it runs out of room.
static bool run_first_round(world *w, assignment job)
{
    tiling *all = &w->tiling;
    _Atomic uint32_t claimed = 0;
    all->records_claimed = &claimed;
    all->now = (moment){0};
    bool finished = run_on_views(w, job);
    all->records_claimed = NULL;
    size_t needed = claimed;
    if (needed > most_records(w))
        take_rest(all);
    else
        all->wanted_records = finished ? needed + needed / 8 : 2 * needed;
    all->moments.count = all->record_count = (uint32_t)min_size(needed, all->record_count);
    if (!finished)
        rewind_all(w);
    return finished;
}

static void check_view(void *context, uint32_t index) { check_doubts(&((world *)context)[index]); }

/// An event that suited no tile is for first legs, so it is stale unless rewinding brings those
/// back.
static void queue_second_round(world *w)
{
    const tiling *all = &w->tiling;
    w->queue.added = 0;
    if (!allocated(w,
                   queue_reset(&w->heap, &w->queue, w->clock.duration, set_count(&w->moving) / 4)))
        return;
    const uint32_t *left = all->event_starts.items + all->tile_count;
    for (const event *e = all->events.items + left[0]; e < all->events.items + left[1]; e++) {
        allocated(w, queue_add(&w->heap, &w->queue, w->moving.bodies.items, *e));
        const uint32_t numbers[] = {e->body, partner_in(*e)};
        for (int side = 0; side < 2; side++)
            if (w->moving.tracks.items[numbers[side]].memo != 0)
                schedule(w, e->time, EVENT_REWIND, numbers[side], 0);
    }
    for (const world *view = w->crew.views.items; view < w->crew.views.items + w->crew.views.count;
         view++)
        for (size_t k = 0; k < view->tiling.doubts.count; k++) {
            doubt d = view->tiling.doubts.items[k];
            schedule(w, d.time, EVENT_REWIND, d.number, 0);
        }
}

static void file_strays(world *w, const index_array *strays)
{
    for (size_t k = 0; k < strays->count; k++) {
        uint32_t number = strays->items[k],
                 coming = strays->items[min_size(k + 8, strays->count - 1)];
        prefetch(&w->moving.legs.items[coming]);
        prefetch(&w->moving.index.homes.items[coming]);
        const leg *l = &w->moving.legs.items[number];
        vec end = narrow(leg_position(l, w->clock.duration));
        index_update(&w->moving.index, number, box_between(end, end, l->reach), l->reach);
    }
}

static void run_second_round(world *w)
{
    tiling *all = &w->tiling;
    run_tasks(w->crew.runner, check_view, w->crew.views.items, (uint32_t)w->crew.views.count);
    queue_second_round(w);
    mend_tiles(w);
    size_t unused = 0;
    for (size_t k = 0; k < w->crew.views.count; k++) {
        const tiling *own = &w->crew.views.items[k].tiling;
        unused += own->end_record - own->next_record;
        if (w->failure == CAROM_OK)
            file_strays(w, &own->strays);
    }
    merge_reports(w);

    float made = (float)(all->record_count - unused);
    if (made - (float)all->kept_records > made * most_rewound)
        take_rest(all);
    else
        all->last_rest = 0;
}

static bool may_pay(world *w)
{
    size_t count = set_count(&w->moving), pairs = w->near_pairs.count;
    if (w->moving.index.zoning.zone_mask == 0 || pairs < max_size(w->crew.share / 4, count / 64) ||
        pairs > UINT32_MAX || w->queue.added > most_records(w))
        return false;
    if (w->tiling.rest == 0)
        return true;
    w->tiling.rest--;
    return false;
}

bool resolve_by_tiles(world *w)
{
    uint32_t threads = crew_size(w, set_count(&w->moving));
    w->tiling.kept_records = 0;
    if (!may_pay(w) || !allocated(w, deal_work(w)))
        return false;
    assignment job = {DUTY_TILE, resolve_tile, tiles_in_use(&w->tiling), threads, 0};
    if (!allocated(w, reserve_records(w, &job)))
        return false;
    w->moving.index.leeway = index_leeway;
    w->tiling.widest_range = index_widest_range(&w->moving.index);
    bool finished = run_first_round(w, job);
    if (finished)
        run_second_round(w);
    w->moving.index.leeway = 0;
    return finished;
}

void tiling_release(heap *h, tiling *all)
{
    array_release(h, &all->pairs);
    array_release(h, &all->events);
    array_release(h, &all->pair_starts);
    array_release(h, &all->event_starts);
    array_release(h, &all->moments);
    array_release(h, &all->late_reports);
}
