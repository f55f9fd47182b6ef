// Files a kept set's new halos, and finds the others that they overlap.
#include "base/clock.h"
#include "broad/box_set.h"

static box_list halos_of(const box_set *set, const index_array *ids)
{
    return (box_list){set->halos.items, ids->items, 0, (uint32_t)ids->count};
}

/// The oldest generation that would be half stale, or outgrown.
static uint32_t first_to_merge(const box_set *set)
{
    size_t leaving[MAX_GENERATIONS] = {0}, younger = 0;
    for (size_t k = 0; k < set->refiled.count; k++) {
        const kept_box *b = &set->boxes.items[set->refiled.items[k]];
        leaving[b->generation] += b->present;
    }
    uint32_t first = set->generation_count;
    for (uint32_t k = set->generation_count; k-- > 0;) {
        size_t resting = set->generations[k].resting - leaving[k];
        if (resting <= set->generations[k].members.count / 2 ||
            resting < GENERATION_RATIO * younger)
            first = k;
        younger += resting;
    }
    return first;
}

static bool rests_in(const kept_box *b, uint32_t oldest, uint32_t youngest)
{
    return b->present && !b->refiled && b->generation >= oldest && b->generation <= youngest;
}

static bool merge_generations(box_set *set)
{
    index_array *members = &set->merged.members;
    members->count = 0;
    set->first_merged = first_to_merge(set);
    for (uint32_t k = set->first_merged; k < set->generation_count; k++) {
        const generation *g = &set->generations[k];
        if (!array_reserve(&set->broad->heap, members, members->count + g->resting))
            return false;
        for (size_t m = 0; m < g->members.count; m++)
            if (rests_in(&set->boxes.items[g->members.items[m]], k, k))
                members->items[members->count++] = g->members.items[m];
    }
    return sweep_boxes(&set->broad->sweeper, halos_of(set, members), NULL, &set->merged.ladder);
}

static bool list_fresh_halos(box_set *set)
{
    index_array *members = &set->fresh.members;
    members->count = 0;
    if (!array_reserve(&set->broad->heap, members, set->refiled.count))
        return false;
    for (size_t k = 0; k < set->refiled.count; k++)
        if (set->boxes.items[set->refiled.items[k]].alive)
            members->items[members->count++] = set->refiled.items[k];
    return true;
}

typedef struct {
    const box_set *set;
    uint32_t oldest, youngest; ///< The generations whose halos are in the ladder being probed.
    uint32_t id;
    pair_batch batch;
} prober;

static void meet_resting_halo(void *context, uint32_t other)
{
    prober *p = context;
    if (rests_in(&p->set->boxes.items[other], p->oldest, p->youngest))
        batch_add(&p->batch, p->id, other);
}

static void probe_ladder(prober *p, const ladder *l, uint32_t oldest, uint32_t youngest)
{
    box_list fresh = halos_of(p->set, &p->set->fresh.members);
    p->oldest = oldest;
    p->youngest = youngest;
    for (uint32_t k = 0; k < l->used; k++)
        for (uint32_t place = 0; place < fresh.count && !sink_is_over_limit(p->batch.sink);
             place++) {
            prefetch_probes(&l->rings.items[k], fresh, place);
            p->id = fresh.ids[place];
            p->set->broad->sweeper.probe->visit(&l->rings.items[k], fresh.boxes[p->id],
                                                meet_resting_halo, p);
        }
}

/// `context` points to a pointer to the set.
static bool search_round_fresh_halos(broad *b, const void *context, pair_sink *sink)
{
    box_set *set = *(box_set *const *)context;
    if (!sweep_boxes(&b->sweeper, halos_of(set, &set->fresh.members), sink, &set->fresh.ladder))
        return false;
    double mark = clock_seconds();
    prober p;
    p.set = set;
    batch_begin(&p.batch, sink);
    for (uint32_t k = 0; k < set->first_merged; k++)
        probe_ladder(&p, &set->generations[k].ladder, k, k);
    probe_ladder(&p, &set->merged.ladder, set->first_merged, MAX_GENERATIONS);
    batch_flush(&p.batch);
    clock_lap(&mark, sweep_seconds(b));
    return true;
}

/// The other methods search all the halos. The generations then serve only for queries.
static bool search_all_halos(broad *b, const void *context, pair_sink *sink)
{
    box_set *set = *(box_set *const *)context;
    index_array *alive = &set->alive_ids;
    alive->count = 0;
    if (!array_reserve(&b->heap, alive, set->boxes.count) ||
        !sweep_boxes(&b->sweeper, halos_of(set, &set->fresh.members), NULL, &set->fresh.ladder))
        return false;
    for (uint32_t id = 0; id < set->boxes.count; id++)
        if (set->boxes.items[id].alive)
            alive->items[alive->count++] = id;
    box_list all = halos_of(set, alive);
    return search_by_method(b, &all, sink);
}

carom_status find_new_links(box_set *set)
{
    broad *b = set->broad;
    double mark = clock_seconds();
    if (!merge_generations(set) || !list_fresh_halos(set))
        return CAROM_ERROR_OUT_OF_MEMORY;
    clock_lap(&mark, &b->stats.sort_seconds);
    if (set->fresh.members.count == 0)
        return CAROM_OK;
    TRY(collect_pairs(
        b, b->def.method == CAROM_BROAD_SWEEP ? search_round_fresh_halos : search_all_halos, &set,
        set->filtered ? set->filters.items : NULL, set->fresh.members.count));
    for (const carom_pair *p = b->pairs.items; p < b->pairs.items + b->pairs.count; p++) {
        const kept_box *one = &set->boxes.items[p->a], *other = &set->boxes.items[p->b];
        bool linked = one->present && other->present && bounds_overlap(one->halo, other->halo);
        if (!linked && !array_push(&b->heap, &set->new_links, *p))
            return CAROM_ERROR_OUT_OF_MEMORY;
    }
    return CAROM_OK;
}

/// Makes `built` the youngest generation, and gives it the memory that was there in exchange.
static void install(box_set *set, generation *built)
{
    if (built->members.count == 0)
        return;
    for (size_t k = 0; k < built->members.count; k++)
        set->boxes.items[built->members.items[k]].generation = (uint8_t)set->generation_count;
    built->resting = built->members.count;
    generation retired = set->generations[set->generation_count];
    set->generations[set->generation_count++] = *built;
    *built = retired;
}

void install_generations(box_set *set)
{
    for (size_t k = 0; k < set->refiled.count; k++) {
        const kept_box *b = &set->boxes.items[set->refiled.items[k]];
        set->generations[b->generation].resting -= b->present;
    }
    set->generation_count = set->first_merged;
    install(set, &set->merged);
    install(set, &set->fresh);
}
