// A grid's answers to what a level asks of its tree. `tree_interface.h` describes them.
#pragma once

#include "tree.h"

#define grid_search NAME(grid_search)
void grid_search(const tree *t, search *s);

#define grid_survey NAME(grid_survey)
survey grid_survey(const tree *t, vec centre, float reach, float far, uint32_t *found,
                   size_t capacity);

#define grid_find_nearest NAME(grid_find_nearest)
void grid_find_nearest(const tree *t, nearest_search *s);
