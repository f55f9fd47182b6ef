// Turns loose edges into clean outlines. Edges that come in closed loops stay in closed loops
// through every step, however their ends are moved.
#pragma once

#include "job.h"
#include "lookup.h"
#include "plane.h"

/// A piece of a line, or of the boundary of an area that lies to its left if y is taken as up.
typedef struct {
    point from, to;
    uint32_t tag;
} segment;

/// A bit in the tag of an ellipse or a capsule: its corners are meant, however slight they are.
#define CURVED 0x80000000u

typedef struct {
    uint32_t from, to, tag;
} edge;

/// Starts as 0 but for its job.
typedef struct {
    job *job;
    growing_list vertices, edges; // Of `point` and `edge`.
    lookup latest_in_bucket;
    growing_list sites; // What welding knows of each vertex.
} outline;

static inline point vertex_at(const outline *o, uint32_t vertex)
{
    return ((const point *)o->vertices.items)[vertex];
}

static inline point way_of(const outline *o, edge e)
{
    return minus(vertex_at(o, e.to), vertex_at(o, e.from));
}

/// Says whether `p` is within `MAX_PIXELS` of the origin; it is a fault if not.
#define check_reach NAME(check_reach)
bool check_reach(job *j, point p, place where);

/// It is a fault if `count` edges, seams included, are more than a level may have.
#define check_edge_count NAME(check_edge_count)
void check_edge_count(job *j, uint64_t count);

/// Adds segments, moved by `shift`. An end within the tolerance of a vertex is welded to it.
#define add_segments NAME(add_segments)
void add_segments(outline *o, const segment *segments, size_t count, point shift);

/// Comes once, after the last `add_segments` and before all that follows.
#define finish_welding NAME(finish_welding)
void finish_welding(outline *o);

#define release_outline NAME(release_outline)
void release_outline(outline *o);

#define enclosed_area NAME(enclosed_area)
double enclosed_area(const outline *o);

typedef enum { BY_START, BY_LOWER_END, BY_HIGHER_END } edge_order;

/// A stable sort. Gives where each vertex's edges begin, and then their end, for the caller to
/// free.
#define sort_edges NAME(sort_edges)
uint32_t *sort_edges(outline *o, edge_order order);

/// Splits each edge at the vertices within the tolerance of it, so that edges which lie along each
/// other have the same ends. Says whether it split any.
#define split_at_vertices NAME(split_at_vertices)
bool split_at_vertices(outline *o);

/// For the boundaries of areas that do not overlap: removes the stretches where two of them meet.
#define remove_seams NAME(remove_seams)
void remove_seams(outline *o);

/// For lines: leaves each stretch once, running towards -x.
#define remove_repeats NAME(remove_repeats)
void remove_repeats(outline *o);

/// Makes each run that is straight, within the tolerance, one edge with its longest part's tag.
#define join_straight_runs NAME(join_straight_runs)
void join_straight_runs(outline *o);
