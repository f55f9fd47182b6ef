// What shared code needs in order to be compiled for 3D.
#pragma once

#include "carom/carom3.h"

#define DIM 3

/// Gives a name of this dimension: public ones, and those that the linker sees.
#define NAME(name) carom3_##name

/// What a macro gives for each member of a vector: as a list, or joined by an operator.
#define PER_AXIS(term) term(x), term(y), term(z)
#define FOLD_AXES(term, op) (term(x) op term(y) op term(z)) /* NOLINT */

typedef carom3_vec vec;
typedef carom3_bounds bounds;
typedef struct {
    double x, y, z;
} dvec;

static inline float vec_dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double dvec_dot(dvec a, dvec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline dvec dvec_cross(dvec a, dvec b)
{
    return (dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Square to each of DIM - 1 vectors.
static inline dvec dvec_normal_to(const dvec *spans) { return dvec_cross(spans[0], spans[1]); }

/// The squared area of the parallelogram on `a` and `b`.
static inline double dvec_area_squared(dvec a, dvec b)
{
    dvec area = dvec_cross(a, b);
    return dvec_dot(area, area);
}

#include "base/vectors.h"
