#include "outline.h"

#include "each/stage.h"
#include "failure.h"

#include <stdlib.h>

/// An end of a wall, numbered 2 * wall + end, so that the other end is `number ^ 1`.
typedef struct {
    carom2_vec point;
    uint32_t number;
} wall_tip;

/// A point where walls end.
typedef struct {
    uint32_t next_tip; // The first of its tips that may be unused.
    uint32_t degree;   // How many are.
} junction;

typedef struct {
    wall_tip *tips; // Sorted, so that those of a junction are together.
    size_t tip_count;
    junction *junctions;
    uint32_t junction_count;
    uint32_t *junction_of_tip;
    bool *wall_used;
} wall_graph;

static int compare_points(carom2_vec a, carom2_vec b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int compare_tips(const void *first, const void *second)
{
    const wall_tip *a = first, *b = second;
    int order = compare_points(a->point, b->point);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

static wall_graph join_walls(const carom_level_file *file)
{
    size_t limit = 2 * file->surface_count;
    wall_graph graph = {.tips = allocate(limit, sizeof(wall_tip)),
                        .junctions = allocate(limit, sizeof(junction)),
                        .junction_of_tip = allocate(limit, sizeof(uint32_t)),
                        .wall_used = allocate(file->surface_count, sizeof(bool))};
    for (uint32_t tip = 0; tip < limit; tip++)
        if (is_boundary(file, tip / 2))
            graph.tips[graph.tip_count++] =
                (wall_tip){vec_from(corner_at(file, tip / 2, tip % 2)), tip};
    qsort(graph.tips, graph.tip_count, sizeof *graph.tips, compare_tips);
    for (uint32_t i = 0; i < graph.tip_count; i++) {
        if (i == 0 || compare_points(graph.tips[i - 1].point, graph.tips[i].point) != 0)
            graph.junctions[graph.junction_count++].next_tip = i;
        graph.junctions[graph.junction_count - 1].degree++;
        graph.junction_of_tip[graph.tips[i].number] = graph.junction_count - 1;
    }
    return graph;
}

/// Uses up a wall that leaves the junction, and returns the junction at its other end.
static junction *follow_wall(wall_graph *graph, junction *from)
{
    while (graph->wall_used[graph->tips[from->next_tip].number / 2])
        from->next_tip++;
    uint32_t tip = graph->tips[from->next_tip].number;
    graph->wall_used[tip / 2] = true;
    junction *to = &graph->junctions[graph->junction_of_tip[tip ^ 1]];
    from->degree--;
    to->degree--;
    return to;
}

static void trace_chain(wall_graph *graph, junction *at, outline *shape)
{
    shape->corners[shape->corner_count++] = (outline_corner){graph->tips[at->next_tip].point, true};
    while (at->degree > 0) {
        at = follow_wall(graph, at);
        shape->corners[shape->corner_count++].point = graph->tips[at->next_tip].point;
    }
}

outline trace_outline(const carom_level_file *file, bool trim_spurs)
{
    wall_graph graph = join_walls(file);
    outline shape = {allocate(graph.tip_count, sizeof(outline_corner)), 0, true};
    junction *first = graph.junctions, *end = first + graph.junction_count;
    for (junction *start = first; trim_spurs && start < end; start++)
        for (junction *at = start; at->degree == 1;)
            at = follow_wall(&graph, at);

    // Chains between loose ends go first, so that all that is left is loops.
    for (junction *start = first; start < end; start++) {
        if (start->degree % 2 == 1) {
            shape.closed = false;
            trace_chain(&graph, start, &shape);
        }
    }
    for (junction *start = first; start < end; start++)
        if (start->degree > 0)
            trace_chain(&graph, start, &shape);

    free(graph.tips);
    free(graph.junctions);
    free(graph.junction_of_tip);
    free(graph.wall_used);
    return shape;
}
