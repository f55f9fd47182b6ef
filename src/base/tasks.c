#include "base/tasks.h"

#include <stdatomic.h>

#include "base/clock.h"
#include "base/scalar.h"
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
    atomic_uint started; ///< How many helpers have. The calling thread is number 0.
    atomic_bool closing;
    atomic_bool
        taken[MAX_THREADS]; ///< By task, in a round that has no more than there are threads.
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

static bool is_short_round(const pool *p) { return p->count <= p->helper_count + 1; }

/// A thread prefers the task of its own number, whose memory it probably met in the last round.
static uint32_t take_task(pool *p, uint32_t own)
{
    uint32_t index = own % p->count;
    while (atomic_exchange(&p->taken[index], true))
        index = (index + 1) % p->count;
    return index;
}

static void run_waiting_tasks(pool *p, uint32_t own)
{
    for (unsigned left; (left = p->unclaimed) > 0;) {
        if (!atomic_compare_exchange_weak(&p->unclaimed, &left, left - 1))
            continue;
        p->task(p->context, is_short_round(p) ? take_task(p, own) : p->count - left);
        if (--p->unfinished == 0)
            wake_sleepers(p);
    }
}

static thread_result THREAD_CALL help(void *argument)
{
    pool *p = argument;
    uint32_t own = ++p->started;
    for (wait_until(p, has_news); !p->closing; wait_until(p, has_news))
        run_waiting_tasks(p, own);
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
    for (uint32_t index = 0; index < count && is_short_round(p); index++)
        p->taken[index] = false;
    p->unclaimed = count;
    wake_sleepers(p);
    run_waiting_tasks(p, 0);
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

void rota_init(rota *r, uint32_t pieces, uint32_t tasks)
{
    r->stretch_count = (uint32_t)min_size(tasks, MAX_STRETCHES);
    for (uint32_t k = 0; k < r->stretch_count; k++) {
        atomic_init(&r->stretches[k].next, (uint32_t)range_start(pieces, k, r->stretch_count));
        r->stretches[k].end = (uint32_t)range_start(pieces, k + 1, r->stretch_count);
    }
}

uint32_t rota_claim(rota *r, uint32_t task)
{
    for (uint32_t k = 0; k < r->stretch_count; k++) {
        uint32_t own = (task + k) % r->stretch_count, end = r->stretches[own].end, piece;
        if (r->stretches[own].next < end && (piece = r->stretches[own].next++) < end)
            return piece;
    }
    return CAROM_NO_INDEX;
}

typedef struct {
    range_task *task;
    void *context;
    size_t count;
    uint32_t ranges;
    rota *rota;
} range_job;

static void claim_ranges(void *context, uint32_t index)
{
    const range_job *job = context;
    for (uint32_t range; (range = rota_claim(job->rota, index)) != CAROM_NO_INDEX;)
        job->task(job->context, range_start(job->count, range, job->ranges),
                  range_start(job->count, range + 1, job->ranges));
}

void run_ranges(const task_runner *runner, range_task *task, void *context, size_t count,
                uint32_t ranges)
{
    uint32_t tasks = (uint32_t)min_size(ranges, runner->threads.count);
    rota r;
    rota_init(&r, ranges, tasks);
    run_tasks(runner, claim_ranges, &(range_job){task, context, count, ranges, &r}, tasks);
}
