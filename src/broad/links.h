// Links between boxes that are near each other, and the list of those that are pairs.
#pragma once

#include "broad/pair_sink.h"

/// Link k has the ends 2k and 2k + 1. Each is in a doubly linked list of one box's ends.
typedef struct {
    uint32_t other; ///< The box at the far end.
    uint32_t next, previous;
    uint32_t place; ///< Of the link among the pairs, or CAROM_NO_INDEX.
} link_end;

typedef struct {
    index_array first_end; ///< By box.
    ARRAY(link_end) ends;
    index_array free_links;
    pair_array pairs;
    index_array pair_links; ///< The link of each.
} link_graph;

#define graph_reserve NAME(graph_reserve)
/// Makes room to add and remove so many links, and for so many pairs in all.
bool graph_reserve(heap *h, link_graph *g, size_t added, size_t removed, size_t pairs);

#define graph_release NAME(graph_release)
void graph_release(heap *h, link_graph *g);

#define graph_link NAME(graph_link)
/// Returns the new link, which is not yet a pair.
uint32_t graph_link(link_graph *g, carom_pair boxes);

#define graph_unlink NAME(graph_unlink)
/// The link is not a pair.
void graph_unlink(link_graph *g, uint32_t link);

#define graph_flip NAME(graph_flip)
/// Makes a link a pair if it is not one, and the reverse. Returns whether it now is.
bool graph_flip(link_graph *g, uint32_t link);

static inline carom_pair boxes_of_link(const link_graph *g, uint32_t link)
{
    return (carom_pair){g->ends.items[2 * link + 1].other, g->ends.items[2 * link].other};
}
