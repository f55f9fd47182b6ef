// A counting sort's tallies. Each bin's count goes two places on in `starts`. After the sum, items
// are dealt to `starts[bin + 1]++`, which leaves each bin's start in its own place.
#pragma once

#include "base/array.h"

static inline bool clear_starts(heap *h, index_array *starts, size_t bins)
{
    if (!array_reserve(h, starts, bins + 2))
        return false;
    memset(starts->items, 0, (bins + 2) * sizeof *starts->items);
    return true;
}

static inline void sum_starts(uint32_t *starts, size_t bins)
{
    for (size_t k = 2; k < bins + 2; k++)
        starts[k] += starts[k - 1];
}
