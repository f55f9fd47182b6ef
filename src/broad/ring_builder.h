// Takes a list of boxes through a ring's three passes, on as many threads as it is worth.
#pragma once

#include "base/tasks.h"
#include "broad/ring.h"

typedef struct {
    index_array page_ends, run;
    ARRAY(piece) spare;
    double sweep_seconds;
} ring_worker;

/// Memory that one ring after another reuses.
typedef struct {
    heap *heap;
    const task_runner *runner;
    const bin_kernels *binning;
    const sort_kernels *sorting;
    const sweep_kernels *sweeping;
    ARRAY(char) pieces;
    index_array earlier_page, misfits;
    piece_store store; ///< Points into the arrays above.
    uint32_t misfit_count;
    ARRAY(bin) bins;
    ARRAY(binner) binners;
    ARRAY(ring_worker) workers;
    index_array chunk_starts;
    double sweep_seconds; ///< Adds up until the owner clears it.
} ring_builder;

#define builder_release NAME(builder_release)
void builder_release(ring_builder *b);

#define threads_for NAME(threads_for)
/// How many threads a pass over this many boxes can keep busy.
uint32_t threads_for(const task_runner *runner, size_t boxes);

#define bin_boxes NAME(bin_boxes)
/// Afterwards `misfits` has a bit set for the place of each box that did not fit the plan.
bool bin_boxes(ring_builder *b, const ring_plan *plan, box_list list);

#define sort_and_sweep NAME(sort_and_sweep)
/// Sorts what was binned. Finds its pairs if there is a `sink`, and leaves it in `kept` if given.
bool sort_and_sweep(ring_builder *b, const ring_plan *plan, pair_sink *sink, ring *kept);
