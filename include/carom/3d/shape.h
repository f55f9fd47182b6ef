// Written by scripts/mirror-headers from 2d/shape.h.
/// Convex shapes, and tests between two of them that need no world and allocate nothing.
///
/// The tests agree with each other. Shapes that touch overlap, have a distance of 0 and have a
/// contact, but stop each other only when moving together. Every normal is of unit length and
/// leads from the first shape towards the second.
#ifndef CAROM3_SHAPE_H
#define CAROM3_SHAPE_H

#include "../shape_def.h"
#include "geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The convex hull of some points. It never changes, so shapes and threads may share one.
typedef struct carom3_hull carom3_hull;

/// A point, segment, box or hull, and everything within `radius` of it. Any extent may be zero.
typedef struct {
    carom_shape_kind kind;
    float radius;
    /// A box's half extents, none negative; or the way from a capsule's centre to an end of its
    /// axis.
    carom3_vec half;
    const carom3_hull *hull; ///< Must outlive the shape, and any body made from it.
} carom3_shape;

static inline carom3_shape carom3_capsule(carom3_vec half, float radius)
{
    carom3_shape shape = {CAROM_SHAPE_CAPSULE, radius, half, NULL};
    return shape;
}

static inline carom3_shape carom3_ball(float radius)
{
    carom3_shape shape = {CAROM_SHAPE_BALL, radius, CAROM3_ZERO, NULL};
    return shape;
}

static inline carom3_shape carom3_box(carom3_vec half)
{
    carom3_shape shape = {CAROM_SHAPE_BOX, 0, half, NULL};
    return shape;
}

static inline carom3_shape carom3_hull_shape(const carom3_hull *hull)
{
    carom3_shape shape = carom3_ball(0);
    shape.kind = CAROM_SHAPE_HULL;
    shape.hull = hull;
    return shape;
}

/// Builds the exact hull of at least one point. Points may repeat, or lie in a line or a plane:
/// the hull is then the point, segment or flat polygon that they make. It keeps their origin.
/// Fails with `CAROM_ERROR_TOO_MANY` past `CAROM_MAX_HULL_POINTS` or `CAROM_MAX_HULL_VERTICES`.
CAROM_API carom_status carom3_hull_create(const carom_hull_def *def, const carom3_vec *points,
                                          size_t count, carom3_hull **out);

/// Does nothing with null.
CAROM_API void carom3_hull_destroy(carom3_hull *hull);

/// The statistics belong to `hull`. Null for a null `hull`.
CAROM_API const carom_hull_stats *carom3_hull_get_stats(const carom3_hull *hull);

/// Lists the corners, each of which is one of the points given. In 2D they run anticlockwise.
CAROM_API carom_status carom3_hull_get_vertices(const carom3_hull *hull, carom3_vec *vertices,
                                                size_t capacity, size_t *count);

/// Gives the two vertices that an edge joins.
CAROM_API carom_status carom3_hull_get_edge(const carom3_hull *hull, uint32_t edge,
                                            uint32_t ends[2]);

/// Lists a face's vertices, anticlockwise from outside, and gives its outward normal unless
/// `normal` is null.
CAROM_API carom_status carom3_hull_get_face(const carom3_hull *hull, uint32_t face,
                                            carom3_vec *normal, uint32_t *vertices, size_t capacity,
                                            size_t *count);

typedef struct {
    float distance; ///< Minus the depth if the shapes overlap.
    carom3_vec normal;
    /// The closest points, or the deepest, on the shapes' surfaces. The second is `distance` along
    /// `normal` from the first.
    carom3_vec on_first, on_second;
} carom3_gap;

/// Two in 2D, and four in 3D.
#define CAROM3_MAX_CONTACT_POINTS (2 * (sizeof(carom3_vec) / sizeof(float) - 1))

/// How two shapes overlap. All zeros if they do not.
typedef struct {
    uint32_t count; ///< Of points. They span the contact, and the first is the deepest.
    float depth;    ///< The least move that parts the shapes: the second's, along `normal`.
    carom3_vec normal;
    carom3_vec points[CAROM3_MAX_CONTACT_POINTS]; ///< On the first shape's surface.
    float depths[CAROM3_MAX_CONTACT_POINTS];      ///< At each point, along `normal`.
} carom3_manifold;

/// Where two moving things meet. After a miss `fraction` is 1 and the rest is zero.
typedef struct {
    bool found;
    bool started_inside; ///< They began at some depth: `fraction` is 0, and `normal` parts them.
    float fraction;      ///< Of the moves, from 0 to 1.
    carom3_vec point;    ///< On the first shape at that time; the middle of a flat contact.
    carom3_vec normal;
} carom3_meeting;

/// The least box of floats, to within a rounding, that holds the shape.
CAROM_API carom_status carom3_shape_get_bounds(const carom3_shape *shape, carom3_pose pose,
                                               carom3_bounds *bounds);

/// Says whether a point is in the shape or on its surface.
CAROM_API carom_status carom3_shape_contains(const carom3_shape *shape, carom3_pose pose,
                                             carom3_vec point, bool *inside);

/// Finds where a ray first enters the shape, or crosses it if it is flat. The ray is a moving
/// point to `carom3_shapes_meet`, so one that only grazes the shape misses.
CAROM_API carom_status carom3_shape_cast_ray(const carom3_shape *shape, carom3_pose pose,
                                             carom3_vec start, carom3_vec move,
                                             carom3_meeting *meeting);

/// Says whether two shapes overlap or touch.
CAROM_API carom_status carom3_shapes_overlap(const carom3_shape *first, carom3_pose first_pose,
                                             const carom3_shape *second, carom3_pose second_pose,
                                             bool *overlap);

/// Finds the distance and the closest points. Of several pairs as close, it gives any.
CAROM_API carom_status carom3_shapes_distance(const carom3_shape *first, carom3_pose first_pose,
                                              const carom3_shape *second, carom3_pose second_pose,
                                              carom3_gap *gap);

/// Finds the normal, the depth and the points of contact.
CAROM_API carom_status carom3_shapes_collide(const carom3_shape *first, carom3_pose first_pose,
                                             const carom3_shape *second, carom3_pose second_pose,
                                             carom3_manifold *manifold);

/// Finds the time of impact of two shapes that move without turning. Shapes that only graze, or
/// slide along each other, do not meet.
CAROM_API carom_status carom3_shapes_meet(const carom3_shape *first, carom3_pose first_pose,
                                          carom3_vec first_move, const carom3_shape *second,
                                          carom3_pose second_pose, carom3_vec second_move,
                                          carom3_meeting *meeting);

#ifdef __cplusplus
}
#endif
#endif
