// The convex polygon round some points, by Jarvis's gift wrapping with exact turns. It needs no
// memory, and stops as soon as there are too many corners.
#include "base/exact.h"
#include "shape/hull.h"

double projected_area(projection view, vec a, vec b, vec c)
{
    double ax = AXES(a)[view.right], bx = AXES(b)[view.right], cx = AXES(c)[view.right];
    double ay = AXES(a)[view.up], by = AXES(b)[view.up], cy = AXES(c)[view.up];
    double left = (bx - ax) * (cy - ay), right = (by - ay) * (cx - ax);
    // Normals are made of these areas, so all but two or three of their bits must be good.
    if (4 * fabs(left - right) >= fabs(left) + fabs(right))
        return left - right;
    double terms[] = {ax * by, -ay * bx, bx * cy, -by * cx, cx * ay, -cy * ax};
    return exact_sum(terms, 6);
}

/// Negative, zero or positive as `a` comes before, with or after `b`, by x and then by y.
static int compare_projected(projection view, vec a, vec b)
{
    int axis = AXES(a)[view.right] != AXES(b)[view.right] ? view.right : view.up;
    return (AXES(a)[axis] > AXES(b)[axis]) - (AXES(a)[axis] < AXES(b)[axis]);
}

/// The farthest point that has no other on its right, as seen from `corner`.
static vec next_corner(projection view, const vec *points, size_t count, vec corner)
{
    vec best = corner;
    for (size_t k = 0; k < count; k++) {
        double area = projected_area(view, corner, best, points[k]);
        int way = compare_projected(view, corner, best);
        bool farther = way == 0 || way == compare_projected(view, best, points[k]);
        if (area < 0 || (area == 0 && farther))
            best = points[k];
    }
    return best;
}

size_t wrap_polygon(projection view, const vec *points, size_t count, vec *corners)
{
    vec corner = points[0];
    for (size_t k = 1; k < count; k++)
        if (compare_projected(view, points[k], corner) < 0)
            corner = points[k];
    for (size_t found = 0; found < CAROM_MAX_HULL_VERTICES;) {
        corners[found++] = corner;
        corner = next_corner(view, points, count, corner);
        if (compare_projected(view, corner, corners[0]) == 0)
            return found;
    }
    return 0;
}
