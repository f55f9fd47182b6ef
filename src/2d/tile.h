// A tile of a grid's palette, checked and put in the form from which its walls are made.
#pragma once

#include "dim.h"

// A side's axis is half its number, and the side that meets it differs in the lowest bit.
enum { SIDES = 4, NO_SIDE = SIDES };

// A neighbour is convex, so it leaves at most two pieces of an edge along a side. Slot k of a cell
// is edge k, or its piece below the cover. The piece above has one of the last slots, by side.
enum { FIRST_SIDE_SLOT = CAROM_MAX_TILE_CORNERS };
_Static_assert(FIRST_SIDE_SLOT + SIDES == CAROM_CELL_SURFACES, "each piece needs a slot");

/// A part of a cell's side, which runs from 0 to 1.
typedef struct {
    float low, high;
} side_part;

/// It is past the side's end, so it leaves an edge whole, as the piece below.
static const side_part no_cover = {2, 2};

typedef struct {
    uint32_t flags, category, tag;
    uint32_t slots;          ///< A bit for each that may hold a wall.
    uint32_t slots_on_sides; ///< Those of them that a neighbour may cover.
    side_part covers[SIDES];
    uint8_t slot_edges[CAROM_CELL_SURFACES], slot_sides[CAROM_CELL_SURFACES];
    uint32_t edge_count;
    vec corners[CAROM_MAX_TILE_CORNERS + 1]; ///< Clockwise with y up, and then the first again.
} tile_form;

#define tile_prepare NAME(tile_prepare)
/// `given` is a public tile, perhaps from an older header.
carom_status tile_prepare(tile_form *form, const void *given);

/// Shortens a slot's edge, which lies along a side, to the slot's piece. False if there is none.
static inline bool trim_to_piece(vec ends[2], uint32_t slot, int side, side_part cover)
{
    int along = 1 - side / 2;
    float *first = &AXES(ends[0])[along], *second = &AXES(ends[1])[along];
    if (slot < FIRST_SIDE_SLOT) {
        *first = min_float(*first, cover.low);
        *second = min_float(*second, cover.low);
    } else {
        *first = max_float(*first, cover.high);
        *second = max_float(*second, cover.high);
    }
    return *first != *second;
}
