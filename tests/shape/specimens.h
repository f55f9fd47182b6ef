// Random shapes, awkward ones above all, and a slow reference that knows a core only as points.
#pragma once

#include "shape/convex.h"
#include "support/test.h"

#ifndef EFFORT
#define EFFORT 1 // Raise it on the command line for a longer search.
#endif

typedef NAME(shape) shape;
typedef NAME(pose) pose;
typedef NAME(rotation) rotation;

typedef struct {
    size_t count;
    dvec points[16];
} cloud;

/// Drops `z` in 2D.
static inline vec xyz(double x, double y, double z)
{
    const double all[] = {x, y, z};
    vec v = {0};
    FOR_EACH_AXIS (k)
        AXES(v)[k] = to_float(all[k]);
    return v;
}

static inline pose at(double x, double y, double z) { return (pose){.position = xyz(x, y, z)}; }

#define assert_vec_near(actual, expected, tolerance)                                               \
    assert_near(dvec_length(dvec_between((actual), (expected))), 0, (tolerance))

/// From its parts in order, of which 2D has the first two.
static inline rotation rotation_from(float a, float b, float c, float d)
{
    const float parts[] = {a, b, c, d};
    rotation r;
    memcpy(&r, parts, sizeof r);
    return r;
}

/// The turn about z whose half angle has the tangent `y / x`. Small whole numbers keep it exact.
static inline rotation twice_the_angle_of(float x, float y)
{
    return DIM == 2 ? rotation_from(x * x - y * y, 2 * x * y, 0, 0) : rotation_from(0, 0, y, x);
}

static inline dvec normal_to(dvec u, dvec v) { return dvec_normal_to((dvec[]){u, v}); }

static inline dvec turned(rotation r, dvec v)
{
    float q[4] = {0};
    memcpy(q, &r, sizeof r);
    double n = 0;
    for (int k = 0; k < 4; k++)
        n += (double)q[k] * q[k];
    if (n == 0)
        return v;
    if (DIM == 2)
        return (dvec){.x = (q[0] * v.x - q[1] * v.y) / sqrt(n),
                      .y = (q[1] * v.x + q[0] * v.y) / sqrt(n)};
    dvec axis = widen(xyz(q[0], q[1], q[2])), across = normal_to(axis, v);
    return dvec_add_scaled(v, dvec_add_scaled(normal_to(axis, across), across, q[3]), 2 / n);
}

static inline vec random_vec(rng *r, double size)
{
    vec v = {0};
    FOR_EACH_AXIS (k)
        AXES(v)[k] = random_between(r, -size, size);
    return v;
}

/// On a coarse lattice, where things touch, line up and vanish exactly.
static inline vec lattice_vec(rng *r, double size)
{
    vec v = {0};
    FOR_EACH_AXIS (k)
        AXES(v)[k] = to_float(size * ((double)random_below(r, 5) - 2) / 2);
    return v;
}

static inline rotation random_rotation(rng *r, bool on_lattice)
{
    float q[4];
    for (int k = 0; k < 4; k++)
        q[k] = on_lattice ? (float)random_below(r, 3) - 1 : random_between(r, -1, 1);
    return on_lattice && random_below(r, 2) ? (rotation){0} : rotation_from(q[0], q[1], q[2], q[3]);
}

typedef struct {
    shape shape;
    NAME(hull) * hull;
    cloud own; ///< The core, before it is posed.
} specimen;

static inline specimen random_specimen(rng *r, double size, bool on_lattice)
{
    vec (*draw)(rng *, double) = on_lattice ? lattice_vec : random_vec;
    specimen s = {.shape = {.kind = (carom_shape_kind)random_below(r, 4)}, .own.count = 1};
    s.shape.radius = random_below(r, 2) ? fabsf(draw(r, size).x) : 0;
    vec half = draw(r, size);
    if (s.shape.kind == CAROM_SHAPE_CAPSULE) {
        s.shape.half = half;
        s.own = (cloud){2, {widen(half), dvec_scale(widen(half), -1)}};
    } else if (s.shape.kind == CAROM_SHAPE_BOX) {
        s.shape.half = vec_max(half, vec_scale(half, -1));
        s.own.count = 1 << DIM;
        for (size_t i = 0; i < s.own.count; i++) {
            FOR_EACH_AXIS (k)
                DAXES(s.own.points[i])[k] = i >> k & 1 ? AXES(half)[k] : -AXES(half)[k];
        }
    } else if (s.shape.kind == CAROM_SHAPE_HULL) {
        vec points[7];
        s.own.count = 1 + random_below(r, COUNT_OF(points));
        for (size_t k = 0; k < s.own.count; k++) {
            points[k] = draw(r, size);
            s.own.points[k] = widen(points[k]);
        }
        assert_ok(NAME(hull_create)(NULL, points, s.own.count, &s.hull));
        s.shape.hull = s.hull;
    }
    return s;
}

static inline cloud posed(const specimen *s, rotation r, dvec position)
{
    cloud c = s->own;
    for (size_t k = 0; k < c.count; k++)
        c.points[k] = dvec_add(position, turned(r, c.points[k]));
    return c;
}

/// All that a cloud passes over on a move.
static inline cloud swept(cloud c, dvec move)
{
    for (size_t k = 0; k < c.count; k++)
        c.points[c.count + k] = dvec_add(c.points[k], move);
    c.count *= 2;
    return c;
}

static inline double farthest_along(const cloud *c, dvec direction)
{
    double most = -INFINITY;
    for (size_t k = 0; k < c->count; k++)
        most = max_double(most, dvec_dot(c->points[k], direction));
    return most;
}

static inline double gap_along(const cloud *a, const cloud *b, dvec direction)
{
    double length = dvec_length(direction);
    double gap = -farthest_along(a, dvec_scale(direction, -1)) - farthest_along(b, direction);
    return length > 1e-100 ? gap / length : -INFINITY;
}

static inline double widest(double best, const cloud *a, const cloud *b, dvec axis)
{
    return max_double(best, max_double(gap_along(a, b, axis), gap_along(b, a, axis)));
}

/// The best of the axes that two points of `a` make with other points.
static inline double best_gap_from_edges(const cloud *a, const cloud *b)
{
    double best = -INFINITY;
    for (size_t n = 0; n < a->count * a->count; n++) {
        if (n / a->count >= n % a->count)
            continue;
        dvec from = a->points[n / a->count], edge = dvec_subtract(a->points[n % a->count], from);
        best = widest(best, a, b, normal_to(edge, (dvec){.x = 3, .y = 7}));
        for (size_t k = n % a->count + 1; k < (DIM == 3 ? a->count : 0); k++)
            best = widest(best, a, b, normal_to(edge, dvec_subtract(a->points[k], from)));
        for (size_t i = 0; DIM == 3 && i < b->count; i++) {
            dvec across = normal_to(edge, dvec_subtract(b->points[i], from));
            best = widest(best, a, b, normal_to(edge, across));
            for (size_t k = 0; a->count >= b->count && k < i; k++)
                best =
                    widest(best, a, b, normal_to(edge, dvec_subtract(b->points[i], b->points[k])));
        }
    }
    return best;
}

/// The signed distance between two clouds' hulls: the widest gap on any axis that points define.
static inline double reference_distance(const cloud *a, const cloud *b)
{
    double best = max_double(best_gap_from_edges(a, b), best_gap_from_edges(b, a));
    best = widest(best, a, b, (dvec){.x = 1});
    for (size_t i = 0; i < a->count; i++)
        for (size_t k = 0; k < b->count; k++)
            best = max_double(best, gap_along(a, b, dvec_subtract(a->points[i], b->points[k])));
    return best;
}

static inline double distance_from(const cloud *c, dvec point)
{
    return reference_distance(c, &(cloud){1, {point}});
}
