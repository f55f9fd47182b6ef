// The public broad phase, for lists of boxes that are given whole.
#include "broad/broad.h"

#include "base/clock.h"

static bool find_by_sweep(broad *b, box_list list, pair_sink *sink)
{
    return sweep_boxes(&b->sweeper, list, sink, NULL);
}

static bool find_by_brute_force(broad *b, box_list list, pair_sink *sink)
{
    double mark = clock_seconds();
    pair_batch batch;
    batch_begin(&batch, sink);
    b->sweeper.brute->within(list, &batch);
    batch_flush(&batch);
    clock_lap(&mark, sweep_seconds(b));
    return true;
}

static const broad_method sweep_method = {find_by_sweep, NULL},
                          brute_method = {find_by_brute_force, NULL};

static const broad_method *const methods[] = {
    [CAROM_BROAD_SWEEP] = &sweep_method,
    [CAROM_BROAD_AXES] = &axes_method,
    [CAROM_BROAD_QUADTREE] = &quadtree_method,
    [CAROM_BROAD_BRUTE] = &brute_method,
};

void *method_memory(broad *b, size_t size)
{
    if (b->memory == NULL && (b->memory = heap_allocate(&b->heap, 1, size)) != NULL)
        memset(b->memory, 0, size);
    return b->memory;
}

carom_status NAME(broad_create)(const carom_broad_def *given, broad **out)
{
    if (out == NULL)
        return CAROM_ERROR_NULL;
    carom_broad_def def = carom_broad_def_default();
    TRY(read_def(&def, sizeof def, given));
    if ((unsigned)def.method > CAROM_BROAD_BRUTE || carom_simd_name(def.simd) == NULL)
        return CAROM_ERROR_BAD_DEF;
    if (def.method == CAROM_BROAD_SECTORS)
        return CAROM_ERROR_NEEDS_LEVEL;
    heap h;
    TRY(heap_init(&h, def.allocator));
    broad *b = heap_allocate(&h, 1, sizeof *b);
    if (b == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    *b = (broad){.heap = h, .def = def, .method = methods[def.method]};
    sweeper_init(&b->sweeper, &b->heap, &b->runner, def.simd);
    carom_status status = runner_init(&b->heap, &b->runner, def.threads);
    if (status != CAROM_OK) {
        NAME(broad_destroy)(b);
        return status;
    }
    clear_stats(b);
    *out = b;
    return CAROM_OK;
}

void NAME(broad_destroy)(broad *b)
{
    if (b == NULL)
        return;
    if (b->memory != NULL)
        b->method->release(&b->heap, b->memory);
    heap_release(&b->heap, b->memory);
    array_release(&b->heap, &b->joined);
    array_release(&b->heap, &b->joined_filters);
    ladder_release(&b->heap, &b->probed);
    runner_release(&b->heap, &b->runner);
    sweeper_release(&b->sweeper);
    array_release(&b->heap, &b->pairs);
    heap_release(&b->heap, b);
}

static carom_status search_until_it_fits(broad *b, pair_search *search, const void *context,
                                         const carom_filter *filters, size_t wanted)
{
    for (;;) {
        b->pairs.count = 0;
        if (!array_reserve(&b->heap, &b->pairs, wanted))
            return CAROM_ERROR_OUT_OF_MEMORY;
        pair_sink sink = {.pairs = b->pairs.items,
                          .capacity = b->pairs.capacity,
                          .limit = b->def.max_pairs,
                          .filters = filters};
        if (!search(b, context, &sink))
            return CAROM_ERROR_OUT_OF_MEMORY;
        if (sink_is_over_limit(&sink))
            return CAROM_ERROR_TOO_MANY_PAIRS;
        wanted = sink.count;
        if (wanted <= sink.capacity) {
            b->pairs.count = wanted;
            return CAROM_OK;
        }
    }
}

carom_status collect_pairs(broad *b, pair_search *search, const void *context,
                           const carom_filter *filters, size_t guess)
{
    double start = clock_seconds();
    *sweep_seconds(b) = 0;
    carom_status status =
        search_until_it_fits(b, search, context, filters, min_size(guess, b->def.max_pairs));
    double sweeping = *sweep_seconds(b);
    b->stats.sweep_seconds += sweeping;
    b->stats.sort_seconds += clock_seconds() - start - sweeping;
    b->stats.bytes = b->heap.bytes;
    return status;
}

carom_status check_boxes(broad *b, const bounds *boxes, size_t count, size_t first)
{
    if (boxes == NULL && count > 0)
        return CAROM_ERROR_NULL;
    if (count > CAROM_MAX_BOXES - first)
        return CAROM_ERROR_TOO_MANY;
    uint32_t bad = b->sweeper.brute->first_bad((box_list){boxes, NULL, 0, (uint32_t)count});
    if (bad >= count)
        return CAROM_OK;
    b->stats.bad_box = (uint32_t)first + bad;
    return check_bounds(boxes[bad]);
}

/// The pairs among the boxes that touch one corner of one box. The slow methods would take a long
/// time to count a heap's pairs up to the limit.
static uint64_t pairs_at_one_point(box_list list, uint32_t divide)
{
    uint64_t touching[2] = {0};
    for (uint32_t place = 0; place < list.count; place++) {
        vec point = list.boxes[list_id(list, list.count / 2)].min;
        uint32_t id = list_id(list, place);
        touching[id < divide] += bounds_contain(list.boxes[id], (bounds){point, point});
    }
    return divide != 0 ? touching[0] * touching[1] : touching[0] * (touching[0] - 1) / 2;
}

bool search_by_method(broad *b, const void *list, pair_sink *sink)
{
    if (b->method != &sweep_method &&
        pairs_at_one_point(*(const box_list *)list, sink->divide) > sink->limit) {
        sink->overlaps = SIZE_MAX;
        return true;
    }
    return b->method->find(b, *(const box_list *)list, sink);
}

carom_status NAME(broad_find_filtered_pairs)(broad *b, const bounds *boxes,
                                             const carom_filter *filters, size_t count,
                                             const carom_pair **pairs, size_t *pair_count)
{
    if (b == NULL || pairs == NULL || pair_count == NULL)
        return CAROM_ERROR_NULL;
    clear_stats(b);
    // The sweep notices a bad box as it goes, which saves a pass over them all.
    if (b->method != &sweep_method || boxes == NULL || count > CAROM_MAX_BOXES)
        TRY(check_boxes(b, boxes, count, 0));
    box_list list = {boxes, NULL, 0, (uint32_t)count};
    b->sweeper.met_bad_box = false;
    carom_status status = collect_pairs(b, search_by_method, &list, filters, count);
    if (b->sweeper.met_bad_box)
        return check_boxes(b, boxes, count, 0);
    TRY(status);
    *pairs = b->pairs.items;
    *pair_count = b->pairs.count;
    return CAROM_OK;
}

carom_status NAME(broad_find_pairs)(broad *b, const bounds *boxes, size_t count,
                                    const carom_pair **pairs, size_t *pair_count)
{
    return NAME(broad_find_filtered_pairs)(b, boxes, NULL, count, pairs, pair_count);
}

const carom_broad_stats *NAME(broad_get_stats)(const broad *b) { return b ? &b->stats : NULL; }
