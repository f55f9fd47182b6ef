// The tour in 2D, whose own stop is a tile grid.
#include <carom/carom2.h>

#define DIM 2
#define NAME(name) carom2_##name
#include "world_stops.h"

static void visit_grid(tour *t)
{
    enum { ACROSS = 2 * ROOM, TILES = 4 };
    const carom2_tile palette[TILES] = {carom2_tile_empty(), carom2_tile_solid(),
                                        carom2_tile_slope(CAROM_SIDE_LOW_Y, 0.25f, 1),
                                        carom2_tile_one_way(CAROM_SIDE_HIGH_Y)};
    uint16_t cells[ACROSS * ACROSS];
    for (int k = 0; k < ACROSS * ACROSS; k++)
        cells[k] = (uint16_t)(k < ACROSS ? 1 : draw_below(t, 3) ? 0 : draw_below(t, TILES));
    carom2_grid_def def = carom2_grid_def_default();
    def.origin = splat(-ROOM);
    carom2_level *grid;
    CHECK(carom2_level_create_grid(&def, palette, TILES, cells, ACROSS, ACROSS, &grid));
    walk(t, grid);
    CHECK(carom2_level_set_cell(grid, (carom2_cell){ROOM, 0}, 0));
    survey(t, grid);
    carom2_level_destroy(grid);
}

void tour_2d(tour_means means, uint64_t hashes[STOP_COUNT])
{
    visit_all(means, visit_grid, hashes);
}
