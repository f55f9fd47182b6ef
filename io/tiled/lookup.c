#include "lookup.h"

#include <stdlib.h>

typedef struct lookup_slot {
    uint64_t key;
    uint32_t value;
    bool is_used;
} lookup_slot;

static lookup_slot *slot_for(const lookup *table, uint64_t key)
{
    const uint64_t golden = 0x9E3779B97F4A7C15u;
    uint64_t mixed = key * golden;
    for (size_t at = (size_t)((mixed ^ mixed >> 32) * golden >> 32);; at++) {
        lookup_slot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->is_used || slot->key == key)
            return slot;
    }
}

static bool grow(job *j, lookup *table)
{
    lookup larger = {NULL, table->count, table->capacity ? 2 * table->capacity : 64};
    larger.slots = borrow(j, larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].is_used)
            *slot_for(&larger, table->slots[i].key) = table->slots[i];
    free(table->slots);
    *table = larger;
    return true;
}

uint32_t *look_up(job *j, lookup *table, uint64_t key)
{
    if (2 * table->count >= table->capacity && !grow(j, table))
        return NULL;
    lookup_slot *slot = slot_for(table, key);
    if (!slot->is_used) {
        *slot = (lookup_slot){key, CAROM_NO_INDEX, true};
        table->count++;
    }
    return &slot->value;
}

uint32_t peek(const lookup *table, uint64_t key)
{
    const lookup_slot *slot = table->count > 0 ? slot_for(table, key) : NULL;
    return slot && slot->is_used ? slot->value : CAROM_NO_INDEX;
}
