// Grids for tests: a palette of every kind of tile, random maps, and an ordinary level as a twin.
#pragma once

#include <stdlib.h>

#include "dim.h"
#include "support/test.h"

enum { EMPTY, SOLID, RISE, FALL, LOW_RISE, HIGH_RISE, PLAIN_TILES = 12, LEDGE = 12, TILES = 16 };
enum { COLUMNS = 11, ROWS = 8, SLOTS = COLUMNS * ROWS * CAROM_CELL_SURFACES };

static inline carom2_tile polygon_tile(const vec *corners, size_t count)
{
    carom2_tile tile = carom2_tile_empty();
    tile.corner_count = (uint32_t)count;
    memcpy(tile.corners, corners, count * sizeof *corners);
    return tile;
}

/// Corners along a cell's sides are at quarters. The plain tiles are two-way and of category 1.
static inline carom2_tile tile_of(uint32_t index)
{
    static const vec twelve[] = {{.25f, 0},  {.75f, 0},  {.9f, .1f}, {1, .25f},
                                 {1, .75f},  {.9f, .9f}, {.75f, 1},  {.25f, 1},
                                 {.1f, .9f}, {0, .75f},  {0, .25f},  {.1f, .1f}};
    static const vec diamond[] = {{0.5f, 0}, {0, 0.5f}, {0.5f, 1}, {1, 0.5f}};
    static const vec island[] = {{0.2f, 0.3f}, {0.7f, 0.1f}, {0.6f, 0.9f}};
    static const vec in_line[] = {{0.25f, 0}, {0.5f, 0}, {0.5f, 0}, {0.5f, 1}, {0, 1}, {0, 0}};
    carom2_tile tiles[TILES] = {carom2_tile_empty(),
                                carom2_tile_solid(),
                                carom2_tile_slope(CAROM_SIDE_LOW_Y, 0, 1),
                                carom2_tile_slope(CAROM_SIDE_LOW_Y, 1, 0),
                                carom2_tile_slope(CAROM_SIDE_LOW_Y, 0, 0.5f),
                                carom2_tile_slope(CAROM_SIDE_LOW_Y, 0.5f, 1),
                                carom2_tile_slope(CAROM_SIDE_HIGH_Y, 0.25f, 0.75f),
                                carom2_tile_slope(CAROM_SIDE_HIGH_X, 0.5f, 0.5f),
                                polygon_tile(twelve, COUNT_OF(twelve)),
                                polygon_tile(diamond, COUNT_OF(diamond)),
                                polygon_tile(island, COUNT_OF(island)),
                                polygon_tile(in_line, COUNT_OF(in_line)),
                                carom2_tile_one_way(CAROM_SIDE_HIGH_Y),
                                carom2_tile_slope(CAROM_SIDE_LOW_Y, 0, 1),
                                carom2_tile_solid(),
                                carom2_tile_solid()};
    tiles[13].one_way = (vec){0, 1};
    tiles[14].category = 2;
    tiles[15].category = 3;
    tiles[index].tag = 100 + index;
    return tiles[index];
}

typedef struct {
    vec origin, cell_size;
} layout;

/// All but the first have corners that are rounded.
static const layout layouts[] = {{{0, 0}, {1, 1}},
                                 {{-0.53f, -1.7f}, {0.1f, 0.37f}},
                                 {{3000.3f, -777.7f}, {3.3f, 1.1f}},
                                 {{-3e-9f, 1e-9f}, {7e-10f, 7e-10f}},
                                 {{1e12f, -3e12f}, {7e11f, 3e11f}}};

static inline vec place_in(layout at, double x, double y)
{
    return narrow((dvec){at.origin.x + x * at.cell_size.x, at.origin.y + y * at.cell_size.y});
}

static inline carom2_level *make_grid(layout at, const uint16_t *cells, size_t columns, size_t rows)
{
    carom2_tile palette[TILES];
    for (uint32_t k = 0; k < TILES; k++)
        palette[k] = tile_of(k);
    carom2_grid_def def = carom2_grid_def_default();
    def.origin = at.origin;
    def.cell_size = at.cell_size;
    carom2_level *l;
    assert_ok(carom2_level_create_grid(&def, palette, TILES, cells, columns, rows, &l));
    return l;
}

static inline void put(carom2_level *l, int x, int y, uint32_t tile)
{
    assert_ok(carom2_level_set_cell(l, (carom2_cell){x, y}, tile));
}

static inline uint16_t random_tile(rng *r, uint32_t kinds)
{
    return (uint16_t)random_below(r, random_below(r, 2) ? SOLID + 1 : kinds);
}

static inline carom2_level *random_grid(rng *r, layout at, uint32_t kinds)
{
    uint16_t cells[COLUMNS * ROWS];
    for (size_t k = 0; k < COUNT_OF(cells); k++)
        cells[k] = random_tile(r, kinds);
    return make_grid(at, cells, COLUMNS, ROWS);
}

static inline void edit_at_random(rng *r, carom2_level *l, uint32_t kinds, int edits)
{
    for (int k = 0; k < edits; k++) {
        int x = (int)random_below(r, COLUMNS), y = (int)random_below(r, ROWS);
        put(l, x, y, random_tile(r, kinds));
    }
}

/// In the grid or near it, and as often as not on a border, a corner or the middle of a cell.
static inline vec random_place(rng *r, layout at)
{
    double x = random_between(r, -2, COLUMNS + 2), y = random_between(r, -2, ROWS + 2);
    uint32_t snap = random_below(r, 6);
    return place_in(at, snap < 3 ? round(2 * x) / 2 : x, snap >= 1 && snap < 4 ? round(y) : y);
}

static inline carom2_surface surface_at(const carom2_level *l, uint32_t index)
{
    carom2_surface f;
    assert_ok(carom2_level_get_surface(l, index, &f));
    return f;
}

static inline bool is_open_at(const carom2_level *l, vec point)
{
    bool open;
    assert_ok(carom2_level_is_open(l, point, &open));
    return open;
}

/// An ordinary level with the same surfaces, indices and bounds as a random grid.
static inline carom2_level *twin_of(const carom2_level *l)
{
    static vec ends[2 * SLOTS];
    static uint32_t indices[2 * SLOTS], flags[SLOTS], categories[SLOTS], tags[SLOTS];
    bounds box;
    assert_ok(carom2_level_get_bounds(l, &box));
    for (uint32_t k = 0; k < SLOTS; k++) {
        carom2_surface f = surface_at(l, k);
        for (uint32_t end = 0; end < 2; end++) {
            vec parked = k % 2 ? box.min : box.max;
            ends[2 * k + end] = f.category != 0 ? f.corners[end] : parked;
            indices[2 * k + end] = 2 * k + end;
        }
        flags[k] = f.flags;
        categories[k] = f.category;
        tags[k] = f.tag;
    }
    carom_level_def def = carom_level_def_default();
    def.fill = CAROM_LEVEL_SOLID;
    def.sector_walls = SLOTS; // One sector, so every query is by brute force.
    def.flags = flags;
    def.categories = categories;
    def.tags = tags;
    carom2_level *twin;
    assert_ok(carom2_level_create(&def, ends, COUNT_OF(ends), indices, SLOTS, &twin));
    return twin;
}
