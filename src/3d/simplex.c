// GJK's step in 3D. The corner just added is always part of the answer, so only the edges and the
// faces that meet at it are tried.
#include "shape/simplex.h"
#include "directions.h"

/// The nearest part of a triangle whose last corner is the new one. `normal` is that of its front.
static simplex simplex_of_face(simplex_corner a, simplex_corner b, simplex_corner added,
                               dvec normal)
{
    const simplex_corner corners[] = {a, b, added};
    double areas[3]; // Of the origin's shadow with the edge opposite each corner.
    for (int k = 0; k < 3; k++) {
        dvec from = corners[(k + 1) % 3].point, to = corners[(k + 2) % 3].point;
        areas[k] = dvec_dot(dvec_cross(from, dvec_subtract(to, from)), normal);
    }
    simplex nearest = {.distance_squared = INFINITY};
    if (areas[0] <= 0)
        keep_nearer(&nearest, simplex_of_edge(b, added));
    if (areas[1] <= 0)
        keep_nearer(&nearest, simplex_of_edge(a, added));
    if (nearest.count > 0)
        return nearest;

    double height = -dvec_dot(a.point, normal), behind = max_double(areas[2], 0);
    double share = 1 / (areas[0] + areas[1] + behind);
    int first = height < 0; // The corners are kept in the order whose front faces the origin.
    nearest = (simplex){.count = 3,
                        .corners = {corners[first], corners[1 - first], added},
                        .weights = {areas[first] * share, areas[1 - first] * share, behind * share},
                        .normal = dvec_scale(normal, first ? -1 : 1)};
    // Beyond the old edge, which only rounding brings about or another face betters, it is no
    // nearer.
    nearest.distance_squared = areas[2] < 0 ? simplex_of_edge(a, b).distance_squared
                                            : height * height / dvec_dot(normal, normal);
    return nearest;
}

static dvec front_of(simplex_corner a, simplex_corner b, simplex_corner c)
{
    return steady_cross(dvec_subtract(b.point, a.point), dvec_subtract(c.point, a.point));
}

bool simplex_add(simplex *s, simplex_corner added)
{
    const simplex_corner *old = s->corners;
    if (s->count < 3) {
        *s = s->count == 1
                 ? simplex_of_edge(old[0], added)
                 : simplex_of_face(old[0], old[1], added, front_of(old[0], old[1], added));
        return true;
    }
    // The old face's front is towards the new corner, so these fronts all face outwards.
    simplex nearest = {.distance_squared = INFINITY};
    for (int k = 0; k < 3; k++) {
        simplex_corner a = old[k], b = old[(k + 1) % 3];
        dvec front = front_of(a, b, added);
        if (dvec_dot(front, a.point) < 0)
            keep_nearer(&nearest, simplex_of_face(a, b, added, front));
    }
    if (nearest.count > 0)
        *s = nearest;
    return nearest.count > 0;
}
