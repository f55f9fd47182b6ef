// Making a kept set, and noting changes to it for the next update.
#include "broad/box_set.h"

carom_status NAME(box_set_create)(const carom_broad_def *def, box_set **out)
{
    if (out == NULL)
        return CAROM_ERROR_NULL;
    broad *b;
    TRY(NAME(broad_create)(def, &b));
    box_set *set = heap_allocate(&b->heap, 1, sizeof *set);
    if (set == NULL) {
        NAME(broad_destroy)(b);
        return CAROM_ERROR_OUT_OF_MEMORY;
    }
    *set = (box_set){.broad = b};
    clear_stats(b);
    *out = set;
    return CAROM_OK;
}

static void release_generation(heap *h, generation *g)
{
    ladder_release(h, &g->ladder);
    array_release(h, &g->members);
}

void NAME(box_set_destroy)(box_set *set)
{
    if (set == NULL)
        return;
    broad *b = set->broad;
    heap *h = &b->heap;
    array_release(h, &set->boxes);
    array_release(h, &set->halos);
    array_release(h, &set->refiled);
    array_release(h, &set->filters);
    array_release(h, &set->changed);
    array_release(h, &set->free_ids);
    for (int k = 0; k < MAX_GENERATIONS; k++)
        release_generation(h, &set->generations[k]);
    release_generation(h, &set->merged);
    release_generation(h, &set->fresh);
    array_release(h, &set->new_links);
    array_release(h, &set->flipped_links);
    array_release(h, &set->dead_links);
    array_release(h, &set->alive_ids);
    array_release(h, &set->words);
    graph_release(h, &set->graph);
    array_release(h, &set->began);
    array_release(h, &set->ended);
    heap_release(h, set);
    NAME(broad_destroy)(b);
}

static void mark_changed(box_set *set, uint32_t id)
{
    if (!set->boxes.items[id].changed)
        set->changed.items[set->changed.count++] = id;
    set->boxes.items[id].changed = true;
}

static carom_status make_free_id(box_set *set)
{
    heap *h = &set->broad->heap;
    size_t count = set->boxes.count + 1;
    if (count > CAROM_MAX_BOXES)
        return CAROM_ERROR_TOO_MANY;
    bool has_room =
        array_reserve(h, &set->boxes, count) && array_reserve(h, &set->halos, count) &&
        array_reserve(h, &set->refiled, count) && array_reserve(h, &set->graph.first_end, count) &&
        array_reserve(h, &set->filters, count) && array_reserve(h, &set->changed, count) &&
        array_reserve(h, &set->free_ids, count);
    set->broad->stats.bytes = h->bytes;
    if (!has_room)
        return CAROM_ERROR_OUT_OF_MEMORY;
    set->free_ids.items[set->free_ids.count++] = (uint32_t)count - 1;
    set->graph.first_end.items[set->graph.first_end.count++] = CAROM_NO_INDEX;
    set->boxes.count = set->halos.count = set->filters.count = count;
    return CAROM_OK;
}

carom_status NAME(box_set_add)(box_set *set, bounds box, const carom_filter *filter, uint32_t *id)
{
    if (set == NULL || id == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_bounds(box));
    if (set->free_ids.count == 0)
        TRY(make_free_id(set));
    *id = set->free_ids.items[--set->free_ids.count];
    set->boxes.items[*id] = (kept_box){.new_box = box, .alive = true};
    set->filters.items[*id] = filter != NULL ? *filter : carom_filter_default();
    set->filtered |= filter != NULL;
    mark_changed(set, *id);
    return CAROM_OK;
}

static bool is_alive(const box_set *set, uint32_t id)
{
    return id < set->boxes.count && set->boxes.items[id].alive;
}

carom_status NAME(box_set_move_many)(box_set *set, const uint32_t *ids, const bounds *boxes,
                                     size_t count)
{
    if (set == NULL || (count > 0 && (ids == NULL || boxes == NULL)))
        return CAROM_ERROR_NULL;
    for (size_t k = 0; k < count; k++) {
        carom_status status = is_alive(set, ids[k]) ? check_bounds(boxes[k]) : CAROM_ERROR_STALE_ID;
        if (status != CAROM_OK) {
            set->broad->stats.bad_box = (uint32_t)k;
            return status;
        }
    }
    for (size_t k = 0; k < count; k++) {
        bounds *box = &set->boxes.items[ids[k]].new_box;
        if (!bounds_contain(*box, boxes[k]) || !bounds_contain(boxes[k], *box))
            mark_changed(set, ids[k]);
        *box = boxes[k];
    }
    return CAROM_OK;
}

carom_status NAME(box_set_move)(box_set *set, uint32_t id, bounds box)
{
    return NAME(box_set_move_many)(set, &id, &box, 1);
}

carom_status NAME(box_set_remove)(box_set *set, uint32_t id)
{
    if (set == NULL)
        return CAROM_ERROR_NULL;
    if (!is_alive(set, id))
        return CAROM_ERROR_STALE_ID;
    mark_changed(set, id);
    set->boxes.items[id].alive = false;
    return CAROM_OK;
}

const carom_broad_stats *NAME(box_set_get_stats)(const box_set *set)
{
    return set != NULL ? &set->broad->stats : NULL;
}
