// A kept set.
//
// Each box has a halo: the box itself or, once it has moved, the box stretched along its way. Boxes
// whose halos overlap are linked, and a box that moves within its halo only looks along its links.
//
// Halos are filed in generations, each a ladder of rings that is never changed. Those that an
// update replaces form a new one, and leave stale pieces behind in the old. Young generations merge
// into older ones as they grow, like the digits of a counter, so there are few and each halo is
// sorted only a few times.
#pragma once

#include "broad/broad.h"
#include "broad/links.h"

typedef struct {
    bounds box, halo;   ///< At the last update.
    bounds new_box;     ///< Now.
    uint8_t generation; ///< That holds its halo, if it is present.
    bool present;       ///< At the last update.
    bool alive;         ///< Now.
    bool changed;       ///< Since the last update.
    bool refiled;       ///< The update under way takes its halo away, or gives it another.
} kept_box;

typedef struct {
    ladder ladder;
    index_array members; ///< When it was built.
    size_t resting;      ///< How many of them have not been refiled since.
} generation;

// Each generation is this many times the size of all younger ones. A higher ratio leaves fewer for
// each new halo to probe, and sorts resting ones again more often.
enum { GENERATION_RATIO = 8, MAX_GENERATIONS = 12 };

struct NAME(box_set) {
    broad *broad; ///< Its heap is the set's too.

    // By id.
    ARRAY(kept_box) boxes;
    ARRAY(bounds) halos; ///< As the update under way would leave them.
    ARRAY(carom_filter) filters;
    bool filtered; ///< Some box has had a filter of its own.

    index_array changed, refiled, free_ids; ///< Each has room for every id.
    generation generations[MAX_GENERATIONS];
    uint32_t generation_count;
    link_graph graph;
    pair_array began, ended;
    carom_pair_changes changes;

    // What an update works out before it changes anything.
    uint32_t first_merged; ///< `merged` is to replace this generation and all younger ones.
    generation merged, fresh;
    index_array alive_ids; ///< For the methods that search all the halos.
    pair_array new_links;
    index_array flipped_links, dead_links;
    ARRAY(uint64_t) words;
};

typedef NAME(box_set) box_set;

#define find_new_links NAME(find_new_links)
/// Builds the generations that the refiled halos call for, and lists the links that they make.
carom_status find_new_links(box_set *set);

#define install_generations NAME(install_generations)
void install_generations(box_set *set);
