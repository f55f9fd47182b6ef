// A kept set: boxes in generations, by how long they have been at rest.
//
// A generation is a ladder of rings that is never changed. The boxes that changed in an update form
// a new one, and leave stale pieces behind in the old. Young generations merge into older ones as
// they grow, like the digits of a counter, so there are few and each box is sorted only a few
// times.
#pragma once

#include "broad/broad.h"

typedef struct {
    uint8_t generation; ///< That holds it, if it is present.
    bool present;       ///< At the last update.
    bool alive;         ///< Now.
    bool changed;       ///< Since the last update.
} box_state;

typedef struct {
    ladder ladder;
    index_array members; ///< When it was built.
    size_t resting;      ///< How many of them have not changed since.
} generation;

// Each generation is this many times the size of all younger ones. A higher ratio leaves fewer for
// each moving box to probe, and sorts resting boxes again more often.
enum { GENERATION_RATIO = 8, MAX_GENERATIONS = 12 };

struct NAME(box_set) {
    broad *broad; ///< Its heap is the set's too.

    // By id. All have the count of `states`.
    ARRAY(box_state) states;
    ARRAY(bounds) boxes, new_boxes; ///< At the last update, and now.
    ARRAY(carom_filter) filters;
    bool filtered; ///< Some box has had a filter of its own.

    index_array changed, free_ids; ///< Each has room for every id.
    generation generations[MAX_GENERATIONS];
    uint32_t generation_count;
    generation merged, fresh; ///< Built aside by an update, so that a failure changes nothing.
    index_array listed;
    ARRAY(uint64_t) words;

    pair_table pairs;
    pair_array began, ended;
    carom_pair_changes changes;
};

typedef NAME(box_set) box_set;
