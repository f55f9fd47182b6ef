// Merges any number of tiles in linear time. Their areas are cut into pieces along the lattice, and
// each square of the lattice holds a stack of pieces. The same stacks come up again and again, so
// GEOS unites each once, and all that is left between squares is seams.
#pragma once

#include "areas.h"
#include "layout.h"

/// Starts as 0 but for its first three members.
typedef struct {
    job *job;
    point origin, step;
    growing_list pieces, stacks, blocks;
    lookup piece_by_shape, stack_by_parts, block_by_place;
    growing_list boundaries; // The segments of every stack that has been traced.
    uint64_t laid_count;     // Of pieces, kept by whoever lays them.
} mosaic;

#define release_mosaic NAME(release_mosaic)
void release_mosaic(mosaic *m);

static inline point position_of(const mosaic *m, lattice_point square)
{
    return plus(m->origin, scaled((point){square.x, square.y}, m->step));
}

/// Takes over an area within the square at (0, 0), and gives its number as a piece.
#define add_piece NAME(add_piece)
uint32_t add_piece(mosaic *m, area a);

#define lay_piece NAME(lay_piece)
void lay_piece(mosaic *m, lattice_point square, uint32_t top);

/// Adds the boundary of the union of the mosaic and some `loose` areas to `o`, with seams in it.
/// The pieces that touch those areas are added to them.
#define trace_mosaic NAME(trace_mosaic)
void trace_mosaic(mosaic *m, growing_list *loose, outline *o);
