// A broad phase: what all methods share, and the one interface that they stand behind.
#pragma once

#include "broad/sweep.h"

typedef NAME(broad) broad;

typedef struct {
    /// Sends every overlapping pair of the list to the sink, once. False if memory runs out.
    bool (*find)(broad *b, box_list list, pair_sink *sink);
    /// Frees what `memory` points to in turn. Null for a method that keeps none.
    void (*release)(heap *h, void *memory);
} broad_method;

#define axes_method NAME(axes_method)
#define quadtree_method NAME(quadtree_method)
extern const broad_method axes_method, quadtree_method;

struct NAME(broad) {
    heap heap;
    carom_broad_def def;
    task_runner runner;
    const broad_method *method;
    void *memory; ///< The method's own.
    sweeper sweeper;
    ARRAY(bounds) joined; ///< Two sets, one after the other.
    ARRAY(carom_filter) joined_filters;
    ladder probed; ///< One of two sets, while the other probes it.
    pair_array pairs;
    carom_broad_stats stats;
};

/// One attempt at a search, which must send the same pairs each time that it is run.
typedef bool pair_search(broad *b, const void *context, pair_sink *sink);

#define collect_pairs NAME(collect_pairs)
/// Runs a search into `pairs`, and again if they did not fit. `guess` is how many to expect.
carom_status collect_pairs(broad *b, pair_search *search, const void *context,
                           const carom_filter *filters, size_t guess);

#define search_by_method NAME(search_by_method)
/// The `pair_search` for all the pairs of a `box_list`.
bool search_by_method(broad *b, const void *list, pair_sink *sink);

#define check_boxes NAME(check_boxes)
/// Notes a bad box in the statistics, numbering the boxes from `first`.
carom_status check_boxes(broad *b, const bounds *boxes, size_t count, size_t first);

#define method_memory NAME(method_memory)
/// The method's own block, which starts as zeros; or null if memory runs out.
void *method_memory(broad *b, size_t size);

static inline void clear_stats(broad *b)
{
    b->stats = (carom_broad_stats){.bytes = b->heap.bytes, .bad_box = CAROM_NO_INDEX};
}

/// Where a method adds its time spent testing pairs. The rest of its time counts as sorting.
static inline double *sweep_seconds(broad *b) { return &b->sweeper.builder.sweep_seconds; }
