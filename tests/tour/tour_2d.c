// The tour in 2D, whose own stop is a tile grid, sectors and flat views.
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

static void visit_sectors(tour *t)
{
    enum { MOST = 32 };
    carom2_level *level = make_level(t, ROOM, SHARDS);
    for (int round = 0; round < 40; round++) {
        vec start = draw_vec(t, ROOM), corners[MOST];
        vec move = draw_vec(t, ROOM);
        uint32_t sector, found[MOST];
        size_t count;
        CHECK(carom2_level_find_sector(level, start, &sector));
        CHECK(carom2_level_get_sector_polygon(level, sector, corners, MOST, &count));
        NOTE_LIST(t, corners, count);
        CHECK(carom2_level_get_sector_walls(level, sector, found, MOST, &count));
        NOTE_LIST(t, found, count);
        CHECK(carom2_level_find_sectors_on_ray(level, start, move, found, MOST, &count));
        NOTE_LIST(t, found, count);
        CHECK(carom2_level_find_sectors_on_sweep(level, start, move, 0.5f, found, MOST, &count));
        NOTE_LIST(t, found, count);
    }
    carom2_level_destroy(level);
}

static void visit_views(tour *t)
{
    const carom_region_def def = region_def(t);
    carom2_region *region;
    CHECK(carom2_region_create_polygon(&def, (vec[]){{-5, -3}, {6, -1}, {1, 7}}, 3, &region));
    use_region(t, region);
    const carom2_view view = {{-3, 1}, {5, -2}, 0.75f, 0.125f, 9};
    CHECK(carom2_region_create_view(&def, &view, &region));
    use_region(t, region);
    const float matrix[9] = {0.25f, 0.125f, 0.0625f, -0.125f, 0.375f, 0, 0.5f, -0.25f, 1};
    CHECK(carom2_region_create_frustum(&def, matrix, &region));
    use_region(t, region);
}

static void visit_2d(tour *t)
{
    visit_grid(t);
    visit_sectors(t);
    visit_views(t);
}

void tour_2d(tour_means means, uint64_t hashes[STOP_COUNT]) { visit_all(means, visit_2d, hashes); }
