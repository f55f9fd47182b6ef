// Walks a moving box over a grid, one line of cells at a time from its start. The lines are columns
// or rows, whichever it crosses faster, so it touches only a short run of each.
//
// The outer cells go on for ever. All lengths are in cells.
#pragma once

#include "grid.h"

/// The box's motion on one axis.
typedef struct {
    double start, move, half;
    double rate; ///< The inverse of the move.
    int32_t count;
} axis_motion;

typedef struct {
    int axis; ///< 0 if the lines are columns.
    axis_motion over, within;
    double from, to;
    int32_t first, last, step; ///< Of the lines.
} grid_walk;

/// The cells of a line that the box touches, and when it reaches the line.
typedef struct {
    int32_t low, high;
    double arrival;
} cell_run;

ALWAYS_INLINE axis_motion motion_along(double start, double move, double half, int32_t count)
{
    // A creep that changes no coordinate spares a standstill from being a special case.
    move = move != 0 ? move : 1e-200;
    return (axis_motion){start, move, half, 1 / move, count};
}

/// When the box first touches the stretch from `low` to `high`.
ALWAYS_INLINE double time_to_reach(const axis_motion *m, double low, double high)
{
    return ((m->move > 0 ? low - m->half : high + m->half) - m->start) * m->rate;
}

ALWAYS_INLINE double time_to_leave(const axis_motion *m, double low, double high)
{
    return ((m->move > 0 ? high + m->half : low - m->half) - m->start) * m->rate;
}

ALWAYS_INLINE void find_end_lines(grid_walk *w)
{
    const axis_motion *m = &w->over;
    w->step = m->move > 0 ? 1 : -1;
    w->first = line_at(m->start + m->move * w->from - w->step * m->half, m->count);
    w->last = line_at(m->start + m->move * w->to + w->step * m->half, m->count);
}

ALWAYS_INLINE grid_walk grid_walk_begin(const grid *g, vec start, dvec move, dvec half,
                                        double limit)
{
    dvec place = in_cells(g, dvec_subtract(widen(start), g->origin));
    move = in_cells(g, move);
    half = in_cells(g, half);
    axis_motion x = motion_along(place.x, move.x, half.x, g->counts[0]);
    axis_motion y = motion_along(place.y, move.y, half.y, g->counts[1]);
    int axis = fabs(move.y) > fabs(move.x);
    grid_walk w = {.axis = axis, .over = axis ? y : x, .within = axis ? x : y, .to = limit};
    find_end_lines(&w);
    return w;
}

/// Leaves out the parts of the path that are beyond the grid. False if that is all of it.
ALWAYS_INLINE bool grid_walk_clip(grid_walk *w)
{
    const axis_motion *a = &w->over, *b = &w->within;
    double from = max_double(time_to_reach(a, 0, a->count), time_to_reach(b, 0, b->count));
    double to = min_double(time_to_leave(a, 0, a->count), time_to_leave(b, 0, b->count));
    w->from = max_double(from, w->from);
    w->to = min_double(to, w->to);
    find_end_lines(w);
    return w->from <= w->to;
}

ALWAYS_INLINE bool grid_walk_has_line(const grid_walk *w, int32_t line)
{
    return (line - w->first) * w->step >= 0 && (w->last - line) * w->step >= 0;
}

ALWAYS_INLINE cell_run grid_walk_run(const grid_walk *w, int32_t line)
{
    double from = w->from, to = w->to;
    if (line != w->first)
        from = min_double(max_double(time_to_reach(&w->over, line, line + 1), from), to);
    if (line != w->last)
        to = max_double(min_double(time_to_leave(&w->over, line, line + 1), to), from);
    const axis_motion *m = &w->within;
    double entry = m->start + m->move * from, exit = m->start + m->move * to;
    return (cell_run){line_at(min_double(entry, exit) - m->half, m->count),
                      line_at(max_double(entry, exit) + m->half, m->count), from};
}

ALWAYS_INLINE cell cell_of_line(int axis, int32_t line, int32_t place)
{
    return (cell){{axis ? place : line, axis ? line : place}};
}
