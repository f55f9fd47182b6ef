#pragma once

#include "dim.h"

/// Which side of a triangle. The values are the signs of `height_above`.
typedef enum { BACK_SIDE = -1, EITHER_SIDE = 0, FRONT_SIDE = 1 } triangle_side;

typedef struct {
    dvec up;
    /// If the mesh is a closed room, the same mesh declared hollow. Otherwise null, and open space
    /// is above the floors.
    carom3_level *room;
    triangle_side open_side; // Of the floors, and so presumably of the rest.
} open_rules;
