// Regions from a polygon or a camera, in 3D.
#include "region/planes.h"

/// Square to the polygon, and twice as long as its area.
static dvec area_normal(const vec *corners, size_t count)
{
    dvec sum = {0};
    for (size_t k = 2; k < count; k++)
        sum = dvec_add(sum, dvec_cross(dvec_between(corners[0], corners[k - 1]),
                                       dvec_between(corners[0], corners[k])));
    return sum;
}

static dvec farthest_along(const vec *corners, size_t count, dvec direction)
{
    vec farthest = corners[0];
    for (size_t k = 1; k < count; k++)
        if (dvec_dot(dvec_between(farthest, corners[k]), direction) > 0)
            farthest = corners[k];
    return widen(farthest);
}

carom_status carom3_region_create_polygon(const carom_region_def *def, const vec *corners,
                                          size_t count, vec extrusion, region **out)
{
    TRY(check_corners(corners, count, CAROM_MAX_REGION_PLANES - 2));
    TRY(check_vec(extrusion));
    plane_list list = {0};
    TRY(add_polygon_sides(&list, corners, count, widen(extrusion)));

    dvec normal = area_normal(corners, count);
    double volume = dvec_dot(normal, widen(extrusion));
    if (volume == 0)
        return CAROM_ERROR_DEGENERATE;
    dvec top = dvec_scale(normal, volume > 0 ? 1 : -1), base = dvec_scale(top, -1);
    add_plane_through(&list, base, farthest_along(corners, count, base));
    add_plane_through(&list, top, dvec_add(farthest_along(corners, count, top), widen(extrusion)));
    return region_from_planes(def, &list, out);
}

carom_status carom3_region_create_view(const carom_region_def *def, const carom3_view *view,
                                       region **out)
{
    if (view == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(view->eye));
    camera c = {.eye = widen(view->eye),
                .tangents = {view->tangent_across, view->tangent_up},
                .near_distance = view->near_distance,
                .far_distance = view->far_distance};
    dvec up;
    TRY(find_direction(view->forward, &c.forward));
    TRY(find_direction(view->up, &up));
    dvec across = dvec_cross(c.forward, up);
    if (dvec_length(across) <= (double)FLT_EPSILON)
        return CAROM_ERROR_DEGENERATE;
    c.sideways[0] = dvec_scale(across, 1 / dvec_length(across));
    c.sideways[1] = dvec_cross(c.sideways[0], c.forward);
    return region_from_camera(def, &c, out);
}

carom_status carom3_region_create_frustum(const carom_region_def *def,
                                          const float view_projection[16], carom_depth_range depths,
                                          region **out)
{
    if ((unsigned)depths > CAROM_DEPTH_MINUS_ONE_TO_ONE)
        return CAROM_ERROR_BAD_DEF;
    dvec lows = {-1, -1, depths == CAROM_DEPTH_ZERO_TO_ONE ? 0 : -1};
    return region_from_matrix(def, view_projection, lows, out);
}
