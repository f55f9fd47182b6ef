// Exact tests of points and rays against one wall: a filter in double, then an exact sum.
#include "surface.h"

#include "base/exact.h"

typedef struct {
    double items[14];
    size_t count;
} terms;

static void add_cross(terms *t, vec a, vec b)
{
    t->items[t->count++] = (double)a.x * b.y;
    t->items[t->count++] = -(double)a.y * b.x;
}

/// Twice the signed area of the wall and the end of a ray.
static double side_of_end(const surface *s, const exact_ray *ray)
{
    vec a = s->corners[0], b = s->corners[1];
    dvec along = dvec_between(a, b), start = dvec_between(a, ray->start), move = whole_move(ray);
    double side = dvec_cross(along, start) + dvec_cross(along, move);
    double size = fabs(along.x) * (fabs(start.y) + fabs(move.y)) +
                  fabs(along.y) * (fabs(start.x) + fabs(move.x));
    if (is_reliable(size + side, size))
        return side;
    terms t = {.count = 0};
    const vec parts[] = {ray->start, ray->move, ray->extra};
    add_cross(&t, a, b);
    for (int k = 0; k < 3; k++) {
        add_cross(&t, b, parts[k]);
        add_cross(&t, parts[k], a);
    }
    return exact_sum(t.items, t.count);
}

double surface_doubtful_side(const surface *s, vec point)
{
    return side_of_end(s, &(exact_ray){.start = point});
}

/// The cross product of the ray's move with the way from its start to `point`.
static double side_of_ray(const exact_ray *ray, vec point)
{
    dvec move = whole_move(ray), way = dvec_between(ray->start, point);
    if (is_reliable(move.x * way.y, move.y * way.x))
        return dvec_cross(move, way);
    terms t = {.count = 0};
    add_cross(&t, ray->move, point);
    add_cross(&t, ray->start, ray->move);
    add_cross(&t, ray->extra, point);
    add_cross(&t, ray->start, ray->extra);
    return exact_sum(t.items, t.count);
}

double surface_cast_doubtful_ray(const surface *s, const exact_ray *ray)
{
    int first = sign_of(side_of_ray(ray, s->corners[0]));
    int second = sign_of(side_of_ray(ray, s->corners[1]));
    if (first * second > 0)
        return INFINITY;
    if (UNLIKELY(first == 0 || second == 0)) {
        // Every wall that ends at a corner gets the same fraction for it, so that they tie.
        if (dvec_dot(whole_move(ray), whole_move(ray)) == 0)
            return INFINITY;
        double a = fraction_in_line(ray, s->corners[first != 0]);
        double b = fraction_in_line(ray, s->corners[second == 0]);
        return first_fraction_between(min_double(a, b), max_double(a, b));
    }
    double before = surface_side(s, ray->start), after = side_of_end(s, ray);
    if (before == 0 || sign_of(before) == sign_of(after))
        return INFINITY;
    return before / (before - after);
}
