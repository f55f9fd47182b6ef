// The public triangle: its normals, and the path of a point through its plane.
#include "level/hit.h"
#include "level/level.h"

static carom_status check_corners(const surface *f)
{
    FOR_EACH_CORNER (k)
        TRY(check_vec(f->corners[k]));
    return CAROM_OK;
}

carom_status carom3_triangle_make(vec a, vec b, vec c, carom3_triangle *triangle)
{
    if (triangle == NULL)
        return CAROM_ERROR_NULL;
    surface f = {.corners = {a, b, c}};
    TRY(check_corners(&f));
    dvec front = surface_front(&f), total = dvec_add(dvec_add(widen(a), widen(b)), widen(c));
    triangle->centre = narrow(dvec_scale(total, 1.0 / 3));
    triangle->normal = without_negative_zeros(front);
    FOR_EACH_CORNER (k) {
        triangle->corners[k] = f.corners[k];
        triangle->boundary_normals[k] =
            without_negative_zeros(unit_or(dvec_cross(surface_edge(&f, k), front), (dvec){0}));
    }
    return CAROM_OK;
}

/// Stands far enough off the plane that no rounding of the place, or of a remainder, reaches it.
static vec stand_off(const surface *f, dvec point, dvec normal, dvec rest, double side)
{
    double gap = 2 * FLT_EPSILON * (dvec_taxicab(point) + dvec_taxicab(rest)) + FLT_MIN;
    // The doubling is for a point that is itself in doubt, near the origin on a huge triangle.
    while (surface_side(f, narrow(dvec_add_scaled(point, normal, gap))) * side <= 0)
        gap *= 2;
    return narrow(dvec_add_scaled(point, normal, 2 * gap));
}

carom_status carom3_triangle_cross(const carom3_triangle *triangle, vec start, vec move,
                                   carom3_crossing *crossing)
{
    if (triangle == NULL || crossing == NULL)
        return CAROM_ERROR_NULL;
    surface f = {.corners = {triangle->corners[0], triangle->corners[1], triangle->corners[2]}};
    TRY(check_corners(&f));
    TRY(check_vec(start));
    TRY(check_vec(move));
    exact_ray ray = {.start = start, .move = move};
    double before = surface_side(&f, start), after = surface_side_of_end(&f, &ray);
    *crossing = (carom3_crossing){.fraction = 1, .safe_position = vec_add(start, move)};
    if (before == 0 || sign_of(before) == sign_of(after))
        return CAROM_OK;

    // Within a boundary, a line winds round the edge in the sense in which it climbs.
    FOR_EACH_CORNER (k)
        crossing->beyond |= (uint32_t)(surface_winding(&f, k, &ray) == sign_of(before)) << k;
    double fraction = before / (before - after);
    dvec point = dvec_add_scaled(widen(start), widen(move), fraction);
    dvec normal = face_towards(surface_front(&f), before),
         rest = dvec_scale(widen(move), 1 - fraction);
    double sinking = dvec_dot(rest, normal);
    crossing->crosses_plane = true;
    crossing->hits = crossing->beyond == 0;
    crossing->fraction = (float)fraction;
    crossing->point = narrow(point);
    crossing->normal = without_negative_zeros(normal);
    crossing->safe_position = stand_off(&f, point, normal, rest, sign_of(before));
    crossing->bounced = without_negative_zeros(dvec_add_scaled(rest, normal, -2 * sinking));
    crossing->slid = without_negative_zeros(dvec_add_scaled(rest, normal, -sinking));
    return CAROM_OK;
}
