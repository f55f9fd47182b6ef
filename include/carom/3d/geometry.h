/// Points, boxes and poses in 3D.
#ifndef CAROM3_GEOMETRY_H
#define CAROM3_GEOMETRY_H

#include "../base.h"

typedef struct {
    float x, y, z;
} carom3_vec;

/// Initialises a vector to zero.
#define CAROM3_ZERO                                                                                \
    {                                                                                              \
        0, 0, 0                                                                                    \
    }

/// An axis-aligned box, its faces included.
typedef struct {
    carom3_vec min, max;
} carom3_bounds;

/// A quaternion: a turn by `a` about a unit axis is the axis times sin(a/2), and w = cos(a/2).
/// It need not be of unit length, and all zeros means no rotation.
typedef struct {
    float x, y, z, w;
} carom3_rotation;

/// Where a shape stands: turned about its own origin, which is then put at `position`.
typedef struct {
    carom3_vec position;
    carom3_rotation rotation;
} carom3_pose;

#endif
