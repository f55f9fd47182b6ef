// What the folder `each` needs in order to be compiled for 3D.
#pragma once

#include "carom/carom3.h"

#define DIM 3

/// A name of the library's, and one of the command's own, in this dimension.
#define NAME(name) carom3_##name
#define OWN(name) name##_3d

/// The columns of a vector in a table's header.
#define COLUMNS(prefix) prefix "x," prefix "y," prefix "z"

#define UNIT_BALL_VOLUME 4.18879020478639098462

#include "each/vectors.h"

static inline dvec cross(dvec a, dvec b)
{
    dvec product;
    for (int k = 0; k < 3; k++)
        product.at[k] =
            a.at[(k + 1) % 3] * b.at[(k + 2) % 3] - a.at[(k + 2) % 3] * b.at[(k + 1) % 3];
    return product;
}

/// Points to the triangle's front, and is twice as long as its area.
static inline dvec front_of(const dvec corners[DIM])
{
    return cross(between(corners[0], corners[1]), between(corners[0], corners[2]));
}

static inline dvec centre_of(const dvec corners[DIM])
{
    return scaled(along(along(corners[0], corners[1], 1), corners[2], 1), 1.0 / 3);
}

/// Positive if `point` is in front of the triangle, and negative if behind.
static inline double height_above(const dvec corners[DIM], dvec point)
{
    return dot(front_of(corners), between(corners[0], point));
}

/// Whether the line through `from` and `to` touches the triangle. Two neighbours round their shared
/// edge's test alike, so no line slips between them.
static inline bool line_meets(const dvec corners[DIM], dvec from, dvec to)
{
    bool left = false, right = false;
    for (int k = 0; k < 3; k++) {
        double turn = dot(between(from, to),
                          cross(between(from, corners[k]), between(from, corners[(k + 1) % 3])));
        left |= turn > 0;
        right |= turn < 0;
    }
    return !(left && right);
}

/// A unit vector at right angles to `axis`, as near to `wanted` as there is.
static inline dvec square_to(dvec axis, dvec wanted)
{
    dvec side = cross(axis, wanted);
    if (dot(side, side) < 1e-12)
        side = cross(axis, fabs(axis.at[2]) < 0.9 ? (dvec){{0, 0, -1}} : (dvec){{0, 1, 0}});
    return unit(cross(side, axis));
}

/// Only a 2D level's leaves are sectors.
static inline size_t count_sector_walls(const carom3_level *level, uint32_t leaf)
{
    (void)level, (void)leaf;
    return 0;
}
