#include "check.h"

#include "failure.h"

#include <math.h>
#include <stdlib.h>

// A finer grid tests fewer walls for each path, and files a long wall under more cells.
enum { MAX_GRID_SIDE = 256 };

typedef struct {
    double x, y;
} position;

struct wall_check {
    const carom_level_file *file;
    const crowd *all;
    position *centres; // The last known point on each body's path.
    bool *has_crossed;
    crossings found;

    // A square grid over the level. A cell's walls run from its start to the next cell's.
    size_t side;
    position origin, cells_per_unit;
    size_t *starts;
    uint32_t *walls;
    size_t cells[MAX_GRID_SIDE * MAX_GRID_SIDE]; // Those under the latest segment.
};

static position widen(carom2_vec point) { return (position){point.x, point.y}; }

static position in_cells(const wall_check *check, position point)
{
    return (position){(point.x - check->origin.x) * check->cells_per_unit.x,
                      (point.y - check->origin.y) * check->cells_per_unit.y};
}

static size_t clamp_to_grid(const wall_check *check, double cell)
{
    return cell < 0 ? 0 : cell < (double)check->side ? (size_t)cell : check->side - 1;
}

/// Lists the cells that a segment touches, column by column, with a margin for rounding.
static size_t find_cells(wall_check *check, position from, position to)
{
    const double margin = 1e-3;
    position left = in_cells(check, from.x < to.x ? from : to);
    position right = in_cells(check, from.x < to.x ? to : from);
    size_t first = clamp_to_grid(check, left.x - margin), count = 0;
    size_t last = clamp_to_grid(check, right.x + margin);
    for (size_t column = first; column <= last; column++) {
        double enter = (double)column - margin, leave = (double)column + 1 + margin;
        double slope = right.x > left.x ? (right.y - left.y) / (right.x - left.x) : 0;
        double y0 = column > first && enter > left.x ? left.y + (enter - left.x) * slope : left.y;
        double y1 = column < last && leave < right.x ? left.y + (leave - left.x) * slope : right.y;
        size_t top = clamp_to_grid(check, (y0 < y1 ? y1 : y0) + margin);
        for (size_t row = clamp_to_grid(check, (y0 < y1 ? y0 : y1) - margin); row <= top; row++)
            check->cells[count++] = column * check->side + row;
    }
    return count;
}

static size_t find_wall_cells(wall_check *check, size_t wall)
{
    return find_cells(check, widen(wall_end(check->file, wall, 0)),
                      widen(wall_end(check->file, wall, 1)));
}

static void file_walls(wall_check *check, carom2_bounds bounds)
{
    size_t wall_count = check->file->surface_count;
    double side = fmin(MAX_GRID_SIDE, 1 + floor(2 * sqrt((double)wall_count)));
    double width = (double)bounds.max.x - bounds.min.x,
           height = (double)bounds.max.y - bounds.min.y;
    check->side = (size_t)side;
    check->origin = widen(bounds.min);
    check->cells_per_unit =
        (position){width > 0 ? side / width : 0, height > 0 ? side / height : 0};

    size_t cell_count = check->side * check->side;
    check->starts = allocate(cell_count + 1, sizeof *check->starts);
    for (size_t wall = 0; wall < wall_count; wall++)
        for (size_t i = find_wall_cells(check, wall); i-- > 0;)
            check->starts[check->cells[i]]++;
    for (size_t cell = 1; cell <= cell_count; cell++)
        check->starts[cell] += check->starts[cell - 1];
    check->walls = allocate(check->starts[cell_count], sizeof *check->walls);
    for (size_t wall = 0; wall < wall_count; wall++)
        for (size_t i = find_wall_cells(check, wall); i-- > 0;)
            check->walls[--check->starts[check->cells[i]]] = (uint32_t)wall;
}

static int side_of(position from, position to, position point)
{
    double left = (to.x - from.x) * (point.y - from.y),
           right = (to.y - from.y) * (point.x - from.x);
    return (left > right) - (left < right);
}

/// Reaching the wall counts and leaving it does not, so a path that pauses on it is caught once.
static bool crosses(position from, position to, position a, position b)
{
    int before = side_of(a, b, from);
    return before != 0 && side_of(a, b, to) != before &&
           side_of(from, to, a) * side_of(from, to, b) <= 0;
}

static uint32_t find_crossed_wall(wall_check *check, position from, position to)
{
    for (size_t i = find_cells(check, from, to); i-- > 0;) {
        size_t cell = check->cells[i];
        for (size_t entry = check->starts[cell]; entry < check->starts[cell + 1]; entry++) {
            uint32_t wall = check->walls[entry];
            if (crosses(from, to, widen(wall_end(check->file, wall, 0)),
                        widen(wall_end(check->file, wall, 1))))
                return wall;
        }
    }
    return CAROM_NO_INDEX;
}

static void follow_to(wall_check *check, uint64_t step, size_t body, position centre)
{
    uint32_t wall = find_crossed_wall(check, check->centres[body], centre);
    check->centres[body] = centre;
    if (wall == CAROM_NO_INDEX || check->has_crossed[body])
        return;
    check->has_crossed[body] = true;
    if (check->found.count++ == 0)
        check->found = (crossings){1, step, body, wall};
}

/// `sign` is 1 for the body that the normal points to, and -1 for the other.
static void follow_to_impact(wall_check *check, uint64_t step, const carom2_impact *impact,
                             carom_body id, double sign)
{
    size_t body = body_number(check->all, id);
    position point = widen(impact->point);
    // The point is rounded, and may lie across the wall from a body that is smaller than that.
    double rounding = (fabs(point.x) + fabs(point.y)) * 0x1p-23 + 0x1p-100;
    double reach = sign * fmax(check->all->bodies[body].radius, rounding);
    follow_to(check, step, body,
              (position){point.x + reach * impact->normal.x, point.y + reach * impact->normal.y});
}

wall_check *start_check(const stage *place, const crowd *all)
{
    wall_check *check = allocate(1, sizeof *check);
    check->file = place->file;
    check->all = all;
    check->centres = allocate(all->count, sizeof *check->centres);
    check->has_crossed = allocate(all->count, sizeof *check->has_crossed);
    for (size_t body = 0; body < all->count; body++)
        check->centres[body] = widen(all->bodies[body].position);
    file_walls(check, place->bounds);
    return check;
}

void check_step(wall_check *check, uint64_t step, const carom2_impact *impacts, size_t count)
{
    for (const carom2_impact *impact = impacts; count-- > 0; impact++) {
        follow_to_impact(check, step, impact, impact->a, 1);
        if (impact->b != CAROM_NO_BODY)
            follow_to_impact(check, step, impact, impact->b, -1);
    }
    for (size_t body = 0; body < check->all->count; body++)
        if (!has_departed(check->all, body))
            follow_to(check, step, body, widen(check->all->bodies[body].position));
}

crossings end_check(wall_check *check)
{
    crossings found = check->found;
    free(check->centres);
    free(check->has_crossed);
    free(check->starts);
    free(check->walls);
    free(check);
    return found;
}
