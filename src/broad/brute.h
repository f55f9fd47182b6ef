// Kernels that look at every box. They are the `brute` method, and serve the sweep for short lists.
#pragma once

#include "broad/box_list.h"
#include "broad/pair_sink.h"

typedef struct {
    /// The place of the first box that is NaN or inverted, or the count.
    uint32_t (*first_bad)(box_list list);
    void (*within)(box_list list, pair_batch *batch);
    /// Fastest when `few` is the shorter list.
    void (*between)(box_list many, box_list few, pair_batch *batch);
} brute_kernels;

DECLARE_KERNELS(brute_kernels)
