#include "layout.h"

transform isometric_projection(point cell_size, double rows)
{
    double across = cell_size.x / cell_size.y / 2;
    return (transform){{across, 0.5}, {-across, 0.5}, {floor(rows * cell_size.x / 2), 0}};
}

/// Every cell is an octagon: its `flat` sides are level and upright, and the others slope by
/// `slope`. A rectangle has no slopes, a diamond no flats, and a hexagon one pair of them.
static void shape_cells(layout *l, point flat, point slope)
{
    point far = plus(slope, flat), size = plus(far, slope);
    const point corners[CELL_CORNERS] = {{0, far.y},      {0, slope.y},      {slope.x, 0},
                                         {far.x, 0},      {size.x, slope.y}, {size.x, far.y},
                                         {far.x, size.y}, {slope.x, size.y}};
    memcpy(l->corners, corners, sizeof corners);
    l->step = far;
    l->cell_height = size.y;
}

static void read_stagger(job *j, const node *map, layout *l)
{
    static const char *const axes[] = {"y", "x", NULL}, *const indices[] = {"odd", "even", NULL};
    l->staggers_x = word_of(j, map, "staggeraxis", axes) == 1;
    l->staggers_even = word_of(j, map, "staggerindex", indices) == 1;
    int64_t longest = (int64_t)(l->staggers_x ? l->tile_size.x : l->tile_size.y);
    double side = l->orientation == HEXAGONAL
                      ? (double)integer_of(j, map, "hexsidelength", 0, longest, 0)
                      : 0;
    point flat = l->staggers_x ? (point){side, 0} : (point){0, side};
    point slope = times(minus(l->tile_size, flat), 0.5);
    shape_cells(l, flat, (point){floor(slope.x), floor(slope.y)}); // Tiled rounds these down.
    if (l->step.x == 0 || l->step.y == 0)
        fault(j, map->where, "staggered cells must be at least 2 pixels wide and high");
}

layout read_layout(job *j, const node *map)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    const int64_t most = (int64_t)MAX_PIXELS;
    const point none = {0, 0};
    layout l = {.projection = shift_by(none)};
    l.orientation = (orientation)word_of(j, map, "orientation", orientations);
    l.tile_size.x = (double)integer_of(j, map, "tilewidth", 1, most, NEEDED);
    l.tile_size.y = (double)integer_of(j, map, "tileheight", 1, most, NEEDED);
    if (l.orientation == ORTHOGONAL) {
        shape_cells(&l, l.tile_size, none);
    } else if (l.orientation == ISOMETRIC) {
        shape_cells(&l, none, times(l.tile_size, 0.5));
        double rows = (double)integer_of(j, map, "height", 0, most, NEEDED);
        l.projection = isometric_projection(l.tile_size, rows);
        l.origin = l.projection.origin;
    } else {
        read_stagger(j, map, &l);
    }
    return l;
}

lattice_point locate_cell(const layout *l, int32_t column, int32_t row)
{
    if (l->orientation == ORTHOGONAL)
        return (lattice_point){column, row};
    if (l->orientation == ISOMETRIC)
        return (lattice_point){column - row - 1, column + row};
    bool is_shifted = ((l->staggers_x ? column : row) % 2 == 0) == l->staggers_even;
    return l->staggers_x ? (lattice_point){column, 2 * row + is_shifted}
                         : (lattice_point){2 * column + is_shifted, row};
}
