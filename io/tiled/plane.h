// Points of a map, in pixels with y down, and the transforms between its frames.
#pragma once

#include "../source.h"

#include <math.h>

/// Further out than this, a float cannot hold every whole pixel.
#define MAX_PIXELS 16777216.0

typedef struct {
    double x, y;
} point;

static inline point plus(point a, point b) { return (point){a.x + b.x, a.y + b.y}; }
static inline point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y}; }
static inline point times(point a, double factor) { return (point){a.x * factor, a.y * factor}; }
static inline point scaled(point a, point by) { return (point){a.x * by.x, a.y * by.y}; }
static inline double dot(point a, point b) { return a.x * b.x + a.y * b.y; }
static inline double cross(point a, point b) { return a.x * b.y - a.y * b.x; }
static inline double length_of(point a) { return sqrt(dot(a, a)); }
static inline double smaller(double a, double b) { return a < b ? a : b; }
static inline double larger(double a, double b) { return a > b ? a : b; }

/// How far apart two things near `p` can be, if they were drawn touching. TMX keeps six digits, so
/// a position plus a size can miss the next position by 0.015, or from 10,000 on by 0.15.
static inline double tolerance_at(point p)
{
    return fabs(p.x) < 1e4 && fabs(p.y) < 1e4 ? 1.0 / 32 : 3.0 / 16;
}

typedef struct {
    point x_axis, y_axis, origin;
} transform;

static inline point apply_to_direction(transform t, point d)
{
    return plus(times(t.x_axis, d.x), times(t.y_axis, d.y));
}

static inline point apply(transform t, point p) { return plus(apply_to_direction(t, p), t.origin); }

static inline transform then(transform first, transform second)
{
    return (transform){apply_to_direction(second, first.x_axis),
                       apply_to_direction(second, first.y_axis), apply(second, first.origin)};
}

static inline transform shift_by(point way) { return (transform){{1, 0}, {0, 1}, way}; }
static inline transform scale_by(point by) { return (transform){{by.x, 0}, {0, by.y}, {0, 0}}; }

/// The unit vector this many degrees clockwise from +x, as the map is seen. Exact at right angles,
/// and, unlike `sin` and `cos`, the same on every platform.
static inline point direction_at(double degrees)
{
    double within_turn = fmod(degrees, 360), quarters = round(within_turn / 90);
    double angle = (within_turn - 90 * quarters) * (M_PI / 180), cosine = 1, sine = 1;
    for (int power = 18; power > 0; power -= 2) { // Taylor's series, from its last term.
        cosine = 1 - cosine * angle * angle / (power * (power - 1));
        sine = 1 - sine * angle * angle / (power * (power + 1));
    }
    point direction = {cosine, sine * angle};
    for (int left = ((int)quarters + 4) % 4; left > 0; left--)
        direction = (point){-direction.y, direction.x};
    return direction;
}

static inline transform turn_by(double degrees)
{
    point d = direction_at(degrees);
    return (transform){d, {-d.y, d.x}, {0, 0}};
}
