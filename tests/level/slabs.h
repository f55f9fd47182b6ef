// Plain geometry of one surface, sharing no method with the level. It works in space, where a wall
// is a pinched triangle in the plane z = 0.
#pragma once

#include "soup.h"

typedef struct {
    double x, y, z;
} point3;

static inline point3 lift(dvec v)
{
    point3 lifted = {0};
    memcpy(&lifted, &v, sizeof v);
    return lifted;
}

static inline point3 corner3(const surface *f, int k)
{
    return lift(widen(f->corners[k % 3 % DIM]));
}
static inline double dot3(point3 a, point3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline point3 step3(point3 a, point3 b, double share)
{
    return (point3){a.x + share * b.x, a.y + share * b.y, a.z + share * b.z};
}

static inline point3 cross3(point3 a, point3 b)
{
    return (point3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline point3 edge3(const surface *f, int k)
{
    return step3(corner3(f, k + 1), corner3(f, k), -1);
}

typedef struct {
    double from, to;
} span;

/// When a moving box touches a surface, by the slabs along every axis that could part them. Exact,
/// up to its last divisions, for small whole numbers and halves.
static inline span touching_span(const surface *f, vec start, vec move, vec half)
{
    point3 normal = cross3(edge3(f, 0), edge3(f, 1)), box = lift(widen(half));
    point3 axes[16] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, normal};
    for (int k = 0; k < 12; k++)
        axes[4 + k] = cross3(edge3(f, k / 4), axes[k % 4]);
    span s = {-INFINITY, INFINITY};
    for (size_t k = 0; k < COUNT_OF(axes); k++) {
        point3 axis = axes[k];
        double width = fabs(axis.x) * box.x + fabs(axis.y) * box.y + fabs(axis.z) * box.z;
        double low = INFINITY, high = -INFINITY, rate = dot3(axis, lift(widen(move)));
        for (int corner = 0; corner < 3; corner++) {
            double at = dot3(axis, step3(corner3(f, corner), lift(widen(start)), -1));
            low = min_double(low, at - width);
            high = max_double(high, at + width);
        }
        if (rate == 0 && (low > 0 || high < 0))
            return (span){INFINITY, -INFINITY};
        if (rate != 0)
            s = (span){max_double(s.from, min_double(low / rate, high / rate)),
                       min_double(s.to, max_double(low / rate, high / rate))};
    }
    return s;
}

static inline double reference_ray(const surface *f, vec start, vec move)
{
    span s = touching_span(f, start, move, vec_splat(0));
    bool hits = vec_magnitude(move) > 0 && s.from <= s.to && s.to > 0 && s.from <= 1;
    return hits ? max_double(s.from, 0) : INFINITY;
}

/// The least of the distances to each edge and, by least squares, to the inside.
static inline double reference_distance(const surface *f, dvec point)
{
    double least = INFINITY;
    for (int k = 0; k < 3; k++) {
        point3 along = edge3(f, k), way = step3(lift(point), corner3(f, k), -1);
        double share = dot3(way, along) / dot3(along, along);
        way = step3(way, along, share > 0 ? -min_double(share, 1) : 0);
        least = min_double(dot3(way, way), least);
    }
    point3 a = edge3(f, 0), b = edge3(f, 1), way = step3(lift(point), corner3(f, 0), -1);
    double lean = dot3(a, b) / dot3(a, a);
    point3 upright = step3(b, a, -lean);
    double v = dot3(way, upright) / dot3(upright, upright);
    double u = dot3(way, a) / dot3(a, a) - v * lean;
    way = step3(step3(way, a, -u), b, -v);
    return sqrt(v >= 0 && v <= u && u <= 1 ? min_double(dot3(way, way), least) : least);
}

static inline dvec weighted_point(const surface *f, vec weights)
{
    dvec point = widen(f->corners[0]);
    double total = 0;
    FOR_EACH_AXIS (k) {
        assert_true(AXES(weights)[k] >= 0);
        total += AXES(weights)[k];
        point =
            dvec_add_scaled(point, dvec_between(f->corners[0], f->corners[k]), AXES(weights)[k]);
    }
    assert_near(total, 1, 1e-6);
    return point;
}

static inline void assert_same_place(dvec actual, dvec expected, double tolerance)
{
    assert_near(dvec_length(dvec_subtract(actual, expected)), 0, tolerance);
}
