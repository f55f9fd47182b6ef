// Regions from a polygon or a view, in 2D.
#include "region/planes.h"

carom_status carom2_region_create_polygon(const carom_region_def *def, const vec *corners,
                                          size_t count, region **out)
{
    TRY(check_corners(corners, count, CAROM_MAX_REGION_PLANES));
    plane_list list = {0};
    TRY(add_polygon_sides(&list, corners, count, (dvec){0}));
    return region_from_planes(def, &list, out);
}

carom_status carom2_region_create_view(const carom_region_def *def, const carom2_view *view,
                                       region **out)
{
    if (view == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(view->eye));
    camera c = {.eye = widen(view->eye),
                .tangents = {view->tangent},
                .near_distance = view->near_distance,
                .far_distance = view->far_distance};
    TRY(find_direction(view->forward, &c.forward));
    c.sideways[0] = dvec_normal_to(&c.forward);
    return region_from_camera(def, &c, out);
}

carom_status carom2_region_create_frustum(const carom_region_def *def,
                                          const float view_projection[9], region **out)
{
    return region_from_matrix(def, view_projection, (dvec){-1, -1}, out);
}
