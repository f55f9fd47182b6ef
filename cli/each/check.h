// Catches bodies that cross surfaces. It takes them from the file and has geometry of its own,
// so that it shares no fault with the library.
#pragma once

#include "crowd.h"
#include "stage.h"

typedef struct {
    size_t count; // Of bodies that have crossed a surface.
    uint64_t first_step;
    size_t first_body, first_surface;
} crossings;

typedef struct path_check path_check;

#define start_check OWN(start_check)
path_check *start_check(const stage *place, const crowd *all);

/// Follows each centre from where it was, through the step's impacts, to where it is now.
#define check_step OWN(check_step)
void check_step(path_check *check, uint64_t step, const NAME(impact) * impacts, size_t count);

/// Releases the check, and gives its findings.
#define end_check OWN(end_check)
crossings end_check(path_check *check);
