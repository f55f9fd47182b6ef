// A hash table from 64-bit keys to numbers.
#pragma once

#include "job.h"

/// Starts as 0, and ends with `free(slots)`.
typedef struct {
    struct lookup_slot *slots;
    size_t count, capacity;
} lookup;

/// The number that goes with `key`: `CAROM_NO_INDEX` for a new key, until the caller sets it. The
/// pointer lasts until the next call, and is null if memory runs out.
#define look_up NAME(look_up)
uint32_t *look_up(job *j, lookup *table, uint64_t key);

/// The same number, without adding the key.
#define peek NAME(peek)
uint32_t peek(const lookup *table, uint64_t key);

static inline uint64_t key_of_pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}
