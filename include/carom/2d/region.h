/// A region: the convex set of the points that lie behind or on each of some planes (lines in 2D).
/// It need not be bounded, is never empty, and never changes. `region_shapes.h` makes more kinds.
#ifndef CAROM2_REGION_H
#define CAROM2_REGION_H

#include "../region_def.h"
#include "geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct carom2_region carom2_region;

/// The normal points outwards: a point is behind the plane if its dot product with the normal is
/// less than `offset`.
typedef struct {
    carom2_vec normal;
    float offset;
} carom2_plane;

/// Makes a region of at most `CAROM_MAX_REGION_PLANES` planes, or of all space if there are none.
/// A normal may have any length but zero. Planes may repeat, but must leave some point in.
CAROM_API carom_status carom2_region_create(const carom_region_def *def, const carom2_plane *planes,
                                            size_t count, carom2_region **out);

/// A side that is infinite gives no plane.
CAROM_API carom_status carom2_region_create_box(const carom_region_def *def, carom2_bounds box,
                                                carom2_region **out);

/// A box of these half extents, turned about its centre, which is at the pose's position.
CAROM_API carom_status carom2_region_create_turned_box(const carom_region_def *def, carom2_vec half,
                                                       carom2_pose pose, carom2_region **out);

/// Does nothing with null.
CAROM_API void carom2_region_destroy(carom2_region *region);

/// Lists the planes, in the order given, with normals of unit length. These define the region:
/// every answer is about them, and not about the numbers from which they were rounded.
CAROM_API carom_status carom2_region_get_planes(const carom2_region *region, carom2_plane *planes,
                                                size_t capacity, size_t *count);

/// The least box that holds the region, rounded outwards. Its sides may be infinite.
CAROM_API carom_status carom2_region_get_bounds(const carom2_region *region, carom2_bounds *bounds);

/// A point is inside or outside, never crossing. The decision is exact.
CAROM_API carom_status carom2_region_classify_point(const carom2_region *region, carom2_vec point,
                                                    carom_placement *placement);

/// A ball (a circle in 2D) is tested against the region's true edges and corners, and not only
/// plane by plane. The answer is right for a radius within a rounding of the one given.
CAROM_API carom_status carom2_region_classify_ball(const carom2_region *region, carom2_vec centre,
                                                   float radius, carom_placement *placement);

/// `CAROM_INSIDE` is exact, and so is `CAROM_OUTSIDE` for a box wholly in front of one plane. Any
/// other box that misses is outside too, unless by less than 1e-9 of its coordinates.
CAROM_API carom_status carom2_region_classify_box(const carom2_region *region, carom2_bounds box,
                                                  carom_placement *placement);

/// Lists, in rising order, the indices of the points that are not outside: exactly those that
/// `carom2_region_classify_point` would pick. There must be fewer than 2^32 points. A bad one is an
/// error that leaves `*kept_count` alone, though `kept` may have been written to.
CAROM_API carom_status carom2_region_cull_points(const carom2_region *region,
                                                 const carom2_vec *points, size_t count,
                                                 uint32_t *kept, size_t capacity,
                                                 size_t *kept_count);

/// The same for balls. `radii` has one for each.
CAROM_API carom_status carom2_region_cull_balls(const carom2_region *region,
                                                const carom2_vec *centres, const float *radii,
                                                size_t count, uint32_t *kept, size_t capacity,
                                                size_t *kept_count);

/// The same for boxes.
CAROM_API carom_status carom2_region_cull_boxes(const carom2_region *region,
                                                const carom2_bounds *boxes, size_t count,
                                                uint32_t *kept, size_t capacity,
                                                size_t *kept_count);

/// The part of a segment that is in a region. All zeros if there is none.
typedef struct {
    bool found;
    float enter, leave;  ///< Fractions of the way along, from 0 to 1. They may be equal.
    carom2_vec from, to; ///< The points there. An end that is inside keeps its bits.
} carom2_clipped_segment;

CAROM_API carom_status carom2_region_clip_segment(const carom2_region *region, carom2_vec from,
                                                  carom2_vec to, carom2_clipped_segment *part);

/// Lists the corners of the part of a polygon that is in the region, with the same winding. A
/// convex polygon gains at most one corner for each plane. The parts of a concave one stay joined
/// by edges along the boundary. `clipped` and `corners` may not overlap.
CAROM_API carom_status carom2_region_clip_polygon(const carom2_region *region,
                                                  const carom2_vec *corners, size_t count,
                                                  carom2_vec *clipped, size_t capacity,
                                                  size_t *clipped_count);

#ifdef __cplusplus
}
#endif
#endif
