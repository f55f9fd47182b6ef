// Keeps a heap of bodies that cannot meet each other, such as sparks or pellets, from costing n
// squared. The crowd limit leaves such a flock alone, so it is paired only with the other bodies.
// Which flocks are noticed changes no result.
#include "world/step.h"

// Neighbours are stored together, so a look at one body in this many finds any flock that matters.
enum { SAMPLE_SPACING = 128 };

/// If this holds of the leader itself, no two bodies that it holds of can meet.
static bool follows(const world *w, const body *leader, const body *b)
{
    return filters_meet(leader->filter, leader->filter)
               ? share_group(w, leader, b)
               : leader->filter.category == b->filter.category &&
                     leader->filter.mask == b->filter.mask;
}

flock_list find_flocks(const world *w, uint32_t count)
{
    const body *bodies = w->moving.bodies.items;
    flock_list found = {.count = 0};
    for (uint32_t number = SAMPLE_SPACING; number < count && found.count < MOST_FLOCKS;
         number += SAMPLE_SPACING) {
        bool leads = follows(w, &bodies[number], &bodies[number]);
        for (uint32_t k = 0; k < found.count; k++)
            leads &= !follows(w, &bodies[found.leaders[k]], &bodies[number]);
        if (leads && index_is_thronged(&w->moving.index, number))
            found.leaders[found.count++] = number;
    }
    return found;
}

/// Moves a leader's flock to the front of the bodies from `first` on, and returns where it ends.
static uint32_t gather_flock(world *w, uint32_t leader, uint32_t first, uint32_t count)
{
    const body *bodies = w->moving.bodies.items;
    uint32_t *numbers = w->flocks.numbers.items;
    bounds *boxes = w->flocks.boxes.items;
    for (uint32_t k = first; k < count; k++) {
        uint32_t number = numbers[k];
        if (!follows(w, &bodies[leader], &bodies[number]))
            continue;
        numbers[k] = numbers[first];
        boxes[k] = boxes[first];
        numbers[first] = number;
        boxes[first++] = w->boxes.items[number];
    }
    return first;
}

/// Keeps the broad phase's answer, whose sides count from these places among the `numbers`.
static void keep_pairs(world *w, carom_status status, uint32_t a_first, uint32_t b_first)
{
    flock_workspace *all = &w->flocks;
    size_t total = all->pairs.count + w->candidate_count;
    w->failure =
        status == CAROM_OK && total > w->def.max_pairs ? CAROM_ERROR_TOO_MANY_PAIRS : status;
    if (w->failure != CAROM_OK || !allocated(w, array_reserve(&w->heap, &all->pairs, total)))
        return;
    for (size_t k = 0; k < w->candidate_count; k++)
        all->pairs.items[all->pairs.count++] =
            (carom_pair){all->numbers.items[a_first + w->candidates[k].a],
                         all->numbers.items[b_first + w->candidates[k].b]};
}

void pair_round_flocks(world *w, const flock_list *flocks, uint32_t count)
{
    flock_workspace *all = &w->flocks;
    all->pairs.count = 0;
    if (!allocated(w, array_reserve(&w->heap, &all->numbers, count) &&
                          array_reserve(&w->heap, &all->boxes, count)))
        return;
    bounds *boxes = memcpy(all->boxes.items, w->boxes.items, count * sizeof *boxes);
    for (uint32_t number = 0; number < count; number++)
        all->numbers.items[number] = number;

    uint32_t first = 0;
    for (uint32_t k = 0; k < flocks->count; k++) {
        uint32_t end = gather_flock(w, flocks->leaders[k], first, count);
        keep_pairs(w,
                   NAME(broad_find_pairs_between)(w->broad, boxes + first, NULL, end - first,
                                                  boxes + end, NULL, count - end, &w->candidates,
                                                  &w->candidate_count),
                   first, end);
        if (w->failure != CAROM_OK)
            return;
        first = end;
    }
    keep_pairs(w,
               NAME(broad_find_pairs)(w->broad, boxes + first, count - first, &w->candidates,
                                      &w->candidate_count),
               first, first);
    w->candidates = all->pairs.items;
    w->candidate_count = all->pairs.count;
}
