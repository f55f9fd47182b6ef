// Written by scripts/mirror-headers from 2d/world_queries.h.
/// Questions about a world's bodies and levels together.
///
/// They see every change at once, with no step in between, and cost in proportion to what is near.
/// None allocates. A null `query` meets everything solid. `CAROM_NO_BODY` stands for the world's
/// own level, and ties go to the lower id and then the lower surface.
#ifndef CAROM3_WORLD_QUERIES_H
#define CAROM3_WORLD_QUERIES_H

#include "body.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The answer to a cast. After a miss `fraction` is 1, `safe_position` is where the move ends,
/// `surface` is `CAROM_NO_INDEX`, and the rest is zero.
typedef struct {
    bool found;
    bool started_inside;    ///< The caster began at some depth in what it hit; `normal` leads out.
    float fraction;         ///< Of the move, from 0 to 1.
    carom3_vec point;       ///< On what was hit; the middle of a flat contact.
    carom3_vec normal;      ///< Of unit length, towards the caster.
    carom3_vec face_normal; ///< A surface's own, on the caster's side; otherwise `normal`.
    carom3_vec safe_position; ///< Where the caster can stand, strictly on its starting side.
    carom_body body;
    uint64_t user_data;
    uint32_t surface; ///< If the body is a level; otherwise `CAROM_NO_INDEX`.
    uint32_t tag;     ///< That surface's.
} carom3_world_hit;

/// How far a shape is from one body or surface.
typedef struct {
    float distance;    ///< Negative for an overlap.
    carom3_vec point;  ///< On the body or surface; the middle of a flat contact.
    carom3_vec normal; ///< Of unit length, towards the shape.
    carom_body body;
    uint64_t user_data;
    uint32_t surface; ///< If the body is a level; otherwise `CAROM_NO_INDEX`.
    uint32_t tag;     ///< That surface's.
} carom3_world_contact;

/// Finds the first thing that a ray touches after leaving its start. One that starts inside a body
/// is `started_inside` it.
CAROM_API carom_status carom3_world_cast_ray(const carom3_world *world, carom3_vec start,
                                             carom3_vec move, const carom_query_def *query,
                                             carom3_world_hit *hit);

/// Finds where a shape first touches something while moving by `move`, with all else still. One
/// that already touches is stopped only if it moves inwards. One that starts at some depth is
/// `started_inside` the deepest thing, at fraction 0, unless that is a one-way surface.
CAROM_API carom_status carom3_world_cast_shape(const carom3_world *world, const carom3_shape *shape,
                                               carom3_pose start, carom3_vec move,
                                               const carom_query_def *query, carom3_world_hit *hit);

/// Lists, by rising id, the bodies that a shape overlaps or touches. A level counts if the shape
/// touches one of its surfaces, or lies in its solid matter.
CAROM_API carom_status carom3_world_query_shape(const carom3_world *world,
                                                const carom3_shape *shape, carom3_pose pose,
                                                const carom_query_def *query, carom_body *ids,
                                                size_t capacity, size_t *count);

/// The same for a point.
CAROM_API carom_status carom3_world_query_point(const carom3_world *world, carom3_vec point,
                                                const carom_query_def *query, carom_body *ids,
                                                size_t capacity, size_t *count);

/// Lists, by rising id, the bodies other than levels that are not outside a region. For a ball that
/// is exact. Any other shape is outside if it is wholly in front of one plane, or if its box is
/// outside.
CAROM_API carom_status carom3_world_query_region(const carom3_world *world,
                                                 const carom3_region *region,
                                                 const carom_query_def *query, carom_body *ids,
                                                 size_t capacity, size_t *count);

/// Finds the body or surface that is nearest to a point and within `range`, which may be infinite.
/// A one-way surface counts only from its front. `nearest` is written only if one is `found`.
CAROM_API carom_status carom3_world_find_nearest(const carom3_world *world, carom3_vec point,
                                                 float range, const carom_query_def *query,
                                                 carom3_world_contact *nearest, bool *found);

/// Lists a shape's contacts, deepest first, and at most `CAROM_MAX_CONTACTS` of them. Surfaces and
/// bodies whose faces are in one plane share a contact, and a seam between them gives none.
CAROM_API carom_status carom3_world_collide_shape(const carom3_world *world,
                                                  const carom3_shape *shape, carom3_pose pose,
                                                  const carom_query_def *query,
                                                  carom3_world_contact *contacts, size_t capacity,
                                                  size_t *count);

#ifdef __cplusplus
}
#endif
#endif
