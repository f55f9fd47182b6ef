// Catches bodies that cross walls. It takes the walls from the file and has geometry of its own,
// so that it shares no fault with the library.
#pragma once

#include "crowd.h"
#include "stage.h"

typedef struct {
    size_t count; // Of bodies that have crossed a wall.
    uint64_t first_step;
    size_t first_body, first_wall;
} crossings;

typedef struct wall_check wall_check;

wall_check *start_check(const stage *place, const crowd *all);

/// Follows each centre from where it was, through the step's impacts, to where it is now.
void check_step(wall_check *check, uint64_t step, const carom2_impact *impacts, size_t count);

/// Releases the check, and gives its findings.
crossings end_check(wall_check *check);
