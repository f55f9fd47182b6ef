// Where in a level a body belongs. Files do not say, and their walls often do not close up.
#pragma once

#include "outline.h"
#include "stage.h"

typedef enum {
    OPEN_IN_FRONT,      // The file says which side of each wall is open.
    OPEN_INSIDE_LOOPS,  // Loops hold all the other walls: a room, perhaps with pillars.
    OPEN_OUTSIDE_LOOPS, // Other walls reach past the loops, if there are any: rocks in a field.
    OPEN_AMONG_WALLS,   // Loops share walls, so that they have no clear inside: a floor plan.
} open_rule;

typedef struct {
    const stage *place;
    open_rule rule;
    carom2_bounds bounds; // Holds all of the open space, and is never flat.
    outline shape;
    carom2_level *loops; // For the two rules that ask which side of them a point is on.
} open_space;

open_space survey_open_space(const stage *place);
void destroy_open_space(open_space *space);

bool is_open(const open_space *space, carom2_vec point);

/// Grows `bounds` to hold a circle.
void include_circle(carom2_bounds *bounds, carom2_vec centre, float radius);
