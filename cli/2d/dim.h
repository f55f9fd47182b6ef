// What the folder `each` needs in order to be compiled for 2D.
#pragma once

#include "carom/carom2.h"

#define DIM 2

/// A name of the library's, and one of the command's own, in this dimension.
#define NAME(name) carom2_##name
#define OWN(name) name##_2d

/// The columns of a vector in a table's header.
#define COLUMNS(prefix) prefix "x," prefix "y"

#define UNIT_BALL_VOLUME 3.14159265358979323846

#include "each/vectors.h"

static inline double cross(dvec a, dvec b) { return a.at[0] * b.at[1] - a.at[1] * b.at[0]; }

/// Positive if `point` is in front of the wall, and negative if behind.
static inline double height_above(const dvec corners[DIM], dvec point)
{
    return cross(between(corners[0], corners[1]), between(corners[0], point));
}

/// Whether the line through `from` and `to` touches the wall.
static inline bool line_meets(const dvec corners[DIM], dvec from, dvec to)
{
    dvec way = between(from, to);
    return sign_of(cross(way, between(from, corners[0]))) *
               sign_of(cross(way, between(from, corners[1]))) <=
           0;
}

static inline size_t count_sector_walls(const carom2_level *level, uint32_t leaf)
{
    size_t count = 0;
    return carom2_level_get_sector_walls(level, leaf, NULL, 0, &count) == CAROM_OK ? count : 0;
}
