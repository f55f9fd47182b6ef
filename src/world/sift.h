// Kernels that throw out, several at a time and in float, the pairs of legs whose bounding balls
// stay apart until `end`. What they keep is decided in double, so they need only be conservative.
#pragma once

#include "simd/dispatch.h"
#include "world/body.h"

typedef struct {
    /// Copies to `kept` the pairs that are within reach of each other at some time.
    size_t (*pairs)(const leg *legs, const carom_pair *pairs, size_t count, float end,
                    carom_pair *kept);
    /// Pairs each of two bodies, which may be the same one, with the `others` that come within its
    /// reach, but for those two. The others have MAX_LANES to spare.
    size_t (*neighbours)(const leg *legs, const uint32_t selves[2], uint32_t *others, size_t count,
                         float end, carom_pair *kept);
} sift_kernels;

DECLARE_KERNELS(sift_kernels)
