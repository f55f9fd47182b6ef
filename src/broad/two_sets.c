// Pairs between two sets of boxes, and none within either.
#include "broad/broad.h"

typedef struct {
    box_list both;
    uint32_t first_count;
} two_sets;

static bool search_between(broad *b, const void *context, pair_sink *sink)
{
    const two_sets *sets = context;
    if (b->def.method != CAROM_BROAD_SWEEP) {
        sink->divide = sets->first_count;
        return search_by_method(b, &sets->both, sink);
    }
    box_list first = list_part(sets->both, 0, sets->first_count);
    box_list second = list_part(sets->both, first.count, sets->both.count - first.count);
    // Sorting a box is cheaper than probing with one.
    bool first_is_longer = first.count > second.count;
    return sweep_between(&b->sweeper, first_is_longer ? first : second,
                         first_is_longer ? second : first, &b->probed, sink);
}

static void append_set(broad *b, const bounds *boxes, const carom_filter *filters, size_t count,
                       bool filtered)
{
    for (size_t k = 0; k < count && filtered; k++)
        b->joined_filters.items[b->joined.count + k] =
            filters != NULL ? filters[k] : carom_filter_default();
    if (count > 0)
        memcpy(b->joined.items + b->joined.count, boxes, count * sizeof *boxes);
    b->joined.count += count;
}

carom_status NAME(broad_find_pairs_between)(broad *b, const bounds *first,
                                            const carom_filter *first_filters, size_t first_count,
                                            const bounds *second,
                                            const carom_filter *second_filters, size_t second_count,
                                            const carom_pair **pairs, size_t *pair_count)
{
    if (b == NULL || pairs == NULL || pair_count == NULL)
        return CAROM_ERROR_NULL;
    clear_stats(b);
    TRY(check_boxes(b, first, first_count, 0));
    TRY(check_boxes(b, second, second_count, first_count));
    size_t count = first_count + second_count;
    bool filtered = first_filters != NULL || second_filters != NULL;
    b->joined.count = 0;
    if (!array_reserve(&b->heap, &b->joined, count) ||
        !array_reserve(&b->heap, &b->joined_filters, filtered ? count : 0))
        return CAROM_ERROR_OUT_OF_MEMORY;
    append_set(b, first, first_filters, first_count, filtered);
    append_set(b, second, second_filters, second_count, filtered);

    two_sets sets = {{b->joined.items, NULL, 0, (uint32_t)count}, (uint32_t)first_count};
    b->pairs.count = 0;
    if (first_count > 0 && second_count > 0)
        TRY(collect_pairs(b, search_between, &sets, filtered ? b->joined_filters.items : NULL,
                          count));
    for (size_t k = 0; k < b->pairs.count; k++)
        b->pairs.items[k].b -= sets.first_count;
    *pairs = b->pairs.items;
    *pair_count = b->pairs.count;
    return CAROM_OK;
}
