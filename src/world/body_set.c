#include "world/body_set.h"

#include "world/plan.h"
#include "world/watch.h"

bool set_reserve(heap *h, body_set *set, size_t count)
{
    return count == 0 ||
           (array_reserve(h, &set->legs, count) && array_reserve(h, &set->bodies, count) &&
            array_reserve(h, &set->tracks, count) && index_reserve(h, &set->index, count));
}

void set_release(heap *h, body_set *set)
{
    array_release(h, &set->legs);
    array_release(h, &set->bodies);
    array_release(h, &set->tracks);
    index_release(h, &set->index);
}

/// Between steps, and for a sleeper. It holds all that the body is said to touch.
static float resting_reach(const body *b, vec position)
{
    return (1 + parting_gap) * b->extent + reach_in_grains * grain_at(position, b->extent);
}

void set_put(body_set *set, uint32_t number, body b, vec position, vec velocity)
{
    if (number == set_count(set))
        set->legs.count = set->bodies.count = set->tracks.count = (size_t)number + 1;
    set->legs.items[number] = (leg){position, velocity, 0, resting_reach(&b, position)};
    set->bodies.items[number] = b;
    set->tracks.items[number] = (track){0};
}

void set_refile(body_set *set)
{
    const leg *legs = set->legs.items;
    if (set_count(set) > 2 * set->index.tuned_for) {
        index_tune(&set->index, legs, set_count(set));
        return;
    }
    for (uint32_t number = 0; number < set->index.homes.count; number++)
        index_update(&set->index, number, bounds_at_origin(&legs[number]), legs[number].reach);
    while (set->index.homes.count < set_count(set))
        index_append(&set->index, legs, set->index.homes.count + 1);
}

uint32_t set_append(body_set *set, body b, vec position, vec velocity)
{
    uint32_t number = set_count(set);
    size_t count = (size_t)number + 1;
    set_put(set, number, b, position, velocity);
    if (count > 2 * set->index.tuned_for)
        index_tune(&set->index, set->legs.items, count);
    else
        index_append(&set->index, set->legs.items, count);
    return number;
}

void set_remove(body_set *set, uint32_t number)
{
    index_remove(&set->index, number);
    size_t last = set->legs.count = set->bodies.count = set->tracks.count = set_count(set) - 1;
    set->legs.items[number] = set->legs.items[last];
    set->bodies.items[number] = set->bodies.items[last];
    set->tracks.items[number] = set->tracks.items[last];
}

void set_swap(body_set *set, uint32_t one, uint32_t other)
{
    index_swap(&set->index, one, other);
    leg l = set->legs.items[one];
    body b = set->bodies.items[one];
    track t = set->tracks.items[one];
    set->legs.items[one] = set->legs.items[other];
    set->bodies.items[one] = set->bodies.items[other];
    set->tracks.items[one] = set->tracks.items[other];
    set->legs.items[other] = l;
    set->bodies.items[other] = b;
    set->tracks.items[other] = t;
}

void set_teleport(body_set *set, uint32_t number, vec position)
{
    leg *l = &set->legs.items[number];
    l->origin = position;
    l->reach = resting_reach(&set->bodies.items[number], position);
    index_update(&set->index, number, bounds_at_origin(l), l->reach);
}

ALWAYS_INLINE void permute(void *items, size_t size, const uint32_t *order, size_t count,
                           char *spare)
{
    for (size_t i = 0; i < count; i++)
        memcpy(spare + i * size, (char *)items + order[i] * size, size);
    memcpy(items, spare, count * size);
}

bool set_tidy(heap *h, body_set *set, size_t zone_size, index_array *order, byte_array *spare)
{
    size_t count = set_count(set);
    size_t largest =
        max_size(max_size(sizeof(leg), sizeof(body)), max_size(sizeof(track), sizeof(home)));
    if (!array_reserve(h, order, count + index_zone_count(count, zone_size) + 2) ||
        !array_reserve(h, spare, count * largest + 1))
        return false;
    index_tune(&set->index, set->legs.items, count);
    index_zone(&set->index, zone_size);
    index_renumber(&set->index, order->items, order->items + count);
    permute(set->legs.items, sizeof(leg), order->items, count, spare->items);
    permute(set->bodies.items, sizeof(body), order->items, count, spare->items);
    permute(set->tracks.items, sizeof(track), order->items, count, spare->items);
    permute(set->index.homes.items, sizeof(home), order->items, count, spare->items);
    return true;
}

bool set_search(heap *h, const body_set *set, bounds box, index_array *found)
{
    for (;;) {
        size_t count = index_search(&set->index, box, found->items, found->capacity);
        found->count = count + MAX_LANES <= found->capacity ? count : 0;
        if (count + MAX_LANES <= found->capacity)
            return true;
        if (!array_reserve(h, found, count + MAX_LANES))
            return false;
    }
}
