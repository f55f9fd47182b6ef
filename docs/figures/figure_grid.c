// A tile grid's walls, before and after the cell that a ray hits is dug out.
#include <math.h>
#include <string.h>

#include "canvas.h"

enum { COLUMNS = 12, ROWS = 7, MOST_WALLS = 256 };

static const char symbols[] = " #/ab-o";
static const char *const rows_from_the_top[ROWS] = {
    "            ", //
    "            ", //
    "   ---      ", //
    "        /###", //
    "o   ab######", //
    "############", //
    "############", //
};

static void make_palette(carom2_tile palette[sizeof symbols - 1])
{
    const carom2_vec rock[] = {{0.3f, 0}, {0.8f, 0}, {0.95f, 0.45f}, {0.6f, 0.85f}, {0.15f, 0.55f}};
    palette[0] = palette[6] = carom2_tile_empty();
    palette[1] = carom2_tile_solid();
    palette[2] = carom2_tile_slope(CAROM_SIDE_LOW_Y, 0, 1);
    palette[3] = carom2_tile_slope(CAROM_SIDE_LOW_Y, 0, 0.5f);
    palette[4] = carom2_tile_slope(CAROM_SIDE_LOW_Y, 0.5f, 1);
    palette[5] = carom2_tile_one_way(CAROM_SIDE_HIGH_Y);
    palette[6].corner_count = 5;
    memcpy(palette[6].corners, rock, sizeof rock);
}

static void draw_cell(canvas *c, const carom2_tile *tile, carom2_cell cell, colour fill,
                      colour edge)
{
    carom2_vec corners[CAROM_MAX_TILE_CORNERS];
    for (uint32_t k = 0; k < tile->corner_count; k++)
        corners[k] =
            (carom2_vec){(float)cell.x + tile->corners[k].x, (float)cell.y + tile->corners[k].y};
    if (tile->corner_count > 0)
        draw_polygon(c, corners, tile->corner_count, fill, edge);
}

static void draw_grid(canvas *c, const carom2_level *level, const carom2_tile *palette)
{
    for (int k = 0; k < COLUMNS * ROWS; k++) {
        carom2_cell cell = {k % COLUMNS, k / COLUMNS};
        uint32_t tile;
        must(carom2_level_get_cell(level, cell, &tile));
        draw_cell(c, &palette[1], cell, 0, faded(grey, 0.12));
        draw_cell(c, &palette[tile], cell,
                  palette[tile].one_way.y != 0 ? faded(green, 0.1) : faded(grey, 0.25), 0);
    }
    uint32_t walls[MOST_WALLS];
    size_t count;
    carom2_bounds all = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    must(carom2_level_query_box(level, all, NULL, walls, MOST_WALLS, &count));
    for (size_t k = 0; k < count; k++) {
        carom2_surface wall;
        must(carom2_level_get_surface(level, walls[k], &wall));
        draw_line(c, wall.corners[0], wall.corners[1], 2.5, wall.flags != 0 ? green : ink);
    }
}

/// Draws a panel, and returns the cell that its ray hits.
static carom2_cell shoot(canvas *c, const char *title, const carom2_level *level,
                         const carom2_tile *palette)
{
    const carom2_vec start = {8.2f, 6.5f}, move = {3, -6};
    carom2_hit hit;
    carom2_cell cell;
    must(carom2_level_cast_ray(level, start, move, NULL, &hit));
    must(carom2_level_get_surface_cell(level, hit.surface, &cell));
    canvas_begin_panel(c, title, "The ray hits cell (%d, %d).", cell.x, cell.y);
    draw_cell(c, &palette[1], cell, faded(amber, 0.6), 0);
    draw_grid(c, level, palette);
    draw_arrow(c, start, hit.point, 2, blue);
    return cell;
}

int main(void)
{
    carom2_tile palette[sizeof symbols - 1];
    make_palette(palette);
    uint16_t cells[ROWS * COLUMNS];
    for (int k = 0; k < ROWS * COLUMNS; k++) {
        char symbol = rows_from_the_top[ROWS - 1 - k / COLUMNS][k % COLUMNS];
        cells[k] = (uint16_t)(strchr(symbols, symbol) - symbols);
    }
    carom2_level *level;
    must(carom2_level_create_grid(NULL, palette, sizeof symbols - 1, cells, COLUMNS, ROWS, &level));

    canvas c = canvas_open(2, (carom2_bounds){{-0.4f, -0.4f}, {COLUMNS + 0.4f, ROWS + 0.4f}});
    must(carom2_level_set_cell(level, shoot(&c, "Only bare edges are walls", level, palette), 0));
    shoot(&c, "Digging bares the neighbours' edges", level, palette);
    canvas_save(&c, "tile-grid.png");
    carom2_level_destroy(level);
    return 0;
}
