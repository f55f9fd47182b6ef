// Open addressing with linear probing, at most half full.
#include "broad/pair_table.h"

static size_t home_slot(const pair_table *t, carom_pair pair)
{
    return scramble((uint64_t)pair.a << 32 | pair.b) & (t->slots.count - 1);
}

/// The pair's slot, or the empty one where it would go.
static size_t find_slot(const pair_table *t, carom_pair pair)
{
    size_t slot = home_slot(t, pair);
    for (; t->slots.items[slot] != 0; slot = (slot + 1) & (t->slots.count - 1)) {
        carom_pair held = t->list.items[t->slots.items[slot] - 1];
        if (held.a == pair.a && held.b == pair.b)
            break;
    }
    return slot;
}

bool table_reserve(heap *h, pair_table *t, size_t count)
{
    if (count >= UINT32_MAX / 2 || !array_reserve(h, &t->list, count))
        return false;
    size_t slots = max_size(t->slots.count, 16);
    while (slots < 2 * count)
        slots *= 2;
    if (slots == t->slots.count)
        return true;
    if (!array_reserve(h, &t->slots, slots))
        return false;
    size_t held = t->list.count;
    t->slots.count = slots;
    table_clear(t);
    for (size_t k = 0; k < held; k++)
        table_insert(t, t->list.items[k]);
    return true;
}

void table_release(heap *h, pair_table *t)
{
    array_release(h, &t->list);
    array_release(h, &t->slots);
}

void table_clear(pair_table *t)
{
    t->list.count = 0;
    if (t->slots.count > 0)
        memset(t->slots.items, 0, t->slots.count * sizeof *t->slots.items);
}

bool table_has(const pair_table *t, carom_pair pair)
{
    return t->list.count > 0 && t->slots.items[find_slot(t, pair)] != 0;
}

void table_insert(pair_table *t, carom_pair pair)
{
    size_t slot = find_slot(t, pair);
    t->list.items[t->list.count++] = pair;
    t->slots.items[slot] = (uint32_t)t->list.count;
}
