// A broad phase: what all methods share, and the one interface that they stand behind.
#pragma once

#include "broad/sweep.h"

typedef NAME(broad) broad;

typedef struct {
    /// Sends every overlapping pair of the list to the sink, once. False if memory runs out.
    bool (*find)(broad *b, box_list list, pair_sink *sink);
    /// Frees `memory`. Null for a method that keeps none there.
    void (*release)(broad *b);
} broad_method;

typedef ARRAY(carom_pair) pair_array;

struct NAME(broad) {
    heap heap;
    carom_broad_def def;
    task_runner runner;
    const broad_method *method;
    void *memory; ///< The method's own.
    sweeper sweeper;
    pair_array pairs;
    carom_broad_stats stats;
};

/// One attempt at a search, which must send the same pairs each time that it is run.
typedef bool pair_search(broad *b, const void *context, pair_sink *sink);

#define collect_pairs NAME(collect_pairs)
/// Runs a search into `pairs`, and again if they did not fit. `guess` is how many to expect.
carom_status collect_pairs(broad *b, pair_search *search, const void *context,
                           const carom_filter *filters, size_t guess);
