/// Points and boxes in 2D.
#ifndef CAROM2_GEOMETRY_H
#define CAROM2_GEOMETRY_H

#include "../base.h"

typedef struct {
    float x, y;
} carom2_vec;

/// An axis-aligned box, its faces included.
typedef struct {
    carom2_vec min, max;
} carom2_bounds;

#endif
