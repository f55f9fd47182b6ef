// A random walk through a tile grid, which only 2D has.
#pragma once

#include "mover/wander.h"

enum { GRID_SIDE = 40, GRID_TILES = 16 };

/// Tile 0 is empty and tile 1 solid. The rest are slopes and slabs on each side, a diamond and a
/// one-way ledge.
static inline void fill_palette(carom2_tile *palette)
{
    const float heights[3][2] = {{0, 1}, {1, 0.5f}, {0.25f, 0.25f}};
    palette[0] = carom2_tile_empty();
    palette[1] = palette[14] = carom2_tile_solid();
    for (int k = 0; k < 12; k++)
        palette[2 + k] =
            carom2_tile_slope((carom_side)(k % 4), heights[k / 4][0], heights[k / 4][1]);
    memcpy(palette[14].corners, (vec[]){{0.5f, 0}, {1, 0.5f}, {0.5f, 1}, {0, 0.5f}},
           4 * sizeof(vec));
    palette[15] = carom2_tile_one_way(CAROM_SIDE_HIGH_Y);
    palette[15].category = 2;
}

/// Cells are from a thousandth to a thousand across, and some movers are just as wide.
static inline const char *wander_in_grid(wanderer *w, carom_shape_kind kind, int seed, long moves)
{
    w->random = (rng){(uint64_t)seed};
    carom2_tile palette[GRID_TILES];
    fill_palette(palette);
    uint16_t cells[GRID_SIDE * GRID_SIDE];
    for (int k = 0; k < GRID_SIDE * GRID_SIDE; k++) {
        int x = abs(2 * (k % GRID_SIDE) + 1 - GRID_SIDE),
            y = abs(2 * (k / GRID_SIDE) + 1 - GRID_SIDE);
        uint32_t tile = random_below(&w->random, 2) ? 1 : random_below(&w->random, GRID_TILES);
        bool is_open = (x < 4 && y < 4) || random_below(&w->random, 10) < 7;
        cells[k] = x == GRID_SIDE - 1 || y == GRID_SIDE - 1 ? 1 : is_open ? 0 : (uint16_t)tile;
    }
    float side = (float)pow(10, random_between(&w->random, -3, 3));
    carom2_grid_def def = carom2_grid_def_default();
    def.cell_size = vec_splat(side);
    carom2_level *grid = NULL;
    carom2_level_create_grid(&def, palette, GRID_TILES, cells, GRID_SIDE, GRID_SIDE, &grid);
    w->level = grid;
    w->radius = side * (seed % 4 == 0 ? 0.5f : random_between(&w->random, 0.1, 0.45));
    w->mover = carom2_mover_make(wanderer_shape(kind, w->radius), vec_splat(side * GRID_SIDE / 2));
    const char *fault = wander(w, moves);
    carom2_level_destroy(grid);
    return fault;
}
