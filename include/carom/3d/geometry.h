/// Points and boxes in 3D.
#ifndef CAROM3_GEOMETRY_H
#define CAROM3_GEOMETRY_H

#include "../base.h"

typedef struct {
    float x, y, z;
} carom3_vec;

/// An axis-aligned box, its faces included.
typedef struct {
    carom3_vec min, max;
} carom3_bounds;

#endif
