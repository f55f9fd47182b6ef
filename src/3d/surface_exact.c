// Exact tests of points, rays and boxes against one triangle, for what double leaves in doubt.
#include "determinants.h"
#include "surface.h"

dvec surface_exact_normal(const surface *s)
{
    dvec normal;
    FOR_EACH_AXIS (k)
        DAXES(normal)[k] = area_seen_along(s->corners[0], s->corners[1], s->corners[2], k);
    return normal;
}

double surface_side_of_end(const surface *s, const exact_ray *ray)
{
    dvec first = surface_edge(s, 0), second = surface_edge(s, 1);
    dvec way = dvec_between(s->corners[0], ray->start), move = whole_move(ray);
    double side = dvec_dot(dvec_cross(first, second), dvec_add(way, move));
    if (fabs(side) > reliable_part * dvec_taxicab(first) * dvec_taxicab(second) *
                         (dvec_taxicab(way) + dvec_taxicab(move)))
        return side;
    const vec parts[] = {ray->start, ray->move, ray->extra};
    terms t;
    t.count = 0;
    add_volume(&t, s->corners[1], s->corners[0], s->corners[2]);
    for (int part = 0; part < 3; part++)
        for (int k = 0; k < 3; k++)
            add_volume(&t, s->corners[k], s->corners[next_corner(k)], parts[part]);
    return take_sum(&t);
}

int surface_winding(const surface *s, int edge, const exact_ray *ray)
{
    vec a = s->corners[edge], b = s->corners[next_corner(edge)];
    dvec move = whole_move(ray), way = dvec_between(ray->start, a), along = dvec_between(a, b);
    double volume = dvec_dot(dvec_cross(way, along), move);
    if (fabs(volume) > 0x1p-49 * dvec_taxicab(way) * dvec_taxicab(along) * dvec_taxicab(move))
        return sign_of(volume);
    const vec parts[] = {ray->move, ray->extra};
    terms t;
    t.count = 0;
    for (int part = 0; part < 2; part++) {
        add_volume(&t, a, b, parts[part]);
        add_volume(&t, b, ray->start, parts[part]);
        add_volume(&t, ray->start, a, parts[part]);
    }
    return sign_of(take_sum(&t));
}

/// Adds one component of the cross product of the ray's move with the way from `a` to `b`.
static void add_sweep(terms *t, const exact_ray *ray, vec a, vec b, int axis)
{
    add_area(t, ray->move, b, axis);
    add_area(t, a, ray->move, axis);
    add_area(t, ray->extra, b, axis);
    add_area(t, a, ray->extra, axis);
}

static dvec cross_with_move(const exact_ray *ray, vec a, vec b)
{
    dvec product;
    terms t;
    t.count = 0;
    for (int k = 0; k < 3; k++) {
        add_sweep(&t, ray, a, b, k);
        DAXES(product)[k] = take_sum(&t);
    }
    return product;
}

static bool comes_before(vec a, vec b)
{
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

/// The fraction at which the ray's line crosses an edge. It is above 1 only past the end.
static double fraction_at_edge(const exact_ray *ray, vec a, vec b)
{
    dvec across = cross_with_move(ray, a, b);
    int axis = longest_axis(across);
    terms t;
    t.count = 0;
    add_area(&t, ray->start, a, axis);
    add_area(&t, a, b, axis);
    add_area(&t, b, ray->start, axis);
    add_sweep(&t, ray, b, a, axis);
    if (sign_of(take_sum(&t)) == sign_of(DAXES(across)[axis]))
        return 2;
    return min_double(area_seen_along(ray->start, a, b, axis) / DAXES(across)[axis], 1);
}

/// For a line that meets the triangle, if at all, in edges with which it shares a plane. Each
/// fraction comes from a corner or an edge alone, so the triangles that share one tie.
static double cast_at_outline(const surface *s, const exact_ray *ray, const int windings[3])
{
    if (dvec_taxicab(whole_move(ray)) == 0)
        return INFINITY;
    dvec sides[3];
    for (int k = 0; k < 3; k++)
        sides[k] = cross_with_move(ray, ray->start, s->corners[k]);
    double from = INFINITY, to = -INFINITY;
    for (int k = 0; k < 3; k++) {
        vec a = s->corners[k], b = s->corners[next_corner(k)];
        double fraction;
        if (dvec_taxicab(sides[k]) == 0)
            fraction = fraction_in_line(ray, a);
        else if (windings[k] == 0 && dvec_dot(sides[k], sides[next_corner(k)]) < 0)
            fraction =
                comes_before(a, b) ? fraction_at_edge(ray, a, b) : fraction_at_edge(ray, b, a);
        else
            continue;
        from = min_double(fraction, from);
        to = max_double(fraction, to);
    }
    return first_fraction_between(from, to);
}

double surface_cast_doubtful_ray(const surface *s, const exact_ray *ray)
{
    int windings[3], seen[3] = {0};
    for (int k = 0; k < 3; k++) {
        windings[k] = surface_winding(s, k, ray);
        seen[1 + windings[k]]++;
    }
    if (seen[0] > 0 && seen[2] > 0)
        return INFINITY;
    if (seen[1] > 0)
        return cast_at_outline(s, ray, windings);

    // The ray climbs the way that it winds, so it comes to the plane only from the other side.
    double before = surface_side(s, ray->start);
    if (sign_of(before) != -windings[0])
        return INFINITY;
    double after = surface_side_of_end(s, ray);
    return sign_of(before) == sign_of(after) ? INFINITY : before / (before - after);
}

/// Whether, seen down an axis, the box lies wholly beyond the line of an edge.
static bool edge_separates(const surface *s, int edge, int axis, double facing, bounds box)
{
    vec a = s->corners[edge], b = s->corners[next_corner(edge)];
    dvec inward = {0};
    DAXES(inward)[axis] = facing;
    inward = dvec_cross(inward, dvec_between(a, b));
    return facing * area_seen_along(a, b, corner_towards(box, inward), axis) < 0;
}

// The separating axes of Akenine-Moller, "Fast 3D Triangle-Box Overlap Testing" (2001).
bool surface_passes_by(const surface *s, bounds box)
{
    dvec normal = surface_exact_normal(s);
    if (surface_side(s, corner_towards(box, normal)) < 0 ||
        surface_side(s, corner_towards(box, dvec_scale(normal, -1))) > 0)
        return true;
    // Seen edge-on, a triangle has edges that run each way, so either facing tries both sides.
    for (int axis = 0; axis < 3; axis++)
        for (int edge = 0; edge < 3; edge++)
            if (edge_separates(s, edge, axis, copysign(1, DAXES(normal)[axis]), box))
                return true;
    return false;
}
