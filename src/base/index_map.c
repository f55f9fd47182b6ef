#include "base/index_map.h"

#include "base/scalar.h"

static index_slot *find_slot(const index_map *map, uint64_t key)
{
    size_t place = (size_t)scramble(key) & (map->size - 1);
    while (map->slots[place].is_used && map->slots[place].key != key)
        place = (place + 1) & (map->size - 1);
    return &map->slots[place];
}

static bool grow(heap *h, index_map *map)
{
    index_map grown = {.count = map->count, .size = max_size(4 * map->size, 64)};
    grown.slots = heap_allocate(h, grown.size, sizeof(index_slot));
    if (grown.slots == NULL)
        return false;
    memset(grown.slots, 0, grown.size * sizeof(index_slot));
    for (size_t k = 0; k < map->size; k++)
        if (map->slots[k].is_used)
            *find_slot(&grown, map->slots[k].key) = map->slots[k];
    heap_release(h, map->slots);
    *map = grown;
    return true;
}

bool index_map_enter(heap *h, index_map *map, uint64_t key, uint32_t *index)
{
    if (2 * map->count >= map->size && !grow(h, map))
        return false;
    index_slot *slot = find_slot(map, key);
    if (!slot->is_used) {
        *slot = (index_slot){key, *index, true};
        map->count++;
    }
    *index = slot->index;
    return true;
}

uint32_t index_map_get(const index_map *map, uint64_t key)
{
    return map->size > 0 ? find_slot(map, key)->index : 0;
}
