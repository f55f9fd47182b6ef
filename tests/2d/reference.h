// Plain geometry by brute force, sharing no method with the level.
#pragma once

#include "plans.h"

/// Positive if `c` is left of the way from `a` to `b`. Exact for small whole numbers.
static inline double turn(dvec a, dvec b, dvec c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline dvec point_at(vec start, vec move, double time)
{
    return dvec_add_scaled(widen(start), widen(move), time);
}

static inline dvec nearest_on_segment(dvec a, dvec b, dvec point)
{
    dvec along = dvec_subtract(b, a);
    double share = dvec_dot(dvec_subtract(point, a), along) / dvec_dot(along, along);
    return share > 0 ? dvec_add_scaled(a, along, min_double(share, 1)) : a;
}

static inline double distance_to_segment(dvec a, dvec b, dvec point)
{
    return dvec_length(dvec_subtract(point, nearest_on_segment(a, b, point)));
}

static inline double distance_between_segments(dvec a, dvec b, dvec c, dvec d)
{
    if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0)
        return 0;
    return min_double(min_double(distance_to_segment(a, b, c), distance_to_segment(a, b, d)),
                      min_double(distance_to_segment(c, d, a), distance_to_segment(c, d, b)));
}

static inline double distance_to_wall(const vec *wall, dvec point)
{
    return distance_to_segment(widen(wall[0]), widen(wall[1]), point);
}

static inline double distance_to_plan(const plan *p, dvec point)
{
    double least = INFINITY;
    for (uint32_t k = 0; k < p->count; k++)
        least = min_double(least, distance_to_wall(wall_of(p, k), point));
    return least;
}

static inline bool can_stop(const plan *p, uint32_t index, vec start, vec move, uint32_t mask)
{
    dvec a = widen(wall_of(p, index)[0]), b = widen(wall_of(p, index)[1]);
    double before = turn(a, b, widen(start)), after = turn(a, b, point_at(start, move, 1));
    return (p->categories[index] & mask) && (!p->flags[index] || (before > 0 && after < before));
}

/// By Cramer's rule, which is exact up to its last division for small whole numbers.
static inline double ray_time(const vec *wall, vec start, vec move)
{
    dvec way = widen(move), along = dvec_between(wall[0], wall[1]);
    dvec first = dvec_between(start, wall[0]), second = dvec_between(start, wall[1]);
    double determinant = dvec_cross(way, along);
    if (determinant != 0) {
        double time = dvec_cross(first, along) / determinant;
        double share = dvec_cross(first, way) / determinant;
        return time > 0 && time <= 1 && share >= 0 && share <= 1 ? time : INFINITY;
    }
    double a = dvec_dot(first, way) / dvec_dot(way, way);
    double b = dvec_dot(second, way) / dvec_dot(way, way);
    bool touches = dvec_cross(first, way) == 0 && fmax(a, b) > 0 && fmin(a, b) <= 1;
    return touches ? fmax(fmin(a, b), 0) : INFINITY;
}

/// By bisection, on whether the path so far has come nearer than the radius or than its start.
static inline double ball_time(const vec *wall, vec start, vec move, double radius)
{
    dvec a = widen(wall[0]), b = widen(wall[1]);
    double near = fmin(radius, distance_to_wall(wall, widen(start))) * (1 - 1e-12);
    double clear = 0, pressed = INFINITY, time = 1;
    for (int k = 0; k < 40 && clear < 1; k++) {
        double gap = distance_between_segments(a, b, widen(start), point_at(start, move, time));
        *(gap < near ? &pressed : &clear) = time;
        time = (clear + pressed) / 2;
    }
    return pressed;
}

/// The least time over all walls, or infinity; and the lowest wall that has it.
static inline double first_time(const plan *p, vec start, vec move, double radius, uint32_t mask,
                                uint32_t *first)
{
    double least = INFINITY;
    *first = CAROM_NO_INDEX;
    for (uint32_t k = 0; k < p->count; k++) {
        if (!can_stop(p, k, start, move, mask))
            continue;
        const vec *wall = wall_of(p, k);
        double time =
            radius > 0 ? ball_time(wall, start, move, radius) : ray_time(wall, start, move);
        *first = time < least ? k : *first;
        least = min_double(time, least);
    }
    return least;
}

/// By the parity of the walls straight above the point. Differences of floats of like size, and
/// their products, are exact in double, so for those the answer is too.
static inline bool is_enclosed(const plan *p, vec point)
{
    bool enclosed = false;
    for (uint32_t k = 0; k < p->count; k++) {
        const vec *wall = wall_of(p, k);
        bool rightwards = wall[1].x > point.x;
        if (!p->flags[k] && (wall[0].x > point.x) != rightwards)
            enclosed ^= (turn(widen(wall[0]), widen(wall[1]), widen(point)) < 0) == rightwards;
    }
    return enclosed;
}

static inline void assert_vec_near(vec actual, dvec expected, double tolerance)
{
    assert_near(actual.x, expected.x, tolerance);
    assert_near(actual.y, expected.y, tolerance);
}
