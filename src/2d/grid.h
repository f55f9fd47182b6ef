// A tile grid, which stands in for a 2D level's tree. It stores which walls each cell has, and
// makes a wall from the cell's tile and its neighbour whenever one is asked for.
#pragma once

#include "tile.h"
#include "tree.h"

enum { WORD_BITS = 32 };

typedef struct {
    uint16_t tile;
    uint16_t walls;    ///< A bit for each slot that holds one.
    uint16_t disabled; ///< By slot too.
} cell_state;

/// A cell's column and row, by axis.
typedef struct {
    int32_t at[2];
} cell;

/// A bit for each cell that has any wall. A walk reads only these until it finds one.
typedef struct {
    uint32_t *words;
    size_t words_per_line;
} line_marks;

typedef struct grid {
    dvec origin, cell_size;
    int32_t counts[2]; ///< Of columns and of rows.
    double rounding;   ///< No corner of a wall is this far out of its cell.
    size_t tile_count;
    tile_form *tiles;
    cell_state *cells;
    line_marks marks[2]; ///< Column by column, and row by row.
} grid;

ALWAYS_INLINE uint32_t cell_number(const grid *g, cell c)
{
    return (uint32_t)(c.at[1] * g->counts[0] + c.at[0]);
}

static inline cell numbered_cell(const grid *g, uint32_t number)
{
    return (cell){{(int32_t)number % g->counts[0], (int32_t)number / g->counts[0]}};
}

ALWAYS_INLINE bool has_cell(const grid *g, cell c)
{
    return (uint32_t)c.at[0] < (uint32_t)g->counts[0] && (uint32_t)c.at[1] < (uint32_t)g->counts[1];
}

ALWAYS_INLINE cell cell_beside(cell c, int side)
{
    int32_t step = 2 * (side & 1) - 1;
    return (cell){{c.at[0] + (side < 2 ? step : 0), c.at[1] + (side < 2 ? 0 : step)}};
}

ALWAYS_INLINE const tile_form *tile_in(const grid *g, cell c)
{
    return &g->tiles[g->cells[cell_number(g, c)].tile];
}

/// Where a point of a cell's tile lies. The sum comes first, so that a corner has the same bits
/// from whichever cell it is reached.
ALWAYS_INLINE vec place_in_cell(const grid *g, cell c, vec point)
{
    return narrow((dvec){g->origin.x + (c.at[0] + (double)point.x) * g->cell_size.x,
                         g->origin.y + (c.at[1] + (double)point.y) * g->cell_size.y});
}

static inline bounds cell_bounds(const grid *g, cell c)
{
    return (bounds){place_in_cell(g, c, vec_splat(0)), place_in_cell(g, c, vec_splat(1))};
}

ALWAYS_INLINE dvec in_cells(const grid *g, dvec lengths)
{
    return (dvec){lengths.x / g->cell_size.x, lengths.y / g->cell_size.y};
}

/// The column or row at a coordinate that is counted in cells, or else the nearest.
ALWAYS_INLINE int32_t line_at(double coordinate, int32_t count)
{
    return (int32_t)min_double(max_double(coordinate, 0), count - 1);
}

/// The cell that holds a point, or else the nearest.
ALWAYS_INLINE cell cell_at(const grid *g, dvec point)
{
    dvec place = in_cells(g, dvec_subtract(point, g->origin));
    return (cell){{line_at(place.x, g->counts[0]), line_at(place.y, g->counts[1])}};
}

/// The cells from `first` to `last` on each axis.
typedef struct {
    cell first, last;
} cell_block;

/// Holds every cell whose tile may come within `reach` of a box, and at least the nearest.
static inline cell_block cells_near(const grid *g, bounds box, double reach)
{
    double far = reach * (1 + FLT_EPSILON) + g->rounding;
    dvec margin = {far, far};
    return (cell_block){cell_at(g, dvec_subtract(widen(box.min), margin)),
                        cell_at(g, dvec_add(widen(box.max), margin))};
}

/// Runs the statement that follows for each cell `c` of a block, in the order of their numbers.
#define FOR_EACH_CELL(c, block) /* NOLINTBEGIN(bugprone-macro-parentheses) */                      \
    for (cell c = (block).first; c.at[1] <= (block).last.at[1]; c.at[1]++)                         \
        for (c.at[0] = (block).first.at[0]; c.at[0] <= (block).last.at[0];                         \
             c.at[0]++) /* NOLINTEND(bugprone-macro-parentheses) */

/// What the neighbour on one side of a cell covers of a tile there.
ALWAYS_INLINE side_part cover_beside(const grid *g, cell c, const tile_form *own, int side)
{
    cell next = cell_beside(c, side);
    if (!has_cell(g, next))
        return no_cover;
    const tile_form *other = tile_in(g, next);
    return own->category & ~other->category ? no_cover : other->covers[side ^ 1];
}

/// The ends, within the cell, of the wall in one of its tile's slots. False if all is covered.
ALWAYS_INLINE bool find_piece(const grid *g, cell c, const tile_form *own, uint32_t slot,
                              vec ends[2])
{
    memcpy(ends, &own->corners[own->slot_edges[slot]], 2 * sizeof *ends);
    int side = own->slot_sides[slot];
    return side == NO_SIDE || trim_to_piece(ends, slot, side, cover_beside(g, c, own, side));
}

/// The slot must hold one.
ALWAYS_INLINE surface wall_in(const grid *g, cell c, uint32_t slot)
{
    const tile_form *own = tile_in(g, c);
    bool disabled = g->cells[cell_number(g, c)].disabled >> slot & 1;
    vec ends[2];
    find_piece(g, c, own, slot, ends);
    return (surface){{place_in_cell(g, c, ends[0]), place_in_cell(g, c, ends[1])},
                     own->flags | (disabled ? CAROM_SURFACE_DISABLED : 0),
                     own->category,
                     own->tag};
}

typedef void wall_taker(void *context, uint32_t index, const surface *wall);

/// Hands over a cell's walls, disabled ones too, in rising order. Each lasts only for the call.
ALWAYS_INLINE void take_walls(const grid *g, cell c, wall_taker *take, void *context)
{
    uint32_t number = cell_number(g, c);
    // The rows on either side are far off in memory, and most walls need them.
    prefetch(&g->cells[c.at[1] > 0 ? number - (uint32_t)g->counts[0] : number]);
    prefetch(&g->cells[c.at[1] < g->counts[1] - 1 ? number + (uint32_t)g->counts[0] : number]);
    for (uint32_t slots = g->cells[number].walls; slots != 0; slots &= slots - 1) {
        surface wall = wall_in(g, c, lowest_bit(slots));
        take(context, number * CAROM_CELL_SURFACES + lowest_bit(slots), &wall);
    }
}
