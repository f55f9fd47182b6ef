// Draws objects and tiles as areas and lines, where Tiled shows them.
#pragma once

#include "areas.h"
#include "map.h"

/// The two kinds of shape, as bits. They are merged apart from each other.
enum { TWO_SIDED = 1, ONE_WAY = 2 };

/// Starts as 0 but for its first three members.
typedef struct {
    job *job;
    const layout *layout;
    unsigned wanted, met;      // Kinds of shape: those that it takes, and all that were drawn.
    growing_list areas, lines; // Of `area` and `segment`.
    size_t corner_count;
    growing_list path; // Of the shape being drawn.
} drawing;

#define release_drawing NAME(release_drawing)
void release_drawing(drawing *d);

/// Counts corners that are added to the drawing against its limit.
#define count_corners NAME(count_corners)
void count_corners(drawing *d, size_t count);

/// Draws the objects that a layer's `use` takes.
#define draw_objects NAME(draw_objects)
void draw_objects(drawing *d, const layer *l);

/// Draws what a tile gives in a layer, with the cell's point of the lattice at `position`.
#define draw_cell NAME(draw_cell)
void draw_cell(drawing *d, const layer *l, const tile *t, uint32_t flips, point position);
