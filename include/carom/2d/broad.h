/// The broad phase on its own: boxes in, overlapping pairs out.
#ifndef CAROM2_BROAD_H
#define CAROM2_BROAD_H

#include "../broad_def.h"
#include "geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct carom2_broad carom2_broad;

CAROM_API carom_status carom2_broad_create(const carom_broad_def *def, carom2_broad **out);

/// Does nothing with null.
CAROM_API void carom2_broad_destroy(carom2_broad *broad);

/// Finds every pair of boxes that overlap or touch. Bounds may be infinite, but not NaN or
/// inverted: the statistics name such a box. The pairs come in no set order, and belong to `broad`
/// until its next call.
CAROM_API carom_status carom2_broad_find_pairs(carom2_broad *broad, const carom2_bounds *boxes,
                                               size_t count, const carom_pair **pairs,
                                               size_t *pair_count);

/// The statistics belong to `broad`. Null for a null `broad`.
CAROM_API const carom_broad_stats *carom2_broad_get_stats(const carom2_broad *broad);

#ifdef __cplusplus
}
#endif
#endif
