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

/// It keeps its memory from one search to the next.
CAROM_API carom_status carom3_broad_create(const carom_broad_def *def, carom3_broad **out);

/// Does nothing with null.
CAROM_API void carom3_broad_destroy(carom3_broad *broad);

/// Finds every pair of boxes that overlap or touch. Bounds may be infinite, but not NaN or
/// inverted: the statistics name such a box. The pairs come in no set order, and belong to `broad`
/// until its next call.
CAROM_API carom_status carom3_broad_find_pairs(carom3_broad *broad, const carom3_bounds *boxes,
                                               size_t count, const carom_pair **pairs,
                                               size_t *pair_count);

/// The same, for only the pairs whose filters meet. `filters` has one for each box, or is null.
CAROM_API carom_status carom3_broad_find_filtered_pairs(carom3_broad *broad,
                                                        const carom3_bounds *boxes,
                                                        const carom_filter *filters, size_t count,
                                                        const carom_pair **pairs,
                                                        size_t *pair_count);

/// Finds the pairs of a box from `first` and one from `second`. Here `a` is an index into `first`
/// and `b` one into `second`, so `a` need not be lower. Null filters mean `carom_filter_default()`.
/// In the statistics, the second set's boxes are numbered on from the first's.
CAROM_API carom_status carom3_broad_find_pairs_between(
    carom3_broad *broad, const carom3_bounds *first, const carom_filter *first_filters,
    size_t first_count, const carom3_bounds *second, const carom_filter *second_filters,
    size_t second_count, const carom_pair **pairs, size_t *pair_count);

/// The statistics belong to `broad`. Null for a null `broad`.
CAROM_API const carom_broad_stats *carom3_broad_get_stats(const carom3_broad *broad);

#ifdef __cplusplus
}
#endif
#endif
