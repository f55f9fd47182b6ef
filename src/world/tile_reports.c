// Gathers what the two rounds of tiling.h report, in the order that one round would give.
#include "base/sort.h"
#include "world/step.h"

// Sorting and fetching a report takes as long as planning this many legs.
enum { REPORT_COST = 4 };

static void sort_by_rank(const moment *moments, uint64_t *words, uint64_t *spare, size_t count)
{
    for (int shift = 0; shift < 64; shift += 32) {
        for (size_t k = 0; k < count; k++) {
            uint32_t place = (uint32_t)words[k];
            words[k] = sort_word((uint32_t)(moments[place].rank >> shift), place);
        }
        sort_by_high_half(words, spare, count);
    }
}

/// Reports of one moment are in order already.
static void sort_reports(const moment *moments, uint64_t *words, uint64_t *spare, size_t count)
{
    sort_by_high_half(words, spare, count);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && words[end] >> 32 == words[first] >> 32)
            end++;
        if (UNLIKELY(end - first > 1))
            sort_by_rank(moments, words + first, spare, end - first);
    }
}

static const NAME(impact) * report_at(const world *w, size_t k)
{
    const tiling *all = &w->tiling;
    uint32_t place = (uint32_t)w->words.items[k];
    return place < all->record_count ? &all->records[place].report
                                     : &all->late_reports.items[place - all->record_count];
}

typedef struct {
    const world *world;
    uint32_t periods;
} listing;

ALWAYS_INLINE bool is_reported(moment m) { return m.stands & m.is_impact; }

/// Lists the reports of one of `periods` equal parts of the substep. A first pass counts those that
/// come before it, so no task waits for another.
static void list_period(void *context, uint32_t period)
{
    const listing *job = context;
    const world *w = job->world;
    const moment *moments = w->tiling.moments.items;
    float length = w->clock.duration / (float)job->periods;
    float from = length * (float)period,
          until = period + 1 < job->periods ? length * (float)(period + 1) : INFINITY;
    size_t first = 0, end = 0;
    for (size_t place = 0; place < w->tiling.moments.count; place++) {
        first += is_reported(moments[place]) & (moments[place].time < from);
        end += is_reported(moments[place]) & (moments[place].time < until);
    }
    uint64_t *words = w->words.items;
    for (size_t k = first, place = 0; k < end; place++) {
        moment m = moments[place];
        words[k] = sort_word(float_bits(m.time), (uint32_t)place);
        k += is_reported(m) & (m.time >= from) & (m.time < until);
    }
    sort_reports(moments, words + first, w->spare_words.items + first, end - first);
    for (size_t k = first; k < end; k++) {
        prefetch(report_at(w, min_size(k + 12, end - 1)));
        w->impacts.items[w->impacts.count + k] = *report_at(w, k);
    }
}

static bool list_impacts(world *w, size_t count)
{
    if (!reserve_words(w, count) || !array_reserve(&w->heap, &w->impacts, w->impacts.count + count))
        return false;
    listing job = {w, crew_size(w, REPORT_COST * count)};
    run_tasks(w->crew.runner, list_period, &job, job.periods);
    w->impacts.count += count;
    return true;
}

/// A body's legs that stand in the records come before any that it had in the second round.
static bool list_ended_legs(world *w)
{
    const tiling *all = &w->tiling;
    watch_workspace *watch = &w->watch;
    size_t late = watch->ended.count, room = 2 * all->kept_records, count = 0;
    if (!array_reserve(&w->heap, &watch->ended, late + room + 1) ||
        !array_reserve(&w->heap, &watch->ended_by, late + room + 1))
        return false;
    leg *legs = watch->ended.items;
    uint32_t *numbers = watch->ended_by.items;
    memmove(legs + room, legs, late * sizeof *legs);
    memmove(numbers + room, numbers, late * sizeof *numbers);
    for (uint32_t place = 0; place < all->record_count; place++) {
        if (!all->moments.items[place].stands)
            continue;
        const record *r = &all->records[place];
        for (int side = 0; side < (r->numbers[0] != r->numbers[1] ? 2 : 1); side++) {
            legs[count] = r->legs[side];
            numbers[count++] = r->numbers[side];
        }
    }
    memmove(legs + count, legs + room, late * sizeof *legs);
    memmove(numbers + count, numbers + room, late * sizeof *numbers);
    watch->ended.count = watch->ended_by.count = count + late;
    return true;
}

void merge_reports(world *w)
{
    tiling *all = &w->tiling;
    size_t kept = 0, impacts = 0;
    for (const moment *m = all->moments.items; m < all->moments.items + all->record_count; m++) {
        kept += m->stands;
        impacts += is_reported(*m);
    }
    all->kept_records = kept;
    w->stats.impacts += impacts;
    allocated(w, (!w->def.record_impacts || list_impacts(w, impacts + all->late_reports.count)) &&
                     (!w->watch.is_on || list_ended_legs(w)));
}
