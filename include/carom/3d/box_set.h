// Written by scripts/mirror-headers from 2d/box_set.h.
/// A set of boxes that is kept from frame to frame, so that those at rest cost next to nothing.
///
/// Add, move and remove boxes, then update. On average, an update costs in proportion to the boxes
/// that changed; now and then one also sorts resting boxes again. Pairs and queries describe the
/// set as it was at the last update that succeeded.
#ifndef CAROM3_BOX_SET_H
#define CAROM3_BOX_SET_H

#include "../broad_def.h"
#include "geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct carom3_box_set carom3_box_set;

/// Only the default method makes resting boxes cheap. The others look at every box in each update.
CAROM_API carom_status carom3_box_set_create(const carom_broad_def *def, carom3_box_set **out);

/// Does nothing with null.
CAROM_API void carom3_box_set_destroy(carom3_box_set *set);

/// Adds a box, whose bounds may be infinite. A null filter means `carom_filter_default()`. Ids are
/// small, to serve as indices: they count up from 0, except that a removed box's id is given out
/// again once an update has ended its pairs.
CAROM_API carom_status carom3_box_set_add(carom3_box_set *set, carom3_bounds box,
                                          const carom_filter *filter, uint32_t *id);

/// Gives a box new bounds. The bounds that it already has leave it at rest.
CAROM_API carom_status carom3_box_set_move(carom3_box_set *set, uint32_t id, carom3_bounds box);

/// Moves `count` boxes or, if one id or box is bad, none; the statistics then give its place.
CAROM_API carom_status carom3_box_set_move_many(carom3_box_set *set, const uint32_t *ids,
                                                const carom3_bounds *boxes, size_t count);

/// The next update ends the box's pairs.
CAROM_API carom_status carom3_box_set_remove(carom3_box_set *set, uint32_t id);

/// Brings the pairs and queries up to date. Towards `max_pairs`, a box that is moving counts as
/// stretched along its way, by up to its own size. After a failure the changes are still pending.
/// `*changes` belongs to the set, and is good until its next update, whether or not that succeeds.
CAROM_API carom_status carom3_box_set_update(carom3_box_set *set,
                                             const carom_pair_changes **changes);

/// Lists, in no set order, the boxes that overlap or touch `box`. A null filter passes all.
CAROM_API carom_status carom3_box_set_query_box(const carom3_box_set *set, carom3_bounds box,
                                                const carom_filter *filter, uint32_t *ids,
                                                size_t capacity, size_t *count);

/// The same for a point.
CAROM_API carom_status carom3_box_set_query_point(const carom3_box_set *set, carom3_vec point,
                                                  const carom_filter *filter, uint32_t *ids,
                                                  size_t capacity, size_t *count);

/// Lists, in no set order, the boxes that the path from `start` to `start + move` touches, as
/// worked out in double. The path must be finite.
CAROM_API carom_status carom3_box_set_query_ray(const carom3_box_set *set, carom3_vec start,
                                                carom3_vec move, const carom_filter *filter,
                                                uint32_t *ids, size_t capacity, size_t *count);

/// The statistics belong to `set`. Null for a null `set`.
CAROM_API const carom_broad_stats *carom3_box_set_get_stats(const carom3_box_set *set);

#ifdef __cplusplus
}
#endif
#endif
