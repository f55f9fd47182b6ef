// Gathering the planes of a region that is being made.
#pragma once

#include "region/region.h"

/// All zeros is an empty list. Its user sees that it does not overflow.
typedef struct {
    plane planes[CAROM_MAX_REGION_PLANES];
    size_t count;
} plane_list;

#define region_from_planes NAME(region_from_planes)
carom_status region_from_planes(const carom_region_def *given, const plane_list *list,
                                region **out);

#define add_plane NAME(add_plane)
/// Keeps in the points whose dot product with `normal` is at most `offset`. Adds nothing if that is
/// every point that the library accepts, as it is for a camera's far plane at infinity.
carom_status add_plane(plane_list *list, dvec normal, double offset);

#define add_plane_through NAME(add_plane_through)
/// `normal` is not zero. The plane's rounding turns it about `point`, and not about the origin.
void add_plane_through(plane_list *list, dvec normal, dvec point);

#define add_polygon_sides NAME(add_polygon_sides)
/// Adds a plane along each side of a convex polygon. In 3D they lie along `extrusion`.
carom_status add_polygon_sides(plane_list *list, const vec *given, size_t count, dvec extrusion);

#define check_corners NAME(check_corners)
carom_status check_corners(const vec *corners, size_t count, size_t limit);

/// A camera. Its axes are of unit length and square to each other.
typedef struct {
    dvec eye, forward, sideways[DIM - 1];
    float tangents[DIM - 1], near_distance, far_distance;
} camera;

#define region_from_camera NAME(region_from_camera)
carom_status region_from_camera(const carom_region_def *def, const camera *c, region **out);

#define region_from_matrix NAME(region_from_matrix)
/// `matrix` has DIM + 1 columns. Axis k of the clip volume runs from `lows[k]` to 1.
carom_status region_from_matrix(const carom_region_def *def, const float *matrix, dvec lows,
                                region **out);

#define find_direction NAME(find_direction)
/// Checks a caller's vector and scales it to unit length.
carom_status find_direction(vec given, dvec *direction);
