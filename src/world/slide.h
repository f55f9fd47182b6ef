// The part of a move that planes allow.
#pragma once

#include "dim.h"

enum { MAX_SLIDE_PLANES = 8 };

typedef struct {
    dvec normals[MAX_SLIDE_PLANES]; ///< Of unit length, towards the free side.
    int count;
} slide_planes;

#define slide_along NAME(slide_along)
/// The move nearest to `move` that goes into none of the planes: the move itself, or its part along
/// one plane or along the crease of two, or nothing.
dvec slide_along(const slide_planes *planes, dvec move);
