// Points, balls and boxes against a region. Most are settled plane by plane. Those near an edge or
// a corner need the region's nearest point, found as in Seidel, "Small-Dimensional Linear
// Programming and Convex Hulls Made Easy" (1991).
#include "base/exact.h"
#include "region/region.h"

double plane_height(plane p, vec point)
{
    double terms[DIM + 1], height = terms[DIM] = -(double)p.offset, size = fabs(height);
    FOR_EACH_AXIS (k) {
        terms[k] = (double)AXES(p.normal)[k] * (double)AXES(point)[k];
        height += terms[k];
        size += fabs(terms[k]);
    }
    return fabs(height) > reliable_part * size ? height : exact_sum(terms, DIM + 1);
}

/// A search for the point nearest to an origin, among those behind some planes.
typedef struct {
    size_t count;
    dvec normals[CAROM_MAX_REGION_PLANES + 2 * DIM];
    double offsets[CAROM_MAX_REGION_PLANES + 2 * DIM]; ///< From the origin.
    dvec barred[DIM]; ///< Directions in which the point may no longer move; square to each other.
} nearest_search;

// Planes that share an edge or a corner must not shut each other out by a rounding. More slack
// would call more near misses crossing.
static const double slack = 0x1p-40;

static void add_region(nearest_search *s, const region *r, vec origin)
{
    for (size_t k = 0; k < r->plane_count; k++, s->count++) {
        plane p = r->planes[k];
        s->normals[s->count] = widen(p.normal);
        s->offsets[s->count] = (double)p.offset - dvec_dot(widen(p.normal), widen(origin));
    }
}

/// Finds the point nearest to `start` behind the first `count` planes, moving in none of the first
/// `depth` barred directions. If a plane shuts the best point so far out, the next best lies on it.
// NOLINTNEXTLINE(misc-no-recursion): it goes only DIM deep.
static bool find_nearest(nearest_search *s, size_t count, int depth, dvec start, double scale,
                         dvec *nearest)
{
    *nearest = start;
    for (size_t k = 0; k < count; k++) {
        double excess = dvec_dot(s->normals[k], *nearest) - s->offsets[k];
        if (excess <= 0 || excess <= slack * (scale + dvec_length(*nearest)))
            continue;
        dvec way = s->normals[k];
        for (int i = 0; i < depth; i++)
            way = dvec_add_scaled(way, s->barred[i], -dvec_dot(way, s->barred[i]));
        double length = dvec_length(way);
        if (depth == DIM || length <= reliable_part)
            return false;
        s->barred[depth] = dvec_scale(way, 1 / length);
        double distance = (s->offsets[k] - dvec_dot(s->normals[k], start)) / length;
        dvec on_plane = dvec_add_scaled(start, s->barred[depth], distance);
        if (!find_nearest(s, k, depth + 1, on_plane, scale, nearest))
            return false;
    }
    return true;
}

/// Infinity if the planes leave no point in.
static double distance_from(nearest_search *s, vec origin)
{
    dvec nearest;
    bool found = find_nearest(s, s->count, 0, (dvec){0}, vec_magnitude(origin), &nearest);
    return found ? dvec_length(nearest) : (double)INFINITY;
}

static double distance_to_region(const region *r, vec point)
{
    nearest_search s;
    s.count = 0;
    add_region(&s, r, point);
    return distance_from(&s, point);
}

static bool box_meets_region(const region *r, bounds box)
{
    vec origin = vec_scale(vec_add(box.min, box.max), 0.5f);
    dvec below = dvec_between(box.min, origin), above = dvec_between(origin, box.max);
    nearest_search s;
    s.count = 0;
    add_region(&s, r, origin);
    for (int k = 0; k < 2 * DIM; k++, s.count++) {
        s.normals[s.count] = (dvec){0};
        DAXES(s.normals[s.count])[k % DIM] = k < DIM ? -1 : 1;
        s.offsets[s.count] = k < DIM ? DAXES(below)[k] : DAXES(above)[k - DIM];
    }
    return isfinite(distance_from(&s, origin));
}

bool region_is_empty(const region *r) { return !isfinite(distance_to_region(r, vec_splat(0))); }

bool region_holds_point(const region *r, vec point)
{
    for (size_t k = 0; k < r->plane_count; k++)
        if (plane_height(r->planes[k], point) > 0)
            return false;
    return true;
}

carom_placement region_place_ball(const region *r, vec centre, float radius)
{
    size_t crossed = 0;
    for (size_t k = 0; k < r->plane_count; k++) {
        double height = plane_height(r->planes[k], centre);
        if (height > (double)radius)
            return CAROM_OUTSIDE;
        crossed += height > -(double)radius;
    }
    if (crossed == 0)
        return CAROM_INSIDE;
    bool meets = crossed == 1 || distance_to_region(r, centre) <= (double)radius * (1 + slack);
    return meets ? CAROM_CROSSING : CAROM_OUTSIDE;
}

static vec farthest_corner(bounds box, vec direction)
{
    FOR_EACH_AXIS (k)
        if (AXES(direction)[k] < 0)
            AXES(box.max)[k] = AXES(box.min)[k];
    return box.max;
}

carom_placement region_place_box(const region *r, bounds box)
{
    size_t crossed = 0;
    for (size_t k = 0; k < r->plane_count; k++) {
        plane p = r->planes[k];
        if (plane_height(p, farthest_corner(box, p.normal)) <= 0)
            continue;
        if (plane_height(p, farthest_corner(box, vec_scale(p.normal, -1))) > 0)
            return CAROM_OUTSIDE;
        crossed++;
    }
    if (crossed == 0)
        return CAROM_INSIDE;
    return crossed == 1 || box_meets_region(r, box) ? CAROM_CROSSING : CAROM_OUTSIDE;
}

carom_status NAME(region_classify_point)(const region *r, vec point, carom_placement *placement)
{
    if (r == NULL || placement == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(point));
    *placement = region_holds_point(r, point) ? CAROM_INSIDE : CAROM_OUTSIDE;
    return CAROM_OK;
}

carom_status NAME(region_classify_ball)(const region *r, vec centre, float radius,
                                        carom_placement *placement)
{
    if (r == NULL || placement == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(centre));
    TRY(check_radius(radius));
    *placement = region_place_ball(r, centre, radius);
    return CAROM_OK;
}

carom_status NAME(region_classify_box)(const region *r, bounds box, carom_placement *placement)
{
    if (r == NULL || placement == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(box.min));
    TRY(check_vec(box.max));
    TRY(check_bounds(box));
    *placement = region_place_box(r, box);
    return CAROM_OK;
}
