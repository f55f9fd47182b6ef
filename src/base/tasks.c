#include "base/tasks.h"

#include "base/threads.h"

/// Everything after `monitor` is read and written only inside it.
typedef struct pool {
    thread helpers[MAX_THREADS - 1];
    uint32_t helper_count;
    monitor monitor;
    carom_task *task;
    void *context;
    uint32_t count, started, finished;
    bool closing;
} pool;

static void run_waiting_tasks(pool *p)
{
    while (p->started < p->count) {
        uint32_t index = p->started++;
        carom_task *task = p->task;
        void *context = p->context;
        monitor_leave(&p->monitor);
        task(context, index);
        monitor_enter(&p->monitor);
        if (++p->finished == p->count)
            monitor_wake_all(&p->monitor);
    }
}

static thread_result THREAD_CALL help(void *argument)
{
    pool *p = argument;
    monitor_enter(&p->monitor);
    for (run_waiting_tasks(p); !p->closing; run_waiting_tasks(p))
        monitor_wait(&p->monitor);
    monitor_leave(&p->monitor);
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
    monitor_enter(&p->monitor);
    p->closing = true;
    monitor_wake_all(&p->monitor);
    monitor_leave(&p->monitor);
    for (uint32_t k = 0; k < p->helper_count; k++)
        thread_join(p->helpers[k]);
    monitor_destroy(&p->monitor);
    heap_release(h, p);
    runner->pool = NULL;
}

static void run_on_pool(pool *p, carom_task *task, void *context, uint32_t count)
{
    monitor_enter(&p->monitor);
    p->task = task;
    p->context = context;
    p->count = count;
    p->started = p->finished = 0;
    monitor_wake_all(&p->monitor);
    run_waiting_tasks(p);
    while (p->finished < count)
        monitor_wait(&p->monitor);
    monitor_leave(&p->monitor);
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
