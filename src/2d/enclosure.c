// Whether the walls enclose a point: the parity of those that cross a ray from it along +x.
#include "grid.h"
#include "walk.h"

static bool holds_point(const surface *wall, vec point)
{
    return bounds_contain(surface_bounds(wall), (bounds){point, point}) &&
           surface_side(wall, point) == 0;
}

/// How far along the ray a wall crosses it, or -1. An end that is level with the ray counts as
/// below it, so that two walls which meet there are counted rightly.
static double crossing_of(const surface *wall, vec point)
{
    vec a = wall->corners[0], b = wall->corners[1];
    if ((a.y > point.y) == (b.y > point.y) || (surface_side(wall, point) > 0) != (b.y > a.y))
        return -1;
    dvec along = dvec_between(a, b), way = dvec_between(a, point);
    return max_double(way.y / along.y * along.x - way.x, 0);
}

/// Its edges count as part of it.
static bool tile_holds(const grid *g, cell c, vec point)
{
    const tile_form *tile = tile_in(g, c);
    bool enclosed = false;
    for (uint32_t k = 0; k < tile->edge_count; k++) {
        surface edge = {.corners = {place_in_cell(g, c, tile->corners[k]),
                                    place_in_cell(g, c, tile->corners[k + 1])}};
        if (holds_point(&edge, point))
            return true;
        enclosed ^= crossing_of(&edge, point) >= 0;
    }
    return enclosed;
}

/// A grid is solid, so its surfaces need not be told from its matter, and only its tiles are asked.
static place_kind locate_in_grid(const grid *g, vec point)
{
    cell_block block = cells_near(g, (bounds){point, point}, 0);
    FOR_EACH_CELL (c, block)
        if (tile_in(g, c)->flags == 0 && tile_holds(g, c, point))
            return PLACE_ENCLOSED;
    return PLACE_OUTSIDE;
}

place_kind tree_locate(const tree *t, vec point)
{
    if (t->grid != NULL)
        return locate_in_grid(t->grid, point);
    if (!bounds_contain(t->frame, (bounds){point, point}))
        return PLACE_OUTSIDE;
    double length = (double)t->frame.max.x - point.x;
    bool enclosed = false;
    walk w;
    walk_begin(&w, t, widen(point), (dvec){1, 0}, 0, length);
    for (stretch next; walk_next(&w, length, &next);) {
        sector here = t->sectors.items[next.link];
        for (uint32_t k = here.first; k < here.first + here.count; k++) {
            const surface *wall = &t->surfaces[t->walls.items[k]];
            if (wall->flags & (CAROM_SURFACE_ONE_WAY | CAROM_SURFACE_DISABLED))
                continue;
            if (next.from == 0 && holds_point(wall, point))
                return PLACE_ON_SURFACE;
            // A wall is in many sectors, but its crossing is in only one stretch.
            double crossing = crossing_of(wall, point);
            enclosed ^= crossing >= next.from && crossing < next.to;
        }
    }
    return enclosed ? PLACE_ENCLOSED : PLACE_OUTSIDE;
}
