// A list of pairs, with a hash table that finds a pair's place in it.
#pragma once

#include "broad/pair_sink.h"

/// All zeros is an empty table.
typedef struct {
    pair_array list;
    index_array slots; ///< One more than a place in the list, or 0. Their count is a power of two.
} pair_table;

#define table_reserve NAME(table_reserve)
/// Makes room for `count` pairs in all. No other function here allocates.
bool table_reserve(heap *h, pair_table *t, size_t count);

#define table_release NAME(table_release)
void table_release(heap *h, pair_table *t);

#define table_clear NAME(table_clear)
void table_clear(pair_table *t);

#define table_has NAME(table_has)
bool table_has(const pair_table *t, carom_pair pair);

#define table_insert NAME(table_insert)
/// The pair is not in the table.
void table_insert(pair_table *t, carom_pair pair);

static inline carom_pair ordered_pair(uint32_t a, uint32_t b)
{
    return (carom_pair){a < b ? a : b, a < b ? b : a};
}
