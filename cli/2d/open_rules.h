#pragma once

#include "dim.h"
#include "outline.h"

typedef enum {
    OPEN_IN_FRONT,      // The file says which side of each wall is open.
    OPEN_INSIDE_LOOPS,  // Loops hold all the other walls: a room, perhaps with pillars.
    OPEN_OUTSIDE_LOOPS, // The loops are solids, or other walls reach past them: rocks in a field.
    OPEN_AMONG_WALLS,   // Loops share walls, so that they have no clear inside: a floor plan.
} open_kind;

typedef struct {
    open_kind kind;
    outline shape;
    carom2_level *loops; // For the two kinds that ask which side of them a point is on.
} open_rules;
