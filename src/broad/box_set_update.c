// A kept set's update. It works out all that will change, and only then changes the set.
#include "base/sort.h"
#include "broad/box_set.h"

// A halo reaches ahead by this many of its box's last move, up to the box's own size. A longer one
// is replaced less often, and has more links to look along meanwhile.
static const float moves_ahead = 12;

static bounds halo_for(const kept_box *b)
{
    bounds halo = b->new_box;
    for (int k = 0; k < DIM && b->present; k++) {
        float edge = edge_of(&b->new_box, k);
        float down = max_float(AXES(b->box.min)[k] - AXES(b->new_box.min)[k], 0);
        float up = max_float(AXES(b->new_box.max)[k] - AXES(b->box.max)[k], 0);
        if (2 * max_float(down, up) > edge)
            return b->new_box; // It would leave any halo at once.
        // A little to spare behind lets a box tremble in place.
        AXES(halo.min)[k] -= min_float(moves_ahead * down + up, edge);
        AXES(halo.max)[k] += min_float(moves_ahead * up + down, edge);
    }
    return halo;
}

static bool halo_suits(const kept_box *b)
{
    bool snug = true;
    FOR_EACH_AXIS (k)
        snug &= edge_of(&b->halo, k) <= 4 * edge_of(&b->new_box, k);
    return snug & bounds_contain(b->halo, b->new_box);
}

static void choose_halos(box_set *set)
{
    set->refiled.count = 0;
    for (size_t k = 0; k < set->changed.count; k++) {
        uint32_t id = set->changed.items[k];
        kept_box *b = &set->boxes.items[id];
        b->refiled = !b->alive || !b->present || !halo_suits(b);
        set->halos.items[id] = b->refiled ? halo_for(b) : b->halo;
        set->refiled.items[set->refiled.count] = id;
        set->refiled.count += b->refiled;
    }
}

ALWAYS_INLINE bool is_pair_now(const kept_box *a, const kept_box *b)
{
    bool overlap = bounds_overlap(a->new_box, b->new_box);
    return overlap & a->alive & b->alive;
}

/// Looks along a changed box's links. One between two changed boxes is the lower id's to judge.
static bool review_links(box_set *set, uint32_t id, size_t *pair_count)
{
    heap *h = &set->broad->heap;
    const kept_box *own = &set->boxes.items[id];
    const link_end *ends = set->graph.ends.items;
    for (uint32_t end = set->graph.first_end.items[id]; end != CAROM_NO_INDEX;
         end = ends[end].next) {
        const kept_box *other = &set->boxes.items[ends[end].other];

        bool was_pair = ends[end].place != CAROM_NO_INDEX,
             flips = is_pair_now(own, other) != was_pair;
        if (!UNLIKELY(flips | own->refiled | other->refiled) ||
            (other->changed && ends[end].other < id))
            continue;
        if (flips) {
            *pair_count = was_pair ? *pair_count - 1 : *pair_count + 1;
            if (!array_push(h, &set->flipped_links, end / 2))
                return false;
        }
        bool is_dead = (own->refiled | other->refiled) &&
                       !(own->alive && other->alive &&
                         bounds_overlap(set->halos.items[id], set->halos.items[ends[end].other]));
        if (is_dead && !array_push(h, &set->dead_links, end / 2))
            return false;
    }
    return true;
}

/// Fetches the first links of a box that is soon to be reviewed, and what they lead to for another.
ALWAYS_INLINE void prefetch_links(const box_set *set, size_t k)
{
    enum { AHEAD = 4 };
    if (k + 2 * AHEAD >= set->changed.count)
        return;
    const link_end *ends = set->graph.ends.items;
    uint32_t later = set->graph.first_end.items[set->changed.items[k + 2 * AHEAD]];
    uint32_t sooner = set->graph.first_end.items[set->changed.items[k + AHEAD]];
    if (later != CAROM_NO_INDEX)
        prefetch(&ends[later]);
    if (sooner != CAROM_NO_INDEX) {
        prefetch(&set->boxes.items[ends[sooner].other].new_box);
        prefetch(&ends[min_size(ends[sooner].next, set->graph.ends.count)]);
    }
}

static bool new_link_is_pair(const box_set *set, size_t k)
{
    carom_pair link = set->new_links.items[k];
    return is_pair_now(&set->boxes.items[link.a], &set->boxes.items[link.b]);
}

static carom_status review_pairs(box_set *set)
{
    heap *h = &set->broad->heap;
    size_t count = set->graph.pairs.count;
    set->flipped_links.count = set->dead_links.count = 0;
    for (size_t k = 0; k < set->changed.count; k++) {
        prefetch_links(set, k);
        if (!review_links(set, set->changed.items[k], &count))
            return CAROM_ERROR_OUT_OF_MEMORY;
    }
    for (size_t k = 0; k < set->new_links.count; k++)
        count += new_link_is_pair(set, k);
    if (count > set->broad->def.max_pairs)
        return CAROM_ERROR_TOO_MANY_PAIRS;

    size_t flips = set->flipped_links.count, most = flips + set->new_links.count;
    bool has_room =
        array_reserve(h, &set->began, most) && array_reserve(h, &set->ended, flips) &&
        array_reserve(h, &set->words, 2 * most + 1) &&
        graph_reserve(h, &set->graph, set->new_links.count, set->dead_links.count, count + flips);
    return has_room ? CAROM_OK : CAROM_ERROR_OUT_OF_MEMORY;
}

static void sort_pairs(pair_array *pairs, uint64_t *words)
{
    size_t count = pairs->count;
    for (size_t k = 0; k < count; k++)
        words[k] = sort_word(pairs->items[k].b, pairs->items[k].a);
    sort_by_high_half(words, words + count, count);
    for (size_t k = 0; k < count; k++)
        words[k] = words[k] << 32 | words[k] >> 32;
    sort_by_high_half(words, words + count, count);
    for (size_t k = 0; k < count; k++)
        pairs->items[k] = (carom_pair){(uint32_t)(words[k] >> 32), (uint32_t)words[k]};
}

static void flip(box_set *set, uint32_t link)
{
    pair_array *list = graph_flip(&set->graph, link) ? &set->began : &set->ended;
    list->items[list->count++] = boxes_of_link(&set->graph, link);
}

static void commit_links(box_set *set)
{
    for (size_t k = 0; k < set->flipped_links.count; k++)
        flip(set, set->flipped_links.items[k]);
    for (size_t k = 0; k < set->dead_links.count; k++)
        graph_unlink(&set->graph, set->dead_links.items[k]);
    sort_pairs(&set->new_links, set->words.items); // Threads find them in no fixed order.
    for (size_t k = 0; k < set->new_links.count; k++) {
        uint32_t link = graph_link(&set->graph, set->new_links.items[k]);
        if (new_link_is_pair(set, k))
            flip(set, link);
    }
    sort_pairs(&set->began, set->words.items);
    sort_pairs(&set->ended, set->words.items);
    set->changes = (carom_pair_changes){set->graph.pairs.items, set->began.items, set->ended.items,
                                        set->graph.pairs.count, set->began.count, set->ended.count};
}

static void commit_boxes(box_set *set)
{
    for (size_t k = 0; k < set->changed.count; k++) {
        uint32_t id = set->changed.items[k];
        kept_box *b = &set->boxes.items[id];
        b->box = b->new_box;
        b->halo = set->halos.items[id];
        b->present = b->alive;
        b->changed = b->refiled = false;
        if (!b->alive)
            set->free_ids.items[set->free_ids.count++] = id;
    }
    set->changed.count = 0;
}

static carom_status update(box_set *set)
{
    set->began.count = set->ended.count = set->new_links.count = 0;
    choose_halos(set);
    TRY(find_new_links(set));
    TRY(review_pairs(set));
    commit_links(set);
    install_generations(set);
    commit_boxes(set);
    return CAROM_OK;
}

carom_status NAME(box_set_update)(box_set *set, const carom_pair_changes **changes)
{
    if (set == NULL || changes == NULL)
        return CAROM_ERROR_NULL;
    clear_stats(set->broad);
    carom_status status = update(set);
    set->broad->stats.bytes = set->broad->heap.bytes;
    if (status == CAROM_OK)
        *changes = &set->changes;
    return status;
}
