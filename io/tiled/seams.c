// Removes the edges that lie along each other.
#include "outline.h"

#include <stdlib.h>

static bool have_same_ends(edge a, edge b)
{
    return (a.from == b.from && a.to == b.to) || (a.from == b.to && a.to == b.from);
}

/// Of the edges between two vertices, says how many copies of which one remain.
typedef size_t sifter(const outline *o, const edge *twins, size_t count, edge *kept);

static size_t cancel_opposites(const outline *o, const edge *twins, size_t count, edge *kept)
{
    (void)o;
    size_t rising = 0;
    for (size_t i = 0; i < count; i++)
        rising += twins[i].from < twins[i].to;
    size_t falling = count - rising;
    for (size_t i = count; i-- > 0;)
        if ((twins[i].from < twins[i].to) == (rising > falling))
            *kept = twins[i];
    return rising > falling ? rising - falling : falling - rising;
}

static size_t keep_one(const outline *o, const edge *twins, size_t count, edge *kept)
{
    (void)count;
    point way = way_of(o, *twins);
    bool is_backwards = way.x != 0 ? way.x > 0 : way.y > 0;
    *kept = is_backwards ? (edge){twins->to, twins->from, twins->tag} : *twins;
    return 1;
}

static void sift_twins(outline *o, sifter *sift)
{
    free(sort_edges(o, BY_HIGHER_END));
    free(sort_edges(o, BY_LOWER_END));
    edge *edges = o->edges.items;
    size_t kept_count = 0;
    for (size_t first = 0, end = 0; first < o->edges.count; first = end) {
        while (end < o->edges.count && have_same_ends(edges[first], edges[end]))
            end++;
        edge kept = edges[first];
        for (size_t copies = sift(o, edges + first, end - first, &kept); copies > 0; copies--)
            edges[kept_count++] = kept;
    }
    o->edges.count = kept_count;
}

static void sift_overlaps(outline *o, sifter *sift)
{
    // Most overlaps are of whole edges, which are cheaper to find.
    sift_twins(o, sift);
    if (split_at_vertices(o))
        sift_twins(o, sift);
}

void remove_seams(outline *o) { sift_overlaps(o, cancel_opposites); }

void remove_repeats(outline *o) { sift_overlaps(o, keep_one); }
