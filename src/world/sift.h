// Kernels that throw out, several at a time and in float, the pairs of legs whose bounding balls
// stay apart until `end`. What they keep is decided in double, so they need only be conservative.
#pragma once

#include "simd/dispatch.h"
#include "world/body.h"

typedef struct {
    /// Copies to `kept` the pairs that are within reach of each other at some time. It has room
    /// for one more than all.
    size_t (*pairs)(const leg *legs, const carom_pair *pairs, size_t count, float end,
                    carom_pair *kept);
    /// Copies to `kept` the `others` that `self` may run into. Both have MAX_LANES to spare.
    size_t (*neighbours)(const leg *legs, uint32_t self, uint32_t *others, size_t count, float end,
                         uint32_t *kept);
} sift_kernels;

DECLARE_KERNELS(sift_kernels)
