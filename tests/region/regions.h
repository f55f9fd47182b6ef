// Random regions, and what brute force says of them.
#pragma once

#include "region/region.h"
#include "support/test.h"

static inline vec random_vec(rng *r, double reach)
{
    vec v;
    FOR_EACH_AXIS (k)
        AXES(v)[k] = random_between(r, -reach, reach);
    return v;
}

/// The point (x, y, z), without z in 2D.
static inline vec at(float x, float y, float z)
{
    vec v;
    memcpy(&v, (float[]){x, y, z}, sizeof v);
    return v;
}

/// It holds a ball of `size` about `centre`, and may be open.
static inline region *random_region(rng *r, carom_simd simd, vec centre, float size)
{
    plane planes[9];
    size_t count = 1 + random_below(r, COUNT_OF(planes));
    for (size_t k = 0; k < count; k++) {
        vec normal = random_vec(r, 1);
        float distance = random_between(r, 1, 2) * size * vec_length(normal);
        planes[k] = (plane){normal, vec_dot(normal, centre) + distance};
    }
    carom_region_def def = carom_region_def_default();
    def.simd = simd;
    region *made;
    assert_ok(NAME(region_create)(&def, planes, count, &made));
    return made;
}

static inline region *box_region(vec min, vec max)
{
    region *made;
    assert_ok(NAME(region_create_box)(NULL, (bounds){min, max}, &made));
    return made;
}

static inline carom_placement place_point(const region *g, vec point)
{
    carom_placement placement;
    assert_ok(NAME(region_classify_point)(g, point, &placement));
    return placement;
}

static inline carom_placement place_ball(const region *g, vec centre, float radius)
{
    carom_placement placement;
    assert_ok(NAME(region_classify_ball)(g, centre, radius, &placement));
    return placement;
}

static inline carom_placement place_box(const region *g, bounds box)
{
    carom_placement placement;
    assert_ok(NAME(region_classify_box)(g, box, &placement));
    return placement;
}

static inline double height_of(plane p, dvec point)
{
    return dvec_dot(widen(p.normal), point) - (double)p.offset;
}

/// The most by which the point lies in front of a plane.
static inline double excess_of(const plane *planes, size_t count, dvec point)
{
    double excess = -INFINITY;
    for (size_t k = 0; k < count; k++)
        excess = max_double(height_of(planes[k], point), excess);
    return excess;
}

/// Moves a point squarely onto all the planes in the set `chosen`, if they meet.
static inline bool project_onto(const plane *planes, uint32_t chosen, dvec *point)
{
    dvec done[DIM];
    for (int count = 0; chosen != 0; chosen &= chosen - 1, count++) {
        plane p = planes[lowest_bit(chosen)];
        dvec way = widen(p.normal);
        for (int k = 0; k < count; k++)
            way = dvec_add_scaled(way, done[k], -dvec_dot(way, done[k]));
        double length = dvec_length(way);
        if (length < 1e-9)
            return false;
        done[count] = dvec_scale(way, 1 / length);
        *point = dvec_add_scaled(*point, done[count], -height_of(p, *point) / length);
    }
    return true;
}

/// Tries the nearest point of every face, edge and corner. Infinity if the planes leave nothing.
static inline double distance_by_brute_force(const plane *planes, size_t count, vec from)
{
    double least = INFINITY;
    for (uint32_t chosen = 0; chosen < 1u << count;) {
        dvec point = widen(from);
        if (project_onto(planes, chosen, &point) &&
            excess_of(planes, count, point) < 1e-10 * (1 + dvec_length(point)))
            least = fmin(least, dvec_length(dvec_subtract(point, widen(from))));
        for (chosen++; count_bits(chosen) > DIM;)
            chosen += 1u << lowest_bit(chosen);
    }
    return least;
}
