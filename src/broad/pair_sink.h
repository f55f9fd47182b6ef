// Where every method puts its pairs, from any number of threads.
//
// The list never grows during a search. Pairs that do not fit are only counted, and the search is
// run again with room for them, so a result past the limit is refused without being stored.
#pragma once

#include <stdatomic.h>

#include "dim.h"
#include "simd/dispatch.h"

typedef struct {
    carom_pair *pairs;
    size_t capacity, limit;
    atomic_size_t count;
    const carom_filter *filters; ///< By box, or null.
} pair_sink;

enum { BATCH_SIZE = 512 };

/// One thread's pairs on their way to the sink. Kernels append whole vectors.
typedef struct {
    uint32_t a[BATCH_SIZE + 4 * MAX_LANES], b[BATCH_SIZE + 4 * MAX_LANES];
    size_t count;
    pair_sink *sink;
} pair_batch;

/// Whether the search may as well stop.
ALWAYS_INLINE bool sink_is_over_limit(pair_sink *sink)
{
    return atomic_load_explicit(&sink->count, memory_order_relaxed) > sink->limit;
}

ALWAYS_INLINE bool filters_meet(carom_filter a, carom_filter b)
{
    return ((a.category & b.mask) != 0) & ((b.category & a.mask) != 0);
}

ALWAYS_INLINE void batch_begin(pair_batch *batch, pair_sink *sink)
{
    batch->count = 0;
    batch->sink = sink;
}

// Inline, so that each instruction set's kernels get a copy that uses its vectors.
static inline void batch_flush(pair_batch *batch)
{
    pair_sink *sink = batch->sink;
    size_t count = batch->count;
    batch->count = 0;
    if (sink->filters != NULL) {
        size_t all = count;
        count = 0;
        for (size_t k = 0; k < all; k++) {
            uint32_t a = batch->a[count] = batch->a[k], b = batch->b[count] = batch->b[k];
            count += filters_meet(sink->filters[a], sink->filters[b]);
        }
    }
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
