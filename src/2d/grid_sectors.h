// A grid's sectors, which are its cells. The outer ones go on for ever.
#pragma once

#include "grid.h"

#define grid_sector_box NAME(grid_sector_box)
/// Cut off at the tree's frame.
bounds grid_sector_box(const tree *t, uint32_t index);

#define grid_list_sector_walls NAME(grid_list_sector_walls)
/// Returns the whole list's length.
size_t grid_list_sector_walls(const grid *g, uint32_t index, uint32_t *walls, size_t capacity);

#define grid_list_sectors NAME(grid_list_sectors)
/// Lists, once each, the sectors within `reach` of any ray. Returns the whole list's length.
size_t grid_list_sectors(const grid *g, const vec *starts, const vec *moves, size_t ray_count,
                         double reach, uint32_t *sectors, size_t capacity);
