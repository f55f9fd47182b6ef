#include "broad/links.h"

bool graph_reserve(heap *h, link_graph *g, size_t added, size_t removed, size_t pairs)
{
    size_t ends = g->ends.count + 2 * (added - min_size(added, g->free_links.count + removed));
    return ends < CAROM_NO_INDEX && array_reserve(h, &g->ends, ends) &&
           array_reserve(h, &g->free_links, g->free_links.count + removed) &&
           array_reserve(h, &g->pairs, pairs) && array_reserve(h, &g->pair_links, pairs);
}

void graph_release(heap *h, link_graph *g)
{
    array_release(h, &g->first_end);
    array_release(h, &g->ends);
    array_release(h, &g->free_links);
    array_release(h, &g->pairs);
    array_release(h, &g->pair_links);
}

static void attach(link_graph *g, uint32_t end, uint32_t box, uint32_t other)
{
    uint32_t next = g->first_end.items[box];
    g->ends.items[end] = (link_end){other, next, CAROM_NO_INDEX, CAROM_NO_INDEX};
    if (next != CAROM_NO_INDEX)
        g->ends.items[next].previous = end;
    g->first_end.items[box] = end;
}

uint32_t graph_link(link_graph *g, carom_pair boxes)
{
    uint32_t link = (uint32_t)g->ends.count / 2;
    if (g->free_links.count > 0)
        link = g->free_links.items[--g->free_links.count];
    else
        g->ends.count += 2;
    attach(g, 2 * link, boxes.a, boxes.b);
    attach(g, 2 * link + 1, boxes.b, boxes.a);
    return link;
}

void graph_unlink(link_graph *g, uint32_t link)
{
    link_end *ends = g->ends.items;
    for (uint32_t end = 2 * link; end <= 2 * link + 1; end++) {
        link_end e = ends[end];
        *(e.previous != CAROM_NO_INDEX ? &ends[e.previous].next
                                       : &g->first_end.items[ends[end ^ 1].other]) = e.next;
        if (e.next != CAROM_NO_INDEX)
            ends[e.next].previous = e.previous;
    }
    g->free_links.items[g->free_links.count++] = link;
}

static void set_place(link_graph *g, uint32_t link, uint32_t place)
{
    g->ends.items[2 * link].place = g->ends.items[2 * link + 1].place = place;
}

bool graph_flip(link_graph *g, uint32_t link)
{
    uint32_t place = g->ends.items[2 * link].place;
    if (place == CAROM_NO_INDEX) {
        set_place(g, link, (uint32_t)g->pairs.count);
        g->pairs.items[g->pairs.count++] = boxes_of_link(g, link);
        g->pair_links.items[g->pair_links.count++] = link;
        return true;
    }
    g->pairs.items[place] = g->pairs.items[--g->pairs.count];
    g->pair_links.items[place] = g->pair_links.items[--g->pair_links.count];
    set_place(g, g->pair_links.items[place], place);
    set_place(g, link, CAROM_NO_INDEX);
    return false;
}
