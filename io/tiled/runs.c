// Joins straight runs of edges, by fitting a sleeve (Zhao and Saalfeld, 1997): each vertex that a
// run passes narrows the slopes that it may have, and the run ends when the next is not among them.
#include "outline.h"

#include <stdlib.h>

// The tangent of the sharpest turn that may be rounding. More would join shorter edges that were
// welded askew, but would also take corners off small curves.
static const double gentle_turn = 0.05;

// Well above the error of a vertex that was only cut out of a straight edge, in pixels.
static const double rounding_of_doubles = 1e-7;

// Where more edges than this leave one vertex, runs end, and the search for the next stays short.
enum { MAX_BRANCHES = 8 };

typedef struct {
    outline *outline;
    const edge *edges; // By start.
    uint32_t *starts;
    uint32_t *next; // For each edge, the one that goes on from it.
    uint8_t *degrees;
    bool *follows, *is_joined;
    growing_list joined;
} joiner;

static uint32_t find_next(const joiner *r, edge e)
{
    uint32_t first = r->starts[e.to], end = r->starts[e.to + 1], best = CAROM_NO_INDEX;
    point way = way_of(r->outline, e);
    double least_turn = gentle_turn;
    for (uint32_t k = first; k < end && end - first <= MAX_BRANCHES; k++) {
        point onward = way_of(r->outline, r->edges[k]);
        double along = dot(way, onward), across = fabs(cross(way, onward));
        if (across < least_turn * along && !r->follows[k]) {
            least_turn = across / along;
            best = k;
        }
    }
    return best;
}

static void link_edges(joiner *r)
{
    for (size_t i = 0; i < r->outline->edges.count; i++) {
        edge e = r->edges[i];
        r->degrees[e.from] = (uint8_t)(r->degrees[e.from] + (r->degrees[e.from] < 3));
        r->degrees[e.to] = (uint8_t)(r->degrees[e.to] + (r->degrees[e.to] < 3));
        r->next[i] = find_next(r, e);
        if (r->next[i] != CAROM_NO_INDEX)
            r->follows[r->next[i]] = true;
    }
}

/// How far a run may pass from the start of one of its edges.
static double freedom_at_start(const joiner *r, edge e)
{
    // Moving off a vertex where other edges end would open a gap.
    bool is_fixed = r->degrees[e.from] > 2 || (e.tag & CURVED);
    return is_fixed ? rounding_of_doubles : tolerance_at(vertex_at(r->outline, e.from));
}

/// Adds the run that begins with an edge, and gives the edge that goes on from it.
static uint32_t join_run(joiner *r, uint32_t index)
{
    const outline *o = r->outline;
    edge run = r->edges[index];
    point start = vertex_at(o, run.from), axis = way_of(o, run);
    double least_slope = -INFINITY, most_slope = INFINITY, longest = dot(axis, axis);
    r->is_joined[index] = true;
    while ((index = r->next[index]) != CAROM_NO_INDEX && !r->is_joined[index]) {
        edge e = r->edges[index];
        point part = way_of(o, e), passed = minus(vertex_at(o, e.from), start);
        point reached = minus(vertex_at(o, e.to), start);
        double slack = freedom_at_start(r, e) * length_of(axis);
        least_slope = larger(least_slope, (cross(axis, passed) - slack) / dot(axis, passed));
        most_slope = smaller(most_slope, (cross(axis, passed) + slack) / dot(axis, passed));
        double slope = cross(axis, reached) / dot(axis, reached);
        if (dot(axis, part) <= 0 || slope < least_slope || slope > most_slope)
            break;
        run.to = e.to;
        run.tag = dot(part, part) > longest ? e.tag : run.tag;
        longest = larger(longest, dot(part, part));
        r->is_joined[index] = true;
    }
    push(o->job, &r->joined, run);
    return index;
}

static void join_from(joiner *r, uint32_t index)
{
    while (index != CAROM_NO_INDEX && !r->is_joined[index])
        index = join_run(r, index);
}

void join_straight_runs(outline *o)
{
    size_t count = o->edges.count;
    joiner r = {.outline = o, .starts = sort_edges(o, BY_START)};
    r.edges = o->edges.items;
    r.next = borrow(o->job, count, sizeof *r.next);
    r.degrees = borrow(o->job, o->vertices.count, sizeof *r.degrees);
    r.follows = borrow(o->job, count, sizeof *r.follows);
    r.is_joined = borrow(o->job, count, sizeof *r.is_joined);
    if (r.starts && r.next && r.degrees && r.follows && r.is_joined) {
        link_edges(&r);
        for (uint32_t i = 0; i < count; i++)
            if (!r.follows[i])
                join_from(&r, i);
        for (uint32_t i = 0; i < count; i++) // What is left are loops with no corner.
            join_from(&r, i);
        free(o->edges.items);
        o->edges = r.joined;
    }
    free(r.starts);
    free(r.next);
    free(r.degrees);
    free(r.follows);
    free(r.is_joined);
}
