// The sweep method: boxes are sorted into size levels, each with a ring of its own, from the finest
// up. A level is swept for its own pairs, and probed by the boxes of the levels before it.
#pragma once

#include "broad/brute.h"
#include "broad/ring_builder.h"

enum { MAX_SIZE_LEVELS = 24 };

/// The rings of all of a list's size levels, kept to be probed.
typedef struct {
    ARRAY(ring) rings; ///< Those past `used` only hold memory for later.
    uint32_t used;
} ladder;

typedef struct {
    ring_builder builder;
    const brute_kernels *brute;
    const probe_kernels *probe;
    index_array ids, aside;  ///< The list in order of level, once it needs reordering.
    ring coarser, crosswise; ///< The level in hand, while the finer ones probe it.
    bool met_bad_box;        ///< A sweep stopped at NaN or inverted bounds. The owner clears this.
} sweeper;

#define sweeper_init NAME(sweeper_init)
void sweeper_init(sweeper *s, heap *h, const task_runner *runner, carom_simd simd);

#define sweeper_release NAME(sweeper_release)
void sweeper_release(sweeper *s);

#define sweep_boxes NAME(sweep_boxes)
/// Finds the list's pairs if there is a `sink`, and builds `kept` if it is given.
bool sweep_boxes(sweeper *s, box_list list, pair_sink *sink, ladder *kept);

#define sweep_between NAME(sweep_between)
/// Finds the pairs of a box from each list, by sorting the first into `l`.
bool sweep_between(sweeper *s, box_list sorted, box_list probing, ladder *l, pair_sink *sink);

#define ladder_release NAME(ladder_release)
void ladder_release(heap *h, ladder *l);
