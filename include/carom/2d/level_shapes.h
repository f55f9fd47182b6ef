/// Convex shapes against a level.
///
/// Only surfaces count, so a shape that is wholly within solid matter touches nothing. A one-way
/// surface is there only for a shape whose centre is in front of it; a hull's centre is the mean of
/// its vertices. A null filter passes all.
#ifndef CAROM2_LEVEL_SHAPES_H
#define CAROM2_LEVEL_SHAPES_H

#include "level.h"
#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Finds where `shape` first touches the level while moving by `move`. One that already touches a
/// surface is stopped only if it moves into it, and slides freely over seams. One that starts at
/// some depth is `started_inside` the deepest surface, at fraction 0, unless that is one-way.
/// The hit's point is the middle of a flat contact with its surface, and its safe position is a
/// position for the pose. A shape with no extent is cast as a ball or a ray.
CAROM_API carom_status carom2_level_cast_shape(const carom2_level *level, const carom2_shape *shape,
                                               carom2_pose start, carom2_vec move,
                                               const carom_filter *filter, carom2_hit *hit);

/// Says whether a shape touches any surface, which is whether it has any contact.
CAROM_API carom_status carom2_level_overlaps_shape(const carom2_level *level,
                                                   const carom2_shape *shape, carom2_pose pose,
                                                   const carom_filter *filter, bool *overlaps);

typedef struct {
    carom2_manifold manifold; ///< The level is its first shape, so the normal leads out of it.
    uint32_t surface;         ///< The deepest of those that share the contact, or the lowest.
    uint32_t tag;
} carom2_level_contact;

/// Lists a shape's contacts, deepest first, and at most `CAROM_MAX_CONTACTS` of them. Surfaces in
/// one plane share a contact, and a seam or an edge that another surface covers gives none.
CAROM_API carom_status carom2_level_collide_shape(const carom2_level *level,
                                                  const carom2_shape *shape, carom2_pose pose,
                                                  const carom_filter *filter,
                                                  carom2_level_contact *contacts, size_t capacity,
                                                  size_t *count);

#ifdef __cplusplus
}
#endif
#endif
