// The levels, hulls and regions that bodies borrow: naming them by hash, and finding them again.
// Equal objects are kept apart, since the caller may edit or destroy one and not the other.
#include "base/hash.h"
#include "base/sort.h"
#include "region/region.h"
#include "world/snapshot.h"

static const void *asset_in(const body_def *def, uint32_t kind)
{
    if (kind == ASSET_HULL)
        return def->shape.kind == CAROM_SHAPE_HULL ? def->shape.hull : NULL;
    return kind == ASSET_LEVEL ? (const void *)def->level : def->region;
}

static uint64_t hash_asset(uint32_t kind, const void *object)
{
    if (kind != ASSET_REGION)
        return kind == ASSET_LEVEL ? NAME(level_hash)(object) : hull_hash(object);
    const region *r = object;
    return hash_fields(r->plane_count, r->planes, r->plane_count * sizeof *r->planes);
}

static bool is_borrower(const detail *d)
{
    return d->id != CAROM_NO_BODY &&
           (d->def.level != NULL || d->def.region != NULL || d->def.shape.kind == CAROM_SHAPE_HULL);
}

/// Lists an object, unless it is null or listed already.
static bool enlist(heap *h, asset_array *list, index_map *numbers, asset a)
{
    uint32_t next = (uint32_t)list->count + 1, number = next;
    if (a.object == NULL)
        return true;
    if (!index_map_enter(h, numbers, (uintptr_t)a.object, &number))
        return false;
    if (number != next)
        return true;
    a.hash = hash_asset(a.kind, a.object);
    return array_push(h, list, a);
}

bool list_assets(heap *h, const world *w, asset_array *list, index_map *numbers)
{
    const detail *details = w->details.list.items;
    word_array order = {0};
    bool ok = true;
    for (uint32_t k = FIRST_OWN_DETAIL; k < w->details.list.count && ok; k++)
        if (is_borrower(&details[k]))
            ok = array_push(h, &order, sort_word(serial_of(details[k].id), k));
    ok = ok && array_reserve(h, &order, 2 * order.count);
    if (ok && order.count > 0)
        sort_by_high_half(order.items, order.items + order.count, order.count);
    for (size_t k = 0; k < order.count && ok; k++) {
        const detail *d = &details[(uint32_t)order.items[k]];
        for (uint32_t kind = 0; kind < ASSET_KINDS && ok; kind++)
            ok = enlist(h, list, numbers, (asset){kind, 0, d->id, asset_in(&d->def, kind)});
    }
    array_release(h, &order);
    return ok;
}

/// An object that is on offer. Those of one kind and hash are a chain, counted from 1.
typedef struct {
    uint32_t next;
    uint32_t cursor; ///< Of a chain's first: the last while it is built, then the first not taken.
    bool is_taken;
} offer;

typedef struct {
    asset_array list;
    offer *offers; ///< One for each, after a blank one.
    index_map by_address, by_hash[ASSET_KINDS];
} market;

static bool list_offers(world *w, const NAME(assets) * given, market *m)
{
    heap *h = &w->heap;
    bool ok = true;
    for (size_t k = 0; k < given->level_count && ok; k++)
        ok = enlist(h, &m->list, &m->by_address, (asset){ASSET_LEVEL, .object = given->levels[k]});
    for (size_t k = 0; k < given->hull_count && ok; k++)
        ok = enlist(h, &m->list, &m->by_address, (asset){ASSET_HULL, .object = given->hulls[k]});
    for (size_t k = 0; k < given->region_count && ok; k++)
        ok =
            enlist(h, &m->list, &m->by_address, (asset){ASSET_REGION, .object = given->regions[k]});
    return ok && list_assets(h, w, &m->list, &m->by_address) &&
           enlist(h, &m->list, &m->by_address, (asset){ASSET_LEVEL, .object = w->level});
}

static bool chain_offers(heap *h, market *m)
{
    m->offers = heap_allocate(h, m->list.count + 1, sizeof *m->offers);
    if (m->offers == NULL)
        return false;
    m->offers[0] = (offer){0};
    for (uint32_t number = 1; number <= m->list.count; number++) {
        const asset *a = &m->list.items[number - 1];
        uint32_t first = number;
        if (!index_map_enter(h, &m->by_hash[a->kind], a->hash, &first))
            return false;
        m->offers[number] = (offer){0};
        if (first != number)
            m->offers[m->offers[first].cursor].next = number;
        m->offers[first].cursor = number;
    }
    for (uint32_t number = 1; number <= m->list.count; number++)
        m->offers[number].cursor = number;
    return true;
}

/// Null unless the holder is in the world now, with an equal object that no other asset has taken.
static const void *take_own(const world *w, market *m, const asset *wanted)
{
    if (find_slot(w, wanted->holder) == NULL)
        return NULL;
    const void *own =
        asset_in(&detail_of(w, body_at(w, ref_of(w, wanted->holder)))->def, wanted->kind);
    uint32_t number = index_map_get(&m->by_address, (uintptr_t)own);
    if (number == 0 || m->offers[number].is_taken || m->list.items[number - 1].hash != wanted->hash)
        return NULL;
    m->offers[number].is_taken = true;
    return own;
}

static const void *take_equal(market *m, const asset *wanted)
{
    uint32_t first = index_map_get(&m->by_hash[wanted->kind], wanted->hash);
    if (first == 0)
        return NULL;
    uint32_t *cursor = &m->offers[first].cursor;
    while (m->offers[*cursor].is_taken)
        *cursor = m->offers[*cursor].next;
    uint32_t number = *cursor != 0 ? *cursor : first;
    m->offers[number].is_taken = true;
    return m->list.items[number - 1].object;
}

static carom_status hand_out(const world *w, market *m, asset_array *wanted)
{
    static const carom_status missing[ASSET_KINDS] = {
        CAROM_ERROR_MISSING_LEVEL, CAROM_ERROR_MISSING_HULL, CAROM_ERROR_MISSING_REGION};
    for (size_t k = 0; k < wanted->count; k++)
        wanted->items[k].object = take_own(w, m, &wanted->items[k]);
    for (size_t k = 0; k < wanted->count; k++) {
        asset *a = &wanted->items[k];
        if (a->object == NULL)
            a->object = take_equal(m, a);
        if (a->object == NULL)
            return missing[a->kind];
    }
    return CAROM_OK;
}

carom_status find_assets(world *w, const NAME(assets) * offered, asset_array *wanted)
{
    if (wanted->count == 0)
        return CAROM_OK;
    heap *h = &w->heap;
    market m = {0};
    carom_status status = list_offers(w, offered, &m) && chain_offers(h, &m)
                              ? hand_out(w, &m, wanted)
                              : CAROM_ERROR_OUT_OF_MEMORY;
    array_release(h, &m.list);
    heap_release(h, m.offers);
    index_map_release(h, &m.by_address);
    for (uint32_t kind = 0; kind < ASSET_KINDS; kind++)
        index_map_release(h, &m.by_hash[kind]);
    return status;
}
