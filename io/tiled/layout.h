// Where a map's orientation puts its cells and objects, among the pixels that Tiled draws.
#pragma once

#include "node.h"

typedef enum { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL } orientation;

enum { CELL_CORNERS = 8 };

/// In every orientation, the top left of each cell's bounding box is on a rectangular lattice.
typedef struct {
    orientation orientation;
    bool staggers_x, staggers_even;
    point tile_size;             // As the map gives it.
    point origin, step;          // Of the lattice.
    point corners[CELL_CORNERS]; // Of a cell, from its point of the lattice. Some are the same.
    double cell_height;
    transform projection; // From the coordinates of objects.
} layout;

typedef struct {
    int32_t x, y;
} lattice_point;

#define read_layout NAME(read_layout)
layout read_layout(job *j, const node *map);

#define locate_cell NAME(locate_cell)
lattice_point locate_cell(const layout *l, int32_t column, int32_t row);

/// Objects on an isometric grid measure a cell's side as its height, along both axes.
#define isometric_projection NAME(isometric_projection)
transform isometric_projection(point cell_size, double rows);
