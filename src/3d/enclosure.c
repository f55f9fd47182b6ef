// Whether the triangles enclose a point: the parity of those that cross a ray from it along +x.
#include "determinants.h"
#include "tree.h"

static bool holds_point(const surface *f, vec point)
{
    if (!bounds_contain(surface_bounds(f), (bounds){point, point}) || surface_side(f, point) != 0)
        return false;
    for (int axis = 0; axis < 3; axis++) {
        bool left = false, right = false;
        for (int k = 0; k < 3; k++) {
            double area = area_seen_along(f->corners[k], f->corners[next_corner(k)], point, axis);
            left |= area > 0;
            right |= area < 0;
        }
        if (left && right)
            return false;
    }
    return true;
}

/// On which side of an edge the ray passes. It is taken to be shifted along y by next to nothing,
/// and along z by far less, so that it meets no edge and triangles which share one count rightly.
static int side_of_edge(vec a, vec b, vec point)
{
    double area = area_seen_along(a, b, point, 0);
    return sign_of(area != 0 ? area : a.z != b.z ? (double)a.z - b.z : (double)b.y - a.y);
}

static bool crosses_ray(const surface *f, vec point)
{
    int sides = 0;
    for (int k = 0; k < 3; k++)
        sides += side_of_edge(f->corners[k], f->corners[next_corner(k)], point);
    return (sides == 3 || sides == -3) && sides * surface_side(f, point) < 0;
}

typedef struct {
    vec point;
    bool enclosed, on_surface;
} parity;

// NOLINTNEXTLINE(readability-non-const-parameter): the type is a surface_visitor's.
static void count_crossing(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)index;
    (void)limit;
    parity *p = context;
    if (f->flags & CAROM_SURFACE_ONE_WAY)
        return;
    p->on_surface |= holds_point(f, p->point);
    p->enclosed ^= crosses_ray(f, p->point);
}

place_kind tree_locate(const tree *t, vec point)
{
    if (!bounds_contain(t->frame, (bounds){point, point}))
        return PLACE_OUTSIDE;
    parity p = {.point = point};
    double length = (double)t->frame.max.x - point.x;
    float magnitude = max_float(vec_magnitude(t->frame.min), vec_magnitude(t->frame.max));
    search s = {.kind = SEARCH_VISIT,
                .path = {.start = point, .move = {1, 0, 0}},
                .reach = reach_for(magnitude, point, (float)length, 0),
                .time = length,
                .visit = {.call = count_crossing, .context = &p, .limit = length}};
    tree_search(t, &s);
    return p.on_surface ? PLACE_ON_SURFACE : p.enclosed ? PLACE_ENCLOSED : PLACE_OUTSIDE;
}
