// Decides whether a body crossed a surface in a step. It shares no method with the level: the
// surfaces are put in a plain grid, and tested by the signs of volumes.
#pragma once

#include "level/slabs.h"

typedef struct {
    const soup *soup;
    dvec low;
    double cell;
    int sides[3];
    uint32_t *starts; ///< Of each cell's part of `members`.
    uint32_t *members;
} surface_grid;

typedef struct {
    int low[3], high[3];
} cell_range;

#define FOR_EACH_BIN(cell, g, r) /* NOLINTBEGIN(bugprone-macro-parentheses) */                     \
    for (int z_ = (r).low[2]; z_ <= (r).high[2]; z_++)                                             \
        for (int y_ = (r).low[1]; y_ <= (r).high[1]; y_++)                                         \
            for (int row_ = (z_ * (g)->sides[1] + y_) * (g)->sides[0], cell = row_ + (r).low[0];   \
                 cell <= row_ + (r).high[0]; cell++) /* NOLINTEND(bugprone-macro-parentheses) */

static inline cell_range cells_between(const surface_grid *g, dvec a, dvec b)
{
    cell_range range = {{0}, {0}};
    FOR_EACH_AXIS (k) {
        double from = (DAXES(a)[k] - DAXES(g->low)[k]) / g->cell, last = g->sides[k] - 1;
        double to = (DAXES(b)[k] - DAXES(g->low)[k]) / g->cell;
        range.low[k] = (int)min_double(max_double(min_double(from, to) - 1e-6, 0), last);
        range.high[k] = (int)min_double(max_double(max_double(from, to) + 1e-6, 0), last);
    }
    return range;
}

static inline cell_range cells_of_surface(const surface_grid *g, const surface *f)
{
    vec low = vec_min(vec_min(f->corners[0], f->corners[1]), f->corners[DIM - 1]);
    vec high = vec_max(vec_max(f->corners[0], f->corners[1]), f->corners[DIM - 1]);
    return cells_between(g, widen(low), widen(high));
}

static inline surface_grid grid_surfaces(const soup *s, bounds box, double cell_size)
{
    surface_grid g = {s, widen(box.min), cell_size, {1, 1, 1}, NULL, NULL};
    FOR_EACH_AXIS (k)
        g.sides[k] += (int)((AXES(box.max)[k] - AXES(box.min)[k]) / cell_size);
    int cells = g.sides[0] * g.sides[1] * g.sides[2];
    g.starts = calloc((size_t)cells + 1, sizeof *g.starts);
    for (uint32_t k = 0; k < s->count; k++) {
        cell_range range = cells_of_surface(&g, &s->surfaces[k]);
        FOR_EACH_BIN (cell, &g, range)
            g.starts[cell]++;
    }
    for (int cell = 0; cell < cells; cell++)
        g.starts[cell + 1] += g.starts[cell];
    g.members = calloc(g.starts[cells] + 1, sizeof *g.members);
    for (uint32_t k = 0; k < s->count; k++) {
        cell_range range = cells_of_surface(&g, &s->surfaces[k]);
        FOR_EACH_BIN (cell, &g, range)
            g.members[--g.starts[cell]] = k;
    }
    return g;
}

static inline void free_surface_grid(surface_grid *g)
{
    free(g->starts);
    free(g->members);
}

/// Touching counts, so nothing slips between surfaces that meet.
static inline bool line_crosses(const surface *f, dvec from, dvec to)
{
    point3 way = lift(dvec_subtract(to, from)), arms[3];
    for (int k = 0; k < 3; k++)
        arms[k] = step3(corner3(f, k), lift(from), -1);
    point3 normal = cross3(edge3(f, 0), DIM == 2 ? (point3){0, 0, 1} : edge3(f, 1));
    double share = dot3(normal, arms[0]) / dot3(normal, way);
    if (!(share >= 0 && share <= 1))
        return false;
    if (DIM == 2)
        return cross3(way, arms[0]).z * cross3(way, arms[1]).z <= 0;
    double u = dot3(way, cross3(arms[0], arms[1])), v = dot3(way, cross3(arms[1], arms[2])),
           w = dot3(way, cross3(arms[2], arms[0]));
    return (u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0);
}

static inline bool line_is_clear(const surface_grid *g, dvec from, dvec to)
{
    dvec way = dvec_subtract(to, from);
    int pieces = 1 + (int)min_double(dvec_taxicab(way) / (2 * g->cell), 100);
    for (int k = 0; k < pieces; k++) {
        cell_range range = cells_between(g, dvec_add_scaled(from, way, (double)k / pieces),
                                         dvec_add_scaled(from, way, (k + 1.0) / pieces));
        FOR_EACH_BIN (cell, g, range)
            for (uint32_t at = g->starts[cell]; at < g->starts[cell + 1]; at++)
                if (line_crosses(&g->soup->surfaces[g->members[at]], from, to))
                    return false;
    }
    return true;
}

/// The points that a body can have got to so far, along straight lines that cross nothing.
typedef struct {
    dvec points[2 + 2 * DIM];
    int count;
} frontier;

static inline bool is_within_sight(const surface_grid *g, const frontier *f, dvec point)
{
    for (int k = 0; k < f->count; k++)
        if (line_is_clear(g, f->points[k], point))
            return true;
    return false;
}

/// An impact gives a point on the body's skin, which may round across a surface, so several points
/// within `margin` of it stand in for it.
static inline frontier pass_impact(const surface_grid *g, const frontier *before, dvec point,
                                   dvec normal, double margin)
{
    frontier after = {.count = 0};
    for (int k = 0; k < 2 + 2 * DIM; k++) {
        dvec near = dvec_add_scaled(point, normal, k == 0 ? margin : margin / 8);
        if (k >= 2)
            DAXES(near)[k / 2 - 1] += k % 2 ? margin / 2 : -margin / 2;
        if (is_within_sight(g, before, near))
            after.points[after.count++] = near;
    }
    return after;
}

/// Whether a point inside a body can have gone between two places in the world's last step without
/// crossing a surface: straight, or else by way of the body's impacts.
static inline bool has_clear_route(const surface_grid *g, const NAME(world) * w, carom_body id,
                                   dvec from, dvec to, double margin)
{
    if (line_is_clear(g, from, to))
        return true;
    const NAME(impact) * blow;
    size_t count;
    assert_ok(NAME(world_get_impacts)(w, &blow, &count));
    frontier reached = {{from}, 1};
    for (; count > 0; count--, blow++)
        if (blow->a == id || blow->b == id)
            reached = pass_impact(g, &reached, widen(blow->point),
                                  dvec_scale(widen(blow->normal), blow->a == id ? 1 : -1), margin);
    return is_within_sight(g, &reached, to);
}
