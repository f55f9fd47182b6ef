// The planes of boxes, polygons and cameras.
#include "region/planes.h"
#include "shape/convex.h"

static dvec along_axis(int axis, double length)
{
    dvec v = {0};
    DAXES(v)[axis] = length;
    return v;
}

carom_status NAME(region_create_box)(const carom_region_def *def, bounds box, region **out)
{
    TRY(check_bounds(box));
    plane_list list = {0};
    FOR_EACH_AXIS (k) {
        TRY(add_plane(&list, along_axis(k, -1), -AXES(box.min)[k]));
        TRY(add_plane(&list, along_axis(k, 1), AXES(box.max)[k]));
    }
    return region_from_planes(def, &list, out);
}

carom_status NAME(region_create_turned_box)(const carom_region_def *def, vec half, NAME(pose) pose,
                                            region **out)
{
    TRY(check_vec(half));
    TRY(check_bounds((bounds){vec_splat(0), half}));
    TRY(check_vec(pose.position));
    TRY(check_rotation(pose.rotation));
    turn t = turn_of(pose.rotation);
    plane_list list = {0};
    for (int k = 0; k < 2 * DIM; k++) {
        dvec normal = turn_apply(&t, along_axis(k / 2, k % 2 == 0 ? -1 : 1));
        add_plane_through(&list, normal,
                          dvec_add_scaled(widen(pose.position), normal, AXES(half)[k / 2]));
    }
    return region_from_planes(def, &list, out);
}

carom_status check_corners(const vec *corners, size_t count, size_t limit)
{
    if (count > limit)
        return CAROM_ERROR_TOO_MANY;
    if (corners == NULL && count > 0)
        return CAROM_ERROR_NULL;
    for (size_t k = 0; k < count; k++)
        TRY(check_vec(corners[k]));
    return CAROM_OK;
}

static double distance_from_side(vec point, vec from, vec to)
{
    dvec side = dvec_between(from, to), way = dvec_between(from, point);
    double along = dvec_dot(way, side), whole = dvec_dot(side, side);
    double fraction = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    return dvec_length(dvec_add_scaled(way, side, -fraction));
}

/// A corner that lies on a side gives a plane that only its rounding aims, and which might cut off
/// corners far away. Returns how many are left.
static size_t drop_idle_corners(vec *corners, size_t count, double tolerance)
{
    for (size_t k = count; k-- > 0 && count > 2;) {
        vec before = corners[(k + count - 1) % count], after = corners[(k + 1) % count];
        if (distance_from_side(corners[k], before, after) <= tolerance)
            memmove(corners + k, corners + k + 1, (--count - k) * sizeof *corners);
    }
    return count;
}

carom_status add_polygon_sides(plane_list *list, const vec *given, size_t count, dvec extrusion)
{
    vec corners[CAROM_MAX_REGION_PLANES];
    double tolerance = 0;
    for (size_t k = 0; k < count; k++) {
        corners[k] = given[k];
        tolerance = max_double(tolerance, 2 * FLT_EPSILON * vec_magnitude(given[k]));
    }
    count = drop_idle_corners(corners, count, tolerance);
    if (count < 3)
        return CAROM_ERROR_DEGENERATE;

    for (size_t k = 0; k < count; k++) {
        dvec spans[2] = {dvec_between(corners[k], corners[(k + 1) % count]), extrusion};
        dvec normal = dvec_normal_to(spans);
        double behind = 0, in_front = 0, least = tolerance * dvec_length(normal);
        for (size_t i = 0; i < count; i++) {
            double height = dvec_dot(normal, dvec_between(corners[k], corners[i]));
            behind = max_double(behind, -height);
            in_front = max_double(in_front, height);
        }
        if (min_double(behind, in_front) > least)
            return CAROM_ERROR_NOT_CONVEX;
        if (max_double(behind, in_front) <= least)
            return CAROM_ERROR_DEGENERATE;
        add_plane_through(list, dvec_scale(normal, behind > in_front ? 1 : -1), widen(corners[k]));
    }
    return CAROM_OK;
}

carom_status find_direction(vec given, dvec *direction)
{
    TRY(check_vec(given));
    if (vec_magnitude(given) == 0)
        return CAROM_ERROR_DEGENERATE;
    *direction = dvec_scale(widen(given), 1 / dvec_length(widen(given)));
    return CAROM_OK;
}

static carom_status check_camera(const camera *c)
{
    for (int k = 0; k < DIM - 1; k++) {
        TRY(check_magnitude(c->tangents[k]));
        if (c->tangents[k] <= 0)
            return CAROM_ERROR_DEGENERATE;
    }
    TRY(check_magnitude(c->near_distance));
    if (c->far_distance != INFINITY)
        TRY(check_magnitude(c->far_distance));
    bool in_order = c->near_distance >= 0 && c->near_distance <= c->far_distance;
    return in_order ? CAROM_OK : CAROM_ERROR_BAD_BOUNDS;
}

carom_status region_from_camera(const carom_region_def *def, const camera *c, region **out)
{
    TRY(check_camera(c));
    plane_list list = {0};
    for (int k = 0; k < 2 * (DIM - 1); k++) {
        dvec outwards = dvec_scale(c->sideways[k / 2], k % 2 == 0 ? -1 : 1);
        add_plane_through(&list, dvec_add_scaled(outwards, c->forward, -c->tangents[k / 2]),
                          c->eye);
    }
    add_plane_through(&list, dvec_scale(c->forward, -1),
                      dvec_add_scaled(c->eye, c->forward, c->near_distance));
    if (c->far_distance != INFINITY)
        add_plane_through(&list, c->forward, dvec_add_scaled(c->eye, c->forward, c->far_distance));
    return region_from_planes(def, &list, out);
}

/// Keeps in the points whose clip coordinates give `scale * clip[axis] <= limit * w`.
static carom_status add_clip_plane(plane_list *list, const float *matrix, int axis, double scale,
                                   double limit)
{
    double row[DIM + 1];
    for (int k = 0; k <= DIM; k++, matrix += DIM + 1)
        row[k] = scale * (double)matrix[axis] - limit * (double)matrix[DIM];
    dvec normal;
    memcpy(&normal, row, sizeof normal);
    if (dvec_length(normal) == 0 && row[DIM] == 0)
        return CAROM_ERROR_DEGENERATE;
    return add_plane(list, normal, -row[DIM]);
}

carom_status region_from_matrix(const carom_region_def *def, const float *matrix, dvec lows,
                                region **out)
{
    if (matrix == NULL)
        return CAROM_ERROR_NULL;
    for (int k = 0; k < (DIM + 1) * (DIM + 1); k++)
        TRY(check_magnitude(matrix[k]));
    plane_list list = {0};
    FOR_EACH_AXIS (k) {
        TRY(add_clip_plane(&list, matrix, k, -1, -DAXES(lows)[k]));
        TRY(add_clip_plane(&list, matrix, k, 1, 1));
    }
    return region_from_planes(def, &list, out);
}
