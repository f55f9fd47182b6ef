// Where every method puts its pairs, from any number of threads.
//
// The list never grows during a search. Pairs that do not fit are only counted, and the search is
// run again with room for them, so a result past the limit is refused without being stored.
#pragma once

#include <stdatomic.h>

#include "base/array.h"
#include "base/filter.h"
#include "dim.h"
#include "simd/dispatch.h"

typedef ARRAY(carom_pair) pair_array;

typedef struct {
    carom_pair *pairs;
    size_t capacity, limit;
    atomic_size_t overlaps, count; ///< Before and after filtering.
    const carom_filter *filters;   ///< By box, or null.
    uint32_t divide;               ///< If not 0, a pair needs one box below this and one not.
} pair_sink;

// A batch is flushed once it holds BATCH_SIZE, and has room for as many again and a few vectors.
enum { BATCH_SIZE = 512, BATCH_ROOM = 2 * BATCH_SIZE + 3 * MAX_LANES };

/// One thread's pairs on their way to the sink. Kernels append whole vectors.
typedef struct {
    uint32_t a[BATCH_ROOM], b[BATCH_ROOM];
    size_t count;
    pair_sink *sink;
} pair_batch;

/// Whether the search may as well stop.
ALWAYS_INLINE bool sink_is_over_limit(pair_sink *sink)
{
    return atomic_load_explicit(&sink->overlaps, memory_order_relaxed) > sink->limit;
}

ALWAYS_INLINE void batch_begin(pair_batch *batch, pair_sink *sink)
{
    batch->count = 0;
    batch->sink = sink;
}

ALWAYS_INLINE void batch_keep(pair_batch *batch, size_t k, bool wanted)
{
    batch->a[batch->count] = batch->a[k];
    batch->b[batch->count] = batch->b[k];
    batch->count += wanted;
}

ALWAYS_INLINE void batch_drop_unwanted(pair_batch *batch)
{
    pair_sink *sink = batch->sink;
    size_t all = batch->count;
    if (sink->divide != 0) {
        batch->count = 0;
        for (size_t k = 0; k < all; k++)
            batch_keep(batch, k, (batch->a[k] < sink->divide) != (batch->b[k] < sink->divide));
        all = batch->count;
    }
    atomic_fetch_add_explicit(&sink->overlaps, all, memory_order_relaxed);
    if (sink->filters != NULL) {
        batch->count = 0;
        for (size_t k = 0; k < all; k++)
            batch_keep(batch, k,
                       filters_meet(sink->filters[batch->a[k]], sink->filters[batch->b[k]]));
    }
}

// Inline, so that each instruction set's kernels get a copy that uses its vectors.
static inline void batch_flush(pair_batch *batch)
{
    batch_drop_unwanted(batch);
    pair_sink *sink = batch->sink;
    size_t count = batch->count;
    batch->count = 0;
    size_t first = atomic_fetch_add_explicit(&sink->count, count, memory_order_relaxed);
    if (count == 0 || first + count > sink->capacity)
        return;
    carom_pair *restrict out = sink->pairs + first;
    for (size_t k = 0; k < count; k++) {
        uint32_t a = batch->a[k], b = batch->b[k];
        out[k] = (carom_pair){a < b ? a : b, a < b ? b : a};
    }
}

ALWAYS_INLINE void batch_add(pair_batch *batch, uint32_t a, uint32_t b)
{
    batch->a[batch->count] = a;
    batch->b[batch->count++] = b;
    if (UNLIKELY(batch->count >= BATCH_SIZE))
        batch_flush(batch);
}
