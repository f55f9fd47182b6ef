/// Tile grids: levels that are made from an array of cells, and edited a cell at a time.
///
/// A grid is a `carom2_level` that is declared solid, with open space all round it. Its walls are
/// its tiles' edges, less the parts that neighbours cover, and their fronts face out of the tiles.
/// Its bounds are those of all its cells. Its sectors are its cells, numbered row by row.
///
/// Each cell has `CAROM_CELL_SURFACES` surface indices, which the statistics count. One that is not
/// in use reads as a disabled surface of category 0, and cannot be enabled.
///
/// A function that reads or edits a grid refuses any other level with `CAROM_ERROR_NOT_GRID`, and a
/// cell or a tile that does not exist with `CAROM_ERROR_BAD_INDEX`.
#ifndef CAROM2_GRID_H
#define CAROM2_GRID_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_GRID_SIDE ((size_t)1 << 16) ///< Of columns, and of rows.
#define CAROM_MAX_CELLS ((size_t)1 << 26)
#define CAROM_MAX_TILES ((size_t)1 << 16)
#define CAROM_MAX_TILE_CORNERS 12
#define CAROM_CELL_SURFACES 16

/// A column and a row, which count from 0 along +x and +y.
typedef struct {
    int32_t x, y;
} carom2_cell;

/// A side of a cell. With y up a cell's top is its high y, and with y down its low y.
typedef enum {
    CAROM_SIDE_LOW_X = 0,
    CAROM_SIDE_HIGH_X,
    CAROM_SIDE_LOW_Y,
    CAROM_SIDE_HIGH_Y,
} carom_side;

/// What a cell may hold. Start from one of the makers below, and change fields.
typedef struct {
    uint32_t size;         ///< Set by the makers.
    uint32_t corner_count; ///< 0 for an empty tile.
    /// A convex polygon, in either order, in a cell that runs from (0, 0) to (1, 1). Corners may
    /// repeat or be in line, but must enclose some area.
    carom2_vec corners[CAROM_MAX_TILE_CORNERS];
    /// If it is not zero, the tile has only the edges that face this way, and they are one-way. It
    /// is then no solid matter, and covers nothing.
    carom2_vec one_way;
    /// A tile covers a neighbour's edge only if its category has every bit of the neighbour's, so
    /// that no filter finds a hole.
    uint32_t category;
    uint32_t tag;
} carom2_tile;

/// Nothing. Like every maker's tile, it has category 1 and tag 0.
static inline carom2_tile carom2_tile_empty(void)
{
    carom2_tile tile = {sizeof tile, 0, {{0, 0}}, {0, 0}, 1, 0};
    return tile;
}

/// Stands on the `base` side. Its height, from 0 to 1, is `first` at the low end of that side and
/// `second` at the high end. Equal heights make a slab.
static inline carom2_tile carom2_tile_slope(carom_side base, float first, float second)
{
    const float along[] = {0, 1, 1, 0}, heights[] = {0, 0, second, first};
    carom2_tile tile = carom2_tile_empty();
    tile.corner_count = 4;
    if ((unsigned)base > CAROM_SIDE_HIGH_Y)
        tile.size = 0; // So that it is refused.
    for (int k = 0; k < 4; k++) {
        bool hangs = base == CAROM_SIDE_HIGH_X || base == CAROM_SIDE_HIGH_Y;
        float across = hangs ? 1 - heights[k] : heights[k];
        tile.corners[k].x = base < CAROM_SIDE_LOW_Y ? across : along[k];
        tile.corners[k].y = base < CAROM_SIDE_LOW_Y ? along[k] : across;
    }
    return tile;
}

/// Fills the cell.
static inline carom2_tile carom2_tile_solid(void)
{
    return carom2_tile_slope(CAROM_SIDE_LOW_Y, 1, 1);
}

/// A ledge along one side, which blocks only what comes into the cell through that side.
static inline carom2_tile carom2_tile_one_way(carom_side side)
{
    carom2_tile tile = carom2_tile_slope(side, 1, 1);
    tile.one_way.x = (float)((side == CAROM_SIDE_HIGH_X) - (side == CAROM_SIDE_LOW_X));
    tile.one_way.y = (float)((side == CAROM_SIDE_HIGH_Y) - (side == CAROM_SIDE_LOW_Y));
    return tile;
}

typedef struct {
    uint32_t size;     ///< Set by `carom2_grid_def_default`.
    carom2_vec origin; ///< The low corner of cell (0, 0).
    /// On each axis, at least 1e-15, and at least 2^-18 of the grid's greatest coordinate on it.
    carom2_vec cell_size;
    carom_allocator allocator;
} carom2_grid_def;

static inline carom2_grid_def carom2_grid_def_default(void)
{
    carom2_grid_def def = {sizeof def, {0, 0}, {1, 1}, {NULL, NULL, NULL}};
    return def;
}

/// Builds a grid from copies of the arrays. `cells[y * columns + x]` is an index into `palette`;
/// null `cells` means all 0. There must be at least one column, row and tile.
CAROM_API carom_status carom2_level_create_grid(const carom2_grid_def *def,
                                                const carom2_tile *palette, size_t tile_count,
                                                const uint16_t *cells, size_t columns, size_t rows,
                                                carom2_level **out);

/// Puts a tile of the palette in a cell, in constant time and without allocating, and enables the
/// cell's surfaces. Only those and its four neighbours' change. No world that uses the level may be
/// stepping. A body whose centre is buried stays in the solid matter until it is dug out or moved.
CAROM_API carom_status carom2_level_set_cell(carom2_level *level, carom2_cell cell, uint32_t tile);

/// Gives the index in the palette of a cell's tile.
CAROM_API carom_status carom2_level_get_cell(const carom2_level *level, carom2_cell cell,
                                             uint32_t *tile);

/// The cell that a surface belongs to, as for a hit, a contact or an impact. No edit changes it.
CAROM_API carom_status carom2_level_get_surface_cell(const carom2_level *level, uint32_t surface,
                                                     carom2_cell *cell);

/// Finds the cell that holds a point. A point on a border belongs to one side, and one outside the
/// grid's bounds gives `CAROM_ERROR_BAD_INDEX`.
CAROM_API carom_status carom2_level_find_cell(const carom2_level *level, carom2_vec point,
                                              carom2_cell *cell);

/// Where a cell lies, with the very numbers that its walls have.
CAROM_API carom_status carom2_level_get_cell_bounds(const carom2_level *level, carom2_cell cell,
                                                    carom2_bounds *bounds);

#ifdef __cplusplus
}
#endif
#endif
