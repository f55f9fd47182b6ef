/// Regions from a polygon or a camera, in 3D.
#ifndef CAROM3_REGION_SHAPES_H
#define CAROM3_REGION_SHAPES_H

#include "region.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes a region of the space that a convex polygon sweeps while it moves by `extrusion`, which
/// may slant. The polygon has at most 62 corners, in either winding; if it is not flat, the two
/// ends are moved out to hold every corner. A corner that repeats, or lies within a rounding of a
/// side, is passed over. A concave or self-crossing polygon is `CAROM_ERROR_NOT_CONVEX`, and one
/// that sweeps no volume `CAROM_ERROR_DEGENERATE`.
CAROM_API carom_status carom3_region_create_polygon(const carom_region_def *def,
                                                    const carom3_vec *corners, size_t count,
                                                    carom3_vec extrusion, carom3_region **out);

/// What a perspective camera sees.
typedef struct {
    carom3_vec eye;
    carom3_vec forward, up;            ///< Of any length and at any angle, but not in line.
    float tangent_across, tangent_up;  ///< Of half of each angle of view; above 0.
    float near_distance, far_distance; ///< Along `forward`, from 0 up. The far may be infinite.
} carom3_view;

/// Makes a region of what a view sees.
CAROM_API carom_status carom3_region_create_view(const carom_region_def *def,
                                                 const carom3_view *view, carom3_region **out);

/// Makes a region of what a 4 by 4 matrix maps into the clip volume. The matrix is stored by
/// columns and multiplies the column (x, y, z, 1), or is stored by rows and multiplies a row: its
/// translation is at indices 12 to 14. It may be orthographic, off-centre, reversed in depth or
/// without a far plane.
CAROM_API carom_status carom3_region_create_frustum(const carom_region_def *def,
                                                    const float view_projection[16],
                                                    carom_depth_range depths, carom3_region **out);

#ifdef __cplusplus
}
#endif
#endif
