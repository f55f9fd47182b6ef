#include "base/tasks.h"

#include <stdatomic.h>

#include "base/clock.h"
#include "base/threads.h"

// A thread with nothing to do watches for this long before it sleeps. Passes often follow each
// other more closely than a sleeper can be woken.
static const double watch_seconds = 1e-4;

/// A round's task, context and count are read only by a thread that has claimed one of its tasks,
/// and the next round cannot begin before that has finished.
typedef struct pool {
    thread helpers[MAX_THREADS - 1];
    uint32_t helper_count;
    monitor monitor; ///< Only for sleeping.
    carom_task *task;
    void *context;
    uint32_t count;
    atomic_uint unclaimed, unfinished, sleepers;
    atomic_bool closing;
} pool;

static bool has_news(pool *p) { return p->unclaimed > 0 || p->closing; }

static bool has_finished(pool *p) { return p->unfinished == 0; }

static void wait_until(pool *p, bool (*is_so)(pool *))
{
    for (double start = clock_seconds(); clock_seconds() - start < watch_seconds;)
        if (is_so(p))
            return;
    monitor_enter(&p->monitor);
    p->sleepers++;
    while (!is_so(p))
        monitor_wait(&p->monitor);
    p->sleepers--;
    monitor_leave(&p->monitor);
}

/// Follows any change that a thread may be waiting for.
static void wake_sleepers(pool *p)
{
    if (p->sleepers == 0)
        return;
    monitor_enter(&p->monitor);
    monitor_leave(&p->monitor);
    monitor_wake_all(&p->monitor);
}

static void run_waiting_tasks(pool *p)
{
    for (unsigned left; (left = p->unclaimed) > 0;) {
        if (!atomic_compare_exchange_weak(&p->unclaimed, &left, left - 1))
            continue;
        p->task(p->context, p->count - left);
        if (--p->unfinished == 0)
            wake_sleepers(p);
    }
}

static thread_result THREAD_CALL help(void *argument)
{
    pool *p = argument;
    for (wait_until(p, has_news); !p->closing; wait_until(p, has_news))
        run_waiting_tasks(p);
    return 0;
}

carom_status runner_init(heap *h, task_runner *runner, carom_threads threads)
{
    if (threads.count > MAX_THREADS)
        return CAROM_ERROR_BAD_DEF;
    threads.count += threads.count == 0;
    *runner = (task_runner){threads, NULL};
    if (threads.count == 1 || threads.parallel_for != NULL)
        return CAROM_OK;

    pool *p = runner->pool = heap_allocate(h, 1, sizeof(pool));
    if (p == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    *p = (pool){.helper_count = 0};
    monitor_init(&p->monitor);
    while (p->helper_count < threads.count - 1 &&
           thread_start(&p->helpers[p->helper_count], help, p))
        p->helper_count++;
    return CAROM_OK;
}

void runner_release(heap *h, task_runner *runner)
{
    pool *p = runner->pool;
    if (p == NULL)
        return;
    p->closing = true;
    wake_sleepers(p);
    for (uint32_t k = 0; k < p->helper_count; k++)
        thread_join(p->helpers[k]);
    monitor_destroy(&p->monitor);
    heap_release(h, p);
    runner->pool = NULL;
}

static void run_on_pool(pool *p, carom_task *task, void *context, uint32_t count)
{
    p->task = task;
    p->context = context;
    p->unfinished = p->count = count;
    p->unclaimed = count;
    wake_sleepers(p);
    run_waiting_tasks(p);
    wait_until(p, has_finished);
}

void run_tasks(const task_runner *runner, carom_task *task, void *context, uint32_t count)
{
    if (count > 1 && runner->pool != NULL)
        run_on_pool(runner->pool, task, context, count);
    else if (count > 1 && runner->threads.parallel_for != NULL)
        runner->threads.parallel_for(runner->threads.context, task, context, count);
    else
        for (uint32_t index = 0; index < count; index++)
            task(context, index);
}

typedef struct {
    range_task *task;
    void *context;
    size_t count;
    uint32_t ranges;
} range_job;

static void run_range(void *context, uint32_t range)
{
    const range_job *job = context;
    job->task(job->context, range_start(job->count, range, job->ranges),
              range_start(job->count, range + 1, job->ranges));
}

void run_ranges(const task_runner *runner, range_task *task, void *context, size_t count,
                uint32_t ranges)
{
    run_tasks(runner, run_range, &(range_job){task, context, count, ranges}, ranges);
}
