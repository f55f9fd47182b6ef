// A stable radix sort that allocates nothing.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define sort_by_high_half carom_sort_by_high_half
/// Sorts words by their upper 32 bits; the lower 32 ride along, usually as an index.
/// `spare` has room for `count` words.
void sort_by_high_half(uint64_t *words, uint64_t *spare, size_t count);

static inline uint64_t sort_word(uint32_t key, uint32_t index)
{
    return (uint64_t)key << 32 | index;
}
