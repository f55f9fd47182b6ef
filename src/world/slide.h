// The part of a move that planes allow.
#pragma once

#include "dim.h"

enum { MAX_SLIDE_PLANES = 8 };

typedef struct {
    dvec normals[MAX_SLIDE_PLANES];    ///< Of unit length, towards the free side.
    double advances[MAX_SLIDE_PLANES]; ///< How far each moves along its normal meanwhile.
    int count;
} slide_planes;

#define find_slide NAME(find_slide)
/// Finds the move nearest to `wish` that ends behind none of the planes: the wish itself, or a move
/// along one plane, along the crease of two, or into a corner. If the planes leave no room, gives
/// false and no move.
bool find_slide(const slide_planes *planes, dvec wish, dvec *move);

/// For planes that do not advance, which always leave room.
static inline dvec slide_along(const slide_planes *planes, dvec wish)
{
    dvec move;
    find_slide(planes, wish, &move);
    return move;
}
