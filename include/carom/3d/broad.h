// Written by scripts/mirror-headers from 2d/broad.h.
/// The broad phase on its own: boxes in, overlapping pairs out.
#ifndef CAROM3_BROAD_H
#define CAROM3_BROAD_H

#include "../broad_def.h"
#include "geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct carom3_broad carom3_broad;

CAROM_API carom_status carom3_broad_create(const carom_broad_def *def, carom3_broad **out);

/// Does nothing with null.
CAROM_API void carom3_broad_destroy(carom3_broad *broad);

/// Finds every pair of boxes that overlap or touch. Bounds may be infinite, but not NaN or
/// inverted: the statistics name such a box. The pairs come in no set order, and belong to `broad`
/// until its next call.
CAROM_API carom_status carom3_broad_find_pairs(carom3_broad *broad, const carom3_bounds *boxes,
                                               size_t count, const carom_pair **pairs,
                                               size_t *pair_count);

/// The statistics belong to `broad`. Null for a null `broad`.
CAROM_API const carom_broad_stats *carom3_broad_get_stats(const carom3_broad *broad);

#ifdef __cplusplus
}
#endif
#endif
