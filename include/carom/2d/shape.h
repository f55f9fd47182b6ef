/// Convex shapes, and tests between two of them that need no world and allocate nothing.
///
/// The tests agree with each other. Shapes that touch overlap, have a distance of 0 and have a
/// contact, but stop each other only when moving together. Every normal is of unit length and
/// leads from the first shape towards the second.
#ifndef CAROM2_SHAPE_H
#define CAROM2_SHAPE_H

#include "../shape_def.h"
#include "geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The convex hull of some points. It never changes, so shapes and threads may share one.
typedef struct carom2_hull carom2_hull;

/// A point, segment, box or hull, and everything within `radius` of it. Any extent may be zero.
typedef struct {
    carom_shape_kind kind;
    float radius;
    /// A box's half extents, none negative; or the way from a capsule's centre to an end of its
    /// axis.
    carom2_vec half;
    const carom2_hull *hull; ///< Must outlive the shape, and any body made from it.
} carom2_shape;

static inline carom2_shape carom2_capsule(carom2_vec half, float radius)
{
    carom2_shape shape = {CAROM_SHAPE_CAPSULE, radius, half, NULL};
    return shape;
}

static inline carom2_shape carom2_ball(float radius)
{
    carom2_shape shape = {CAROM_SHAPE_BALL, radius, CAROM2_ZERO, NULL};
    return shape;
}

static inline carom2_shape carom2_box(carom2_vec half)
{
    carom2_shape shape = {CAROM_SHAPE_BOX, 0, half, NULL};
    return shape;
}

static inline carom2_shape carom2_hull_shape(const carom2_hull *hull)
{
    carom2_shape shape = carom2_ball(0);
    shape.kind = CAROM_SHAPE_HULL;
    shape.hull = hull;
    return shape;
}

/// Builds the exact hull of at least one point. Points may repeat, or lie in a line or a plane:
/// the hull is then the point, segment or flat polygon that they make. It keeps their origin.
/// Fails with `CAROM_ERROR_TOO_MANY` past `CAROM_MAX_HULL_POINTS` or `CAROM_MAX_HULL_VERTICES`.
CAROM_API carom_status carom2_hull_create(const carom_hull_def *def, const carom2_vec *points,
                                          size_t count, carom2_hull **out);

/// Does nothing with null.
CAROM_API void carom2_hull_destroy(carom2_hull *hull);

/// The statistics belong to `hull`. Null for a null `hull`.
CAROM_API const carom_hull_stats *carom2_hull_get_stats(const carom2_hull *hull);

/// Lists the corners, each of which is one of the points given. In 2D they run anticlockwise.
CAROM_API carom_status carom2_hull_get_vertices(const carom2_hull *hull, carom2_vec *vertices,
                                                size_t capacity, size_t *count);

/// Gives the two vertices that an edge joins.
CAROM_API carom_status carom2_hull_get_edge(const carom2_hull *hull, uint32_t edge,
                                            uint32_t ends[2]);

/// Lists a face's vertices, anticlockwise from outside, and gives its outward normal unless
/// `normal` is null.
CAROM_API carom_status carom2_hull_get_face(const carom2_hull *hull, uint32_t face,
                                            carom2_vec *normal, uint32_t *vertices, size_t capacity,
                                            size_t *count);

typedef struct {
    float distance; ///< Minus the depth if the shapes overlap.
    carom2_vec normal;
    /// The closest points, or the deepest, on the shapes' surfaces. The second is `distance` along
    /// `normal` from the first.
    carom2_vec on_first, on_second;
} carom2_gap;

/// Two in 2D, and four in 3D.
#define CAROM2_MAX_CONTACT_POINTS (2 * (sizeof(carom2_vec) / sizeof(float) - 1))

/// How two shapes overlap. All zeros if they do not.
typedef struct {
    uint32_t count; ///< Of points. They span the contact, and the first is the deepest.
    float depth;    ///< The least move that parts the shapes: the second's, along `normal`.
    carom2_vec normal;
    carom2_vec points[CAROM2_MAX_CONTACT_POINTS]; ///< On the first shape's surface.
    float depths[CAROM2_MAX_CONTACT_POINTS];      ///< At each point, along `normal`.
} carom2_manifold;

/// Where two moving things meet. After a miss `fraction` is 1 and the rest is zero.
typedef struct {
    bool found;
    bool started_inside; ///< They began at some depth: `fraction` is 0, and `normal` parts them.
    float fraction;      ///< Of the moves, from 0 to 1.
    carom2_vec point;    ///< On the first shape at that time; the middle of a flat contact.
    carom2_vec normal;
} carom2_meeting;

/// The least box of floats, to within a rounding, that holds the shape.
CAROM_API carom_status carom2_shape_get_bounds(const carom2_shape *shape, carom2_pose pose,
                                               carom2_bounds *bounds);

/// Says whether a point is in the shape or on its surface.
CAROM_API carom_status carom2_shape_contains(const carom2_shape *shape, carom2_pose pose,
                                             carom2_vec point, bool *inside);

/// Finds where a ray first enters the shape, or crosses it if it is flat. The ray is a moving
/// point to `carom2_shapes_meet`, so one that only grazes the shape misses.
CAROM_API carom_status carom2_shape_cast_ray(const carom2_shape *shape, carom2_pose pose,
                                             carom2_vec start, carom2_vec move,
                                             carom2_meeting *meeting);

/// Says whether two shapes overlap or touch.
CAROM_API carom_status carom2_shapes_overlap(const carom2_shape *first, carom2_pose first_pose,
                                             const carom2_shape *second, carom2_pose second_pose,
                                             bool *overlap);

/// Finds the distance and the closest points. Of several pairs as close, it gives any.
CAROM_API carom_status carom2_shapes_distance(const carom2_shape *first, carom2_pose first_pose,
                                              const carom2_shape *second, carom2_pose second_pose,
                                              carom2_gap *gap);

/// Finds the normal, the depth and the points of contact.
CAROM_API carom_status carom2_shapes_collide(const carom2_shape *first, carom2_pose first_pose,
                                             const carom2_shape *second, carom2_pose second_pose,
                                             carom2_manifold *manifold);

/// Finds the time of impact of two shapes that move without turning. Shapes that only graze, or
/// slide along each other, do not meet.
CAROM_API carom_status carom2_shapes_meet(const carom2_shape *first, carom2_pose first_pose,
                                          carom2_vec first_move, const carom2_shape *second,
                                          carom2_pose second_pose, carom2_vec second_move,
                                          carom2_meeting *meeting);

#ifdef __cplusplus
}
#endif
#endif
