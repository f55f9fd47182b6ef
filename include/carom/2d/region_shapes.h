/// Regions from a polygon or a view, in 2D.
#ifndef CAROM2_REGION_SHAPES_H
#define CAROM2_REGION_SHAPES_H

#include "region.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes a region of a convex polygon of at most 64 corners, in either winding. A corner that
/// repeats, or lies within a rounding of a side, is passed over. A concave or self-crossing polygon
/// is `CAROM_ERROR_NOT_CONVEX`, and one with no area `CAROM_ERROR_DEGENERATE`.
CAROM_API carom_status carom2_region_create_polygon(const carom_region_def *def,
                                                    const carom2_vec *corners, size_t count,
                                                    carom2_region **out);

/// A cone of sight, cut off square at both ends.
typedef struct {
    carom2_vec eye;
    carom2_vec forward;                ///< Of any length but zero.
    float tangent;                     ///< Of half the angle of view; above 0.
    float near_distance, far_distance; ///< Along `forward`, from 0 up. The far may be infinite.
} carom2_view;

/// Makes a region of what a view sees.
CAROM_API carom_status carom2_region_create_view(const carom_region_def *def,
                                                 const carom2_view *view, carom2_region **out);

/// Makes a region of what a 3 by 3 matrix maps into the square from -1 to 1. The matrix is stored
/// by columns and multiplies the column (x, y, 1), so its translation is at indices 6 and 7.
CAROM_API carom_status carom2_region_create_frustum(const carom_region_def *def,
                                                    const float view_projection[9],
                                                    carom2_region **out);

#ifdef __cplusplus
}
#endif
#endif
