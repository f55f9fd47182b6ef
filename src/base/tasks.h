// Runs numbered tasks in parallel, on a small pool or through the caller's own scheduler.
#pragma once

#include "base/heap.h"

enum { MAX_THREADS = 256 };

typedef struct {
    carom_threads threads; ///< Its count is at least 1.
    struct pool *pool;     ///< Null unless there are threads of our own.
} task_runner;

#define runner_init carom_runner_init
/// If the system will not start as many threads as are asked for, fewer do the work.
carom_status runner_init(heap *h, task_runner *runner, carom_threads threads);

#define runner_release carom_runner_release
void runner_release(heap *h, task_runner *runner);

#define run_tasks carom_run_tasks
/// Returns when `task` has run for each index below `count`. A single task runs on this thread.
void run_tasks(const task_runner *runner, carom_task *task, void *context, uint32_t count);

enum { MAX_STRETCHES = 32 };

/// Numbered pieces of work, for several tasks to claim. Each begins with a stretch of its own, and
/// then helps with the others. So from one pass to the next a thread tends to meet the memory that
/// is still in its cache; fetching it from another's can be slower than from main memory.
typedef struct {
    uint32_t stretch_count;
    struct {
        _Alignas(HEAP_ALIGNMENT) _Atomic uint32_t next;
        uint32_t end;
    } stretches[MAX_STRETCHES];
} rota;

#define rota_init carom_rota_init
void rota_init(rota *r, uint32_t pieces, uint32_t tasks);

#define rota_claim carom_rota_claim
/// Returns CAROM_NO_INDEX when all are taken.
uint32_t rota_claim(rota *r, uint32_t task);

typedef void range_task(void *context, size_t first, size_t end);

#define run_ranges carom_run_ranges
/// Cuts the items below `count` into nearly equal ranges, and runs a task for each.
void run_ranges(const task_runner *runner, range_task *task, void *context, size_t count,
                uint32_t ranges);

/// Where one of those ranges starts, or the one before it ends.
static inline size_t range_start(size_t count, uint32_t range, uint32_t ranges)
{
    return (size_t)((uint64_t)count * range / ranges);
}
