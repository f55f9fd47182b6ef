// Many casts in one call, shared among threads in equal runs.
#include "base/tasks.h"
#include "level/level.h"

// Shorter runs share the work more evenly; longer ones cost less to hand out.
enum { CASTS_PER_TASK = 512 };

void cast_in_turn(const cast_list *b, size_t first, size_t end)
{
    for (size_t k = first; k < end; k++)
        level_cast(b->level, b->starts[k], b->moves[k], radius_in(b, k), b->mask, &b->hits[k]);
}

static void cast_run(void *context, uint32_t task)
{
    const cast_list *b = context;
    size_t first = (size_t)task * CASTS_PER_TASK;
    b->level->tree.kernels->cast_batch(b, first, min_size(first + CASTS_PER_TASK, b->count));
}

static carom_status check_batch(const cast_list *b)
{
    if (b->level == NULL ||
        (b->count > 0 && (b->starts == NULL || b->moves == NULL || b->hits == NULL)))
        return CAROM_ERROR_NULL;
    if (b->count > CAROM_MAX_BATCH)
        return CAROM_ERROR_TOO_MANY;
    for (size_t k = 0; k < b->count; k++) {
        TRY(check_vec(b->starts[k]));
        TRY(check_vec(b->moves[k]));
        if (b->radii != NULL)
            TRY(check_radius(b->radii[k]));
    }
    return CAROM_OK;
}

/// A thread that would get no task is not worth starting. A count that is refused stays as it is.
static carom_threads threads_for(const carom_threads *offered, uint32_t tasks)
{
    carom_threads threads = offered != NULL ? *offered : (carom_threads){0};
    if (threads.count > tasks && threads.count <= MAX_THREADS)
        threads.count = tasks;
    return threads;
}

carom_status NAME(level_cast_balls)(const level *l, const vec *starts, const vec *moves,
                                    const float *radii, size_t count, const carom_filter *filter,
                                    const carom_threads *threads, NAME(hit) * hits)
{
    cast_list b = {l, starts, moves, radii, count, mask_of(filter), hits};
    TRY(check_batch(&b));
    heap h = l->heap; // A copy, so that the level is only read.
    task_runner runner;
    uint32_t tasks = (uint32_t)((count + CASTS_PER_TASK - 1) / CASTS_PER_TASK);
    TRY(runner_init(&h, &runner, threads_for(threads, tasks)));
    run_tasks(&runner, cast_run, &b, tasks);
    runner_release(&h, &runner);
    return CAROM_OK;
}

carom_status NAME(level_cast_rays)(const level *l, const vec *starts, const vec *moves,
                                   size_t count, const carom_filter *filter,
                                   const carom_threads *threads, NAME(hit) * hits)
{
    return NAME(level_cast_balls)(l, starts, moves, NULL, count, filter, threads, hits);
}
