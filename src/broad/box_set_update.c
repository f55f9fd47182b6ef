// A kept set's update. It works out what began and ended, and only then changes the set.
#include "base/clock.h"
#include "base/sort.h"
#include "broad/box_set.h"

static box_list list_of(const bounds *boxes, const index_array *ids)
{
    return (box_list){boxes, ids->items, 0, (uint32_t)ids->count};
}

/// The oldest generation that is half stale or has been outgrown. It and all younger ones merge.
static uint32_t first_to_merge(const box_set *set)
{
    uint32_t first = set->generation_count;
    size_t younger = 0;
    for (uint32_t k = set->generation_count; k-- > 0;) {
        const generation *g = &set->generations[k];
        if (g->resting <= g->members.count / 2 || g->resting < GENERATION_RATIO * younger)
            first = k;
        younger += g->resting;
    }
    return first;
}

static bool merge_generations(box_set *set, uint32_t first)
{
    index_array *members = &set->merged.members;
    members->count = 0;
    for (uint32_t k = first; k < set->generation_count; k++) {
        const generation *g = &set->generations[k];
        if (!array_reserve(&set->broad->heap, members, members->count + g->resting))
            return false;
        for (size_t m = 0; m < g->members.count && g->resting > 0; m++) {
            box_state state = set->states.items[g->members.items[m]];
            if (state.present && !state.changed && state.generation == k)
                members->items[members->count++] = g->members.items[m];
        }
    }
    return sweep_boxes(&set->broad->sweeper, list_of(set->boxes.items, members), NULL,
                       &set->merged.ladder);
}

/// Lists the changed boxes that are alive as the fresh generation, and those that were in `listed`.
static bool list_changed_boxes(box_set *set)
{
    index_array *now = &set->fresh.members, *before = &set->listed;
    now->count = before->count = 0;
    if (!array_reserve(&set->broad->heap, now, set->changed.count) ||
        !array_reserve(&set->broad->heap, before, set->changed.count))
        return false;
    for (size_t k = 0; k < set->changed.count; k++) {
        uint32_t id = now->items[now->count] = before->items[before->count] = set->changed.items[k];
        now->count += set->states.items[id].alive;
        before->count += set->states.items[id].present;
    }
    return true;
}

typedef struct {
    box_list list;
    ladder *kept;
} changed_boxes;

static bool sweep_changed(broad *b, const void *context, pair_sink *sink)
{
    const changed_boxes *c = context;
    return sweep_boxes(&b->sweeper, c->list, sink, c->kept);
}

static carom_status collect(box_set *set, pair_search *search, const void *context, size_t guess)
{
    return collect_pairs(set->broad, search, context, set->filtered ? set->filters.items : NULL,
                         guess);
}

/// Appends to `out` the candidates that are not pairs now, or else those that were not before.
static carom_status keep_missing(box_set *set, const pair_array *candidates, bool now,
                                 pair_array *out)
{
    const bounds *boxes = now ? set->new_boxes.items : set->boxes.items;
    for (size_t k = 0; k < candidates->count; k++) {
        carom_pair p = candidates->items[k];
        box_state a = set->states.items[p.a], b = set->states.items[p.b];
        bool exist = now ? a.alive && b.alive : a.present && b.present;
        if (!(exist && bounds_overlap(boxes[p.a], boxes[p.b])) &&
            !array_push(&set->broad->heap, out, p))
            return CAROM_ERROR_OUT_OF_MEMORY;
    }
    return CAROM_OK;
}

static carom_status compare_changed_with_each_other(box_set *set)
{
    changed_boxes now = {list_of(set->new_boxes.items, &set->fresh.members), &set->fresh.ladder};
    TRY(collect(set, sweep_changed, &now, now.list.count));
    TRY(keep_missing(set, &set->broad->pairs, false, &set->began));
    changed_boxes before = {list_of(set->boxes.items, &set->listed), NULL};
    TRY(collect(set, sweep_changed, &before, before.list.count));
    return keep_missing(set, &set->broad->pairs, true, &set->ended);
}

typedef struct {
    box_set *set;
    uint32_t oldest, youngest; ///< The generations whose boxes are in the ladder being probed.
    uint32_t id;
    bounds before, now; ///< Where the box was and is; empty if it did not or does not exist.
    bounds skipped;     ///< Boxes that overlap this have been seen by an earlier probe.
    carom_status status;
} comparison;

/// Unlike `bounds_overlap`, is false for an empty box against an endless one.
static bool touches(bounds maybe_empty, bounds box)
{
    return maybe_empty.min.x <= maybe_empty.max.x && bounds_overlap(maybe_empty, box);
}

static void compare_with_resting(void *context, uint32_t other, bounds box)
{
    comparison *c = context;
    box_set *set = c->set;
    bool was_pair = touches(c->before, box), is_pair = touches(c->now, box);
    if (was_pair == is_pair || touches(c->skipped, box))
        return;
    box_state state = set->states.items[other];
    if (!state.present || state.changed || state.generation < c->oldest ||
        state.generation > c->youngest ||
        !filters_meet(set->filters.items[c->id], set->filters.items[other]))
        return;
    pair_array *out = is_pair ? &set->began : &set->ended;
    if (set->began.count > set->broad->def.max_pairs)
        c->status = CAROM_ERROR_TOO_MANY_PAIRS;
    else if (!array_push(&set->broad->heap, out, ordered_pair(c->id, other)))
        c->status = CAROM_ERROR_OUT_OF_MEMORY;
}

static void probe_with_changed_box(comparison *c, const ring *r)
{
    const probe_kernels *probe = c->set->broad->sweeper.probe;
    box_state state = c->set->states.items[c->id];
    c->before = state.present ? c->set->boxes.items[c->id] : bounds_empty();
    c->now = state.alive ? c->set->new_boxes.items[c->id] : bounds_empty();
    c->skipped = bounds_empty();
    if (state.present && state.alive && !bounds_overlap(c->before, c->now)) {
        probe->visit(r, c->before, compare_with_resting, c);
        c->skipped = c->before;
        probe->visit(r, c->now, compare_with_resting, c);
    } else if (state.present || state.alive) {
        probe->visit(r, bounds_union(c->before, c->now), compare_with_resting, c);
    }
}

static carom_status compare_changed_with_ladder(box_set *set, const ladder *l, uint32_t oldest,
                                                uint32_t youngest)
{

    comparison c = {.set = set, .oldest = oldest, .youngest = youngest};
    const uint32_t *ids = set->changed.items;
    size_t count = set->changed.count;
    for (const ring *r = l->rings.items; r < l->rings.items + l->used; r++)
        for (size_t k = 0; k < count && c.status == CAROM_OK; k++) {
            if (r->piece_count > PIECES_IN_CACHE && k + 2 * PROBES_AHEAD < count)
                prefetch_probes(r, set->new_boxes.items[ids[k + 2 * PROBES_AHEAD]].min,
                                set->new_boxes.items[ids[k + PROBES_AHEAD]].min);
            c.id = ids[k];
            probe_with_changed_box(&c, r);
        }
    return c.status;
}

static carom_status compare_changed_boxes(box_set *set, uint32_t first_merged)
{
    TRY(compare_changed_with_each_other(set));
    double mark = clock_seconds();
    for (uint32_t k = 0; k < first_merged; k++)
        TRY(compare_changed_with_ladder(set, &set->generations[k].ladder, k, k));
    TRY(compare_changed_with_ladder(set, &set->merged.ladder, first_merged, MAX_GENERATIONS));
    clock_lap(&mark, &set->broad->stats.sweep_seconds);
    return CAROM_OK;
}

/// The other methods find every pair afresh. The generations then serve only for queries.
static carom_status compare_all_boxes(box_set *set)
{
    index_array *alive = &set->listed;
    alive->count = 0;
    if (!array_reserve(&set->broad->heap, alive, set->states.count) ||
        !sweep_boxes(&set->broad->sweeper, list_of(set->new_boxes.items, &set->fresh.members), NULL,
                     &set->fresh.ladder))
        return CAROM_ERROR_OUT_OF_MEMORY;
    for (uint32_t id = 0; id < set->states.count; id++)
        if (set->states.items[id].alive)
            alive->items[alive->count++] = id;
    box_list all = list_of(set->new_boxes.items, alive);
    TRY(collect(set, search_by_method, &all, all.count));
    TRY(keep_missing(set, &set->broad->pairs, false, &set->began));
    return keep_missing(set, &set->pairs.list, true, &set->ended);
}

static void sort_pairs(pair_array *pairs, uint64_t *words)
{
    size_t count = pairs->count;
    for (size_t k = 0; k < count; k++)
        words[k] = sort_word(pairs->items[k].b, pairs->items[k].a);
    sort_by_high_half(words, words + count, count);
    for (size_t k = 0; k < count; k++)
        words[k] = words[k] << 32 | words[k] >> 32;
    sort_by_high_half(words, words + count, count);
    for (size_t k = 0; k < count; k++)
        pairs->items[k] = (carom_pair){(uint32_t)(words[k] >> 32), (uint32_t)words[k]};
}

static carom_status commit_pairs(box_set *set)
{
    heap *h = &set->broad->heap;
    size_t count = set->pairs.list.count - set->ended.count + set->began.count;
    if (count > set->broad->def.max_pairs)
        return CAROM_ERROR_TOO_MANY_PAIRS;
    if (!array_reserve(h, &set->words, 2 * max_size(set->began.count, set->ended.count) + 1) ||
        !table_reserve(h, &set->pairs, count))
        return CAROM_ERROR_OUT_OF_MEMORY;
    sort_pairs(&set->began, set->words.items);
    sort_pairs(&set->ended, set->words.items);
    for (size_t k = 0; k < set->ended.count; k++)
        table_remove(&set->pairs, set->ended.items[k]);
    for (size_t k = 0; k < set->began.count; k++)
        table_insert(&set->pairs, set->began.items[k]);
    set->changes =
        (carom_pair_changes){set->pairs.list.items, set->began.items, set->ended.items, count,
                             set->began.count,      set->ended.count};
    return CAROM_OK;
}

/// Makes `built` the youngest generation, and gives it the memory that was there in exchange.
static void install_generation(box_set *set, generation *built)
{
    if (built->members.count == 0)
        return;
    for (size_t k = 0; k < built->members.count; k++)
        set->states.items[built->members.items[k]].generation = (uint8_t)set->generation_count;
    built->resting = built->members.count;
    generation retired = set->generations[set->generation_count];
    set->generations[set->generation_count++] = *built;
    *built = retired;
}

static void commit_boxes(box_set *set, uint32_t first_merged)
{
    set->generation_count = first_merged;
    install_generation(set, &set->merged);
    install_generation(set, &set->fresh);
    for (size_t k = 0; k < set->changed.count; k++) {
        uint32_t id = set->changed.items[k];
        box_state *state = &set->states.items[id];
        state->present = state->alive;
        state->changed = false;
        set->boxes.items[id] = set->new_boxes.items[id];
        if (!state->alive)
            set->free_ids.items[set->free_ids.count++] = id;
    }
    set->changed.count = 0;
}

static carom_status update(box_set *set)
{
    set->began.count = set->ended.count = 0;
    double mark = clock_seconds();
    uint32_t first_merged = first_to_merge(set);
    if (!merge_generations(set, first_merged) || !list_changed_boxes(set))
        return CAROM_ERROR_OUT_OF_MEMORY;
    clock_lap(&mark, &set->broad->stats.sort_seconds);
    TRY(set->broad->def.method == CAROM_BROAD_SWEEP ? compare_changed_boxes(set, first_merged)
                                                    : compare_all_boxes(set));
    TRY(commit_pairs(set));
    commit_boxes(set, first_merged);
    return CAROM_OK;
}

carom_status NAME(box_set_update)(box_set *set, const carom_pair_changes **changes)
{
    if (set == NULL || changes == NULL)
        return CAROM_ERROR_NULL;
    clear_stats(set->broad);
    carom_status status = update(set);
    set->broad->stats.bytes = set->broad->heap.bytes;
    if (status == CAROM_OK)
        *changes = &set->changes;
    return status;
}
