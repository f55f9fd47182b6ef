/// Points, boxes and poses in 2D.
#ifndef CAROM2_GEOMETRY_H
#define CAROM2_GEOMETRY_H

#include "../base.h"

typedef struct {
    float x, y;
} carom2_vec;

/// Initialises a vector to zero.
#define CAROM2_ZERO                                                                                \
    {                                                                                              \
        0, 0                                                                                       \
    }

/// An axis-aligned box, its faces included.
typedef struct {
    carom2_vec min, max;
} carom2_bounds;

/// A turn from the x axis towards the y axis.
/// It need not be of unit length, and all zeros means no rotation.
typedef struct {
    float cos, sin;
} carom2_rotation;

/// Where a shape stands: turned about its own origin, which is then put at `position`.
typedef struct {
    carom2_vec position;
    carom2_rotation rotation;
} carom2_pose;

#endif
