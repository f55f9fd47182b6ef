// Many casts in one call, shared among threads in equal runs.
#include "base/tasks.h"
#include "level/level.h"

// Shorter runs share the work more evenly; longer ones cost less to hand out.
enum { CASTS_PER_TASK = 512 };

typedef struct {
    const level *level;
    const vec *starts, *moves;
    const float *radii; ///< Null for rays.
    size_t count;
    uint32_t mask;
    NAME(hit) * hits;
} batch;

static void cast_run(void *context, uint32_t task)
{
    const batch *b = context;
    size_t first = (size_t)task * CASTS_PER_TASK;
    size_t end = min_size(first + CASTS_PER_TASK, b->count);
    for (size_t k = first; k < end; k += SEARCH_GROUP)
        level_cast_group(b->level, b->starts + k, b->moves + k,
                         b->radii != NULL ? b->radii + k : NULL, min_size(end - k, SEARCH_GROUP),
                         b->mask, b->hits + k);
}

static carom_status check_batch(const batch *b)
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

carom_status NAME(level_cast_balls)(const level *l, const vec *starts, const vec *moves,
                                    const float *radii, size_t count, const carom_filter *filter,
                                    const carom_threads *threads, NAME(hit) * hits)
{
    batch b = {l, starts, moves, radii, count, mask_of(filter), hits};
    TRY(check_batch(&b));
    heap h = l->heap; // A copy, so that the level is only read.
    task_runner runner;
    TRY(runner_init(&h, &runner, threads != NULL ? *threads : (carom_threads){0}));
    run_tasks(&runner, cast_run, &b, (uint32_t)((count + CASTS_PER_TASK - 1) / CASTS_PER_TASK));
    runner_release(&h, &runner);
    return CAROM_OK;
}

carom_status NAME(level_cast_rays)(const level *l, const vec *starts, const vec *moves,
                                   size_t count, const carom_filter *filter,
                                   const carom_threads *threads, NAME(hit) * hits)
{
    return NAME(level_cast_balls)(l, starts, moves, NULL, count, filter, threads, hits);
}
