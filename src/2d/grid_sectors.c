#include "grid_sectors.h"

#include "grid_walk.h"

bounds grid_sector_box(const tree *t, uint32_t index)
{
    cell c = numbered_cell(t->grid, index);
    bounds box = cell_bounds(t->grid, c);
    FOR_EACH_AXIS (k) {
        if (c.at[k] == 0)
            AXES(box.min)[k] = AXES(t->frame.min)[k];
        if (c.at[k] == t->grid->counts[k] - 1)
            AXES(box.max)[k] = AXES(t->frame.max)[k];
    }
    return box;
}

typedef struct {
    bounds box;
    uint32_t *walls;
    size_t count, capacity;
} wall_list;

static void list_if_touching(void *context, uint32_t index, const surface *wall)
{
    wall_list *list = context;
    if (bounds_overlap(surface_bounds(wall), list->box) && !surface_passes_by(wall, list->box) &&
        list->count++ < list->capacity)
        list->walls[list->count - 1] = index;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through the list.
size_t grid_list_sector_walls(const grid *g, uint32_t index, uint32_t *walls, size_t capacity)
{
    wall_list list = {cell_bounds(g, numbered_cell(g, index)), walls, 0, capacity};
    cell_block block = cells_near(g, list.box, 0);
    FOR_EACH_CELL (c, block)
        take_walls(g, c, list_if_touching, &list);
    return list.count;
}

static grid_walk walk_ray(const grid *g, vec start, vec move, double reach)
{
    return grid_walk_begin(g, start, widen(move), (dvec){reach, reach}, 1);
}

static bool walk_touches(grid_walk w, cell c)
{
    if (!grid_walk_has_line(&w, c.at[w.axis]))
        return false;
    cell_run run = grid_walk_run(&w, c.at[w.axis]);
    return run.low <= c.at[1 - w.axis] && c.at[1 - w.axis] <= run.high;
}

size_t grid_list_sectors(const grid *g, const vec *starts, const vec *moves, size_t ray_count,
                         double reach, uint32_t *sectors, size_t capacity)
{
    size_t count = 0;
    reach += reach > 0 ? g->rounding : 0;
    for (size_t ray = 0; ray < ray_count; ray++) {
        grid_walk w = walk_ray(g, starts[ray], moves[ray], reach);
        for (int32_t line = w.first; line != w.last + w.step; line += w.step) {
            cell_run run = grid_walk_run(&w, line);
            for (int32_t k = 0; k <= run.high - run.low; k++) {
                cell c = cell_of_line(w.axis, line, w.within.move > 0 ? run.low + k : run.high - k);
                size_t earlier = ray;
                while (
                    earlier > 0 &&
                    !walk_touches(walk_ray(g, starts[earlier - 1], moves[earlier - 1], reach), c))
                    earlier--;
                if (earlier == 0 && count++ < capacity)
                    sectors[count - 1] = cell_number(g, c);
            }
        }
    }
    return count;
}
