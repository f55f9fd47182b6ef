// What shared code needs in order to be compiled for 2D.
#pragma once

#include "carom/carom2.h"

#define DIM 2

/// Gives a name of this dimension: public ones, and those that the linker sees.
#define NAME(name) carom2_##name

/// What a macro gives for each member of a vector: as a list, or joined by an operator.
#define PER_AXIS(term) term(x), term(y)
#define FOLD_AXES(term, op) (term(x) op term(y)) /* NOLINT */

typedef carom2_vec vec;
typedef carom2_bounds bounds;
typedef struct {
    double x, y;
} dvec;

static inline float vec_dot(vec a, vec b) { return a.x * b.x + a.y * b.y; }
static inline double dvec_dot(dvec a, dvec b) { return a.x * b.x + a.y * b.y; }
static inline double dvec_cross(dvec a, dvec b) { return a.x * b.y - a.y * b.x; }

/// Square to each of DIM - 1 vectors.
static inline dvec dvec_normal_to(const dvec *spans) { return (dvec){spans[0].y, -spans[0].x}; }

/// The squared area of the parallelogram on `a` and `b`.
static inline double dvec_area_squared(dvec a, dvec b)
{
    double area = dvec_cross(a, b);
    return area * area;
}

#include "base/vectors.h"
