// A hash table from 64-bit keys to indices. All zeros is an empty one.
#pragma once

#include "base/heap.h"

typedef struct {
    uint64_t key;
    uint32_t index;
    bool is_used;
} index_slot;

typedef struct {
    index_slot *slots;
    size_t count, size; ///< The size is a power of two.
} index_map;

#define index_map_enter carom_index_map_enter
/// Sets `*index` to the one that `key` has, after giving it `*index` if it is new. False if memory
/// runs out.
bool index_map_enter(heap *h, index_map *map, uint64_t key, uint32_t *index);

#define index_map_get carom_index_map_get
/// 0 for a key that has not been entered.
uint32_t index_map_get(const index_map *map, uint64_t key);

static inline void index_map_release(heap *h, index_map *map)
{
    heap_release(h, map->slots);
    *map = (index_map){0};
}
