// Making and destroying a world, its settings, and its reports.
#include "world/world.h"

#include "base/sort.h"
#include "broad/broad.h"
#include "world/sector_pairs.h"

carom_status check_world_def(const carom_world_def *def)
{
    bool in_range = def->substeps >= 1 && def->substeps <= CAROM_MAX_SUBSTEPS &&
                    def->impact_budget >= 1 && def->impact_budget <= CAROM_MAX_IMPACT_BUDGET &&
                    def->crowd_limit >= 1;
    return in_range ? CAROM_OK : CAROM_ERROR_BAD_DEF;
}

static bounds everywhere(void)
{
    return (bounds){vec_splat(-CAROM_MAX_MAGNITUDE), vec_splat(CAROM_MAX_MAGNITUDE)};
}

carom_broad_def broad_def_for(const world *w)
{
    carom_broad_def def = carom_broad_def_default();
    def.simd = w->def.simd;
    def.threads = w->def.threads;
    def.allocator = w->def.allocator;
    def.max_pairs = w->def.max_pairs;
    return def;
}

static carom_status create_parts(world *w)
{
    if (!details_init(&w->heap, &w->details, w->level))
        return CAROM_ERROR_OUT_OF_MEMORY;
    carom_broad_def def = broad_def_for(w);
    bool by_sectors = w->def.broad == CAROM_BROAD_SECTORS;
    def.method = by_sectors ? CAROM_BROAD_BRUTE : w->def.broad;
    TRY(NAME(broad_create)(&def, &w->broad));
    w->crew = (crew){.runner = &w->broad->runner, .share = USUAL_SHARE};
    return by_sectors ? pair_by_sectors(w->broad, w->level) : CAROM_OK;
}

carom_status NAME(world_create)(const carom_world_def *given, const level *l, world **out)
{
    if (out == NULL)
        return CAROM_ERROR_NULL;
    carom_world_def def = carom_world_def_default();
    TRY(read_def(&def, sizeof def, given));
    TRY(check_world_def(&def));
    heap h;
    TRY(heap_init(&h, def.allocator));
    world *w = heap_allocate(&h, 1, sizeof *w);
    if (w == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    *w = (world){.heap = h,
                 .def = def,
                 .level = l,
                 .bounds = everywhere(),
                 .free_slot = CAROM_NO_INDEX,
                 .planner = pick_plan_kernels(def.simd),
                 .relaxer = pick_relax_kernels(def.simd),
                 .sift = pick_sift_kernels(def.simd)};
    carom_status status = create_parts(w);
    if (status != CAROM_OK) {
        NAME(world_destroy)(w);
        return status;
    }
    count_holdings(w);
    *out = w;
    return CAROM_OK;
}

void NAME(world_destroy)(world *w)
{
    if (w == NULL)
        return;
    heap *h = &w->heap;
    array_release(h, &w->slots);
    for (body_role role = 0; role < ROLE_GROUND; role++)
        set_release(h, writable_set(w, role));
    array_release(h, &w->details.list);
    array_release(h, &w->errands);
    array_release(h, &w->touches);
    array_release(h, &w->events);
    array_release(h, &w->driven_boxes);
    array_release(h, &w->crushed);
    array_release(h, &w->warm_starts);
    array_release(h, &w->impacts);
    array_release(h, &w->departures);
    NAME(broad_destroy)(w->broad);
    array_release(h, &w->boxes);
    array_release(h, &w->near_pairs);
    array_release(h, &w->close_pairs);
    array_release(h, &w->neighbours);
    array_release(h, &w->threats);
    array_release(h, &w->mixed_pairs);
    array_release(h, &w->heaps.suspects);
    array_release(h, &w->heaps.stayers);
    array_release(h, &w->flocks.numbers);
    array_release(h, &w->flocks.boxes);
    array_release(h, &w->flocks.pairs);
    array_release(h, &w->sleep.reposes);
    array_release(h, &w->sleep.forces);
    array_release(h, &w->sleep.stirred);
    array_release(h, &w->sleep.balances);
    queue_release(h, &w->queue);
    array_release(h, &w->crew.views);
    tiling_release(h, &w->tiling);
    array_release(h, &w->nearby.found);
    array_release(h, &w->nearby.obstacles);
    array_release(h, &w->nearby.supports);
    array_release(h, &w->nearby.leaning);
    array_release(h, &w->nearby.foreseen);
    array_release(h, &w->contacts.found);
    array_release(h, &w->contacts.columns);
    array_release(h, &w->contacts.ends);
    array_release(h, &w->contacts.fatal);
    array_release(h, &w->contacts.list);
    array_release(h, &w->contacts.motions);
    array_release(h, &w->contacts.members);
    array_release(h, &w->contacts.numbers);
    array_release(h, &w->contacts.ranks);
    array_release(h, &w->contacts.run_starts);
    array_release(h, &w->order);
    array_release(h, &w->spare);
    array_release(h, &w->words);
    array_release(h, &w->spare_words);
    watch_release(h, &w->watch);
    heap_release(h, w);
}

carom_status NAME(world_set_gravity)(world *w, vec gravity)
{
    if (w == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(gravity));
    if (vec_magnitude(vec_subtract(gravity, w->gravity)) > 0)
        wake_all(w);
    w->gravity = gravity;
    return CAROM_OK;
}

carom_status NAME(world_get_gravity)(const world *w, vec *gravity)
{
    if (w == NULL || gravity == NULL)
        return CAROM_ERROR_NULL;
    *gravity = w->gravity;
    return CAROM_OK;
}

carom_status NAME(world_get_def)(const world *w, carom_world_def *def)
{
    if (w == NULL || def == NULL)
        return CAROM_ERROR_NULL;
    carom_world_def now;
    TRY(read_def(&now, sizeof now, def));
    now = w->def;
    now.size = def->size;
    memcpy(def, &now, now.size);
    return CAROM_OK;
}

carom_status NAME(world_set_bounds)(world *w, const bounds *given)
{
    if (w == NULL)
        return CAROM_ERROR_NULL;
    bounds all = everywhere(), wanted = given != NULL ? *given : all;
    TRY(check_bounds(wanted));
    w->bounds = (bounds){vec_max(wanted.min, all.min), vec_min(wanted.max, all.max)};
    if (w->moving.dormant == 0 || bounds_contain(w->bounds, w->sleep.extent))
        return CAROM_OK;
    for (uint32_t number = set_active(&w->moving); number < set_count(&w->moving); number++) {
        vec place = w->moving.legs.items[number].origin;
        if (!bounds_contain(w->bounds, (bounds){place, place}))
            disturb(w, (body_ref){ROLE_MOVING, number});
    }
    return CAROM_OK;
}

carom_status NAME(world_get_impacts)(const world *w, const NAME(impact) * *impacts, size_t *count)
{
    if (w == NULL || impacts == NULL || count == NULL)
        return CAROM_ERROR_NULL;
    *impacts = w->impacts.items;
    *count = w->impacts.count;
    return CAROM_OK;
}

carom_status NAME(world_get_events)(const world *w, const NAME(event) * *events, size_t *count)
{
    if (w == NULL || events == NULL || count == NULL)
        return CAROM_ERROR_NULL;
    *events = w->events.items;
    *count = w->events.count;
    return CAROM_OK;
}

carom_status NAME(world_get_departures)(const world *w, const NAME(departure) * *departures,
                                        size_t *count)
{
    if (w == NULL || departures == NULL || count == NULL)
        return CAROM_ERROR_NULL;
    *departures = w->departures.items;
    *count = w->departures.count;
    return CAROM_OK;
}

void count_holdings(world *w)
{
    w->stats.bytes = w->heap.bytes + NAME(broad_get_stats)(w->broad)->bytes;
    if (w->watch.broad != NULL)
        w->stats.bytes += NAME(broad_get_stats)(w->watch.broad)->bytes;
}

bool reserve_words(world *w, size_t count)
{
    return count <= UINT32_MAX && array_reserve(&w->heap, &w->words, count) &&
           array_reserve(&w->heap, &w->spare_words, count);
}

bool sort_by_id(world *w, index_array *numbers)
{
    if (!reserve_words(w, numbers->count))
        return false;
    uint64_t *words = w->words.items;
    for (int shift = 0; shift < 64; shift += 32) {
        for (size_t k = 0; k < numbers->count; k++) {
            carom_body id = w->moving.bodies.items[numbers->items[k]].id;
            words[k] = sort_word((uint32_t)(id >> shift), numbers->items[k]);
        }
        sort_by_high_half(words, w->spare_words.items, numbers->count);
        for (size_t k = 0; k < numbers->count; k++)
            numbers->items[k] = (uint32_t)words[k];
    }
    return true;
}

const carom_world_stats *NAME(world_get_stats)(const world *w) { return w ? &w->stats : NULL; }
