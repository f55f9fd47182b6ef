// Finds the pairs of dynamic bodies that may meet in a substep, and wakes the sleepers that are
// touched as it begins. No pair is of two sleepers.
#include "world/step.h"

// A search of the body index costs about as much as this many boxes do in the broad phase. With
// more sleepers than that to each active body, the active ones look for them instead.
enum { BOXES_PER_SEARCH = 8 };

static void run_broad_phase(world *w, uint32_t count)
{
    flock_list flocks = find_flocks(w, count);
    if (flocks.count > 0)
        pair_round_flocks(w, &flocks, count);
    else
        w->failure = NAME(broad_find_pairs)(w->broad, w->boxes.items, count, &w->candidates,
                                            &w->candidate_count);
    if (w->failure != CAROM_OK)
        return;
    double sorting = NAME(broad_get_stats)(w->broad)->sort_seconds;
    w->stats.sort_seconds += sorting;
    w->stats.sweep_seconds -= sorting;
}

/// Adds the sleepers near the active bodies from `first` on to `mixed_pairs`, each as a `b`.
static void seek_sleepers(world *w, uint32_t first)
{
    uint32_t active = set_active(&w->moving);
    for (uint32_t number = first; number < active && w->moving.dormant > 0; number++) {
        bounds box = w->boxes.items[number];
        if (!bounds_overlap(box, w->sleep.extent) ||
            !allocated(w, set_search(&w->heap, &w->moving, box, &w->neighbours)))
            continue;
        for (size_t k = 0; k < w->neighbours.count; k++) {
            uint32_t other = w->neighbours.items[k];
            if (other >= active &&
                bounds_overlap(box, bounds_at_origin(&w->moving.legs.items[other])))
                allocated(w, array_push(&w->heap, &w->mixed_pairs, (carom_pair){number, other}));
        }
    }
}

static void pair_among_sleepers(world *w)
{
    uint32_t active = set_active(&w->moving), count = set_count(&w->moving);
    bool boxes_sleepers = w->moving.dormant < BOXES_PER_SEARCH * active;
    for (uint32_t number = active; number < count && boxes_sleepers; number++)
        w->boxes.items[number] = bounds_at_origin(&w->moving.legs.items[number]);
    run_broad_phase(w, boxes_sleepers ? count : active);
    w->mixed_pairs.count = 0;
    if (w->failure != CAROM_OK ||
        !allocated(w, array_reserve(&w->heap, &w->mixed_pairs, w->candidate_count)))
        return;
    for (size_t k = 0; k < w->candidate_count; k++) {
        carom_pair pair = w->candidates[k];
        pair = pair.a < pair.b ? pair : (carom_pair){pair.b, pair.a};
        w->mixed_pairs.items[w->mixed_pairs.count] = pair;
        w->mixed_pairs.count += pair.a < active;
    }
    if (!boxes_sleepers)
        seek_sleepers(w, 0);
    w->candidates = w->mixed_pairs.items;
    w->candidate_count = w->mixed_pairs.count;
}

/// Wakes the sleepers that `mixed_pairs` shows to be touched, then those that they touch, and plans
/// their legs. Returns whether there were any, and so whether bodies have new numbers.
static bool wake_touched(world *w)
{
    for (bool any = false;; any = true) {
        uint32_t active = set_active(&w->moving);
        for (size_t k = 0; k < w->mixed_pairs.count && w->failure == CAROM_OK; k++)
            if (w->mixed_pairs.items[k].b >= active)
                wake_if_touched(w, w->mixed_pairs.items[k].a, w->mixed_pairs.items[k].b);
        readmit_stirred(w);
        if (set_active(&w->moving) == active)
            return any;
        plan_one_by_one(w, active, set_active(&w->moving));
        w->mixed_pairs.count = 0;
        seek_sleepers(w, active);
    }
}

static void pair_up(world *w)
{
    if (w->failure == CAROM_OK && w->moving.dormant > 0)
        pair_among_sleepers(w);
    else if (w->failure == CAROM_OK)
        run_broad_phase(w, set_count(&w->moving));
}

void find_candidate_pairs(world *w)
{
    w->heaps.are_thinned = false;
    if (w->heaps.are_likely) {
        w->mixed_pairs.count = 0;
        seek_sleepers(w, 0);
        wake_touched(w);
        thin_every_heap(w);
    }
    pair_up(w);
    if (w->moving.dormant > 0 && wake_touched(w))
        pair_up(w);
    if (w->failure == CAROM_OK)
        w->stats.candidates += w->candidate_count;
}
