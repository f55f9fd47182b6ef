#include <stdatomic.h>

#include "world/world.h"

// More ranges even out the threads' loads, and cost more to hand round.
enum { RANGES_PER_THREAD = 8 };

enum { LEAST_VIEW_BYTES = 64 << 10 };

uint32_t crew_size(const world *w, size_t items)
{
    size_t worth = items / (2 * (size_t)w->crew.share);
    return (uint32_t)max_size(min_size(w->crew.runner->threads.count, worth), 1);
}

void share_out(const world *w, range_task *task, void *context, size_t items)
{
    size_t threads = crew_size(w, items);
    if (threads == 1)
        task(context, 0, items);
    else
        run_ranges(w->crew.runner, task, context, items,
                   (uint32_t)min_size(threads * RANGES_PER_THREAD, 2 * items / w->crew.share));
}

typedef struct {
    world *whole;
    assignment assignment;
    rota *tasks;
    atomic_size_t used; ///< Of `spare`. It counts what was refused too.
} shift;

static void *cut_block(void *context, size_t size)
{
    shift *s = context;
    const byte_array *spare = &s->whole->spare;
    if (atomic_load(&s->used) > spare->capacity)
        return NULL;
    size_t start = atomic_fetch_add(&s->used, size);
    return start + size <= spare->capacity ? spare->items + start : NULL;
}

static void abandon_block(void *context, void *block, size_t size)
{
    (void)context, (void)block, (void)size;
}

#define array_forget(array) ((array)->items = NULL, (array)->count = (array)->capacity = 0)

/// Every array that a view may grow must be let go of here.
static void open_view(world *view, shift *s)
{
    *view = *s->whole;
    view->heap = (heap){{cut_block, abandon_block, s}, 0};
    view->crew.duty = s->assignment.duty;
    view->stats = (carom_world_stats){0};
    view->queue = (event_queue){0};
    view->nearby = (obstacle_workspace){0};
    view->watch.is_on = false;
    array_forget(&view->impacts);
    array_forget(&view->events);
    array_forget(&view->crushed);
    array_forget(&view->neighbours);
    array_forget(&view->threats);
    array_forget(&view->crew.relocations);
    array_forget(&view->tiling.doubts);
    array_forget(&view->tiling.strays);
    allocated(view, queue_reset(&view->heap, &view->queue, view->clock.duration, 0));
}

static void work_on_view(void *context, uint32_t number)
{
    shift *s = context;
    world *view = &s->whole->crew.views.items[number];
    open_view(view, s);
    for (uint32_t index; (index = rota_claim(s->tasks, number)) != CAROM_NO_INDEX;)
        s->assignment.task(view, index, s->whole);
}

bool reserve_views(world *w, assignment a)
{
    w->crew.views.count = 0;
    w->crew.wanted = max_size(w->crew.wanted, (size_t)a.view_count * LEAST_VIEW_BYTES);
    return array_reserve(&w->heap, &w->crew.views, a.view_count) &&
           array_reserve(&w->heap, &w->spare, a.taken + w->crew.wanted);
}

bool run_on_views(world *w, assignment a)
{
    rota tasks;
    rota_init(&tasks, a.task_count, a.view_count);
    shift s = {.whole = w, .assignment = a, .tasks = &tasks, .used = a.taken};
    w->crew.views.count = a.view_count;
    run_tasks(w->crew.runner, work_on_view, &s, a.view_count);

    // What the views use wavers with how the tasks fall among them.
    size_t used = s.used - a.taken;
    if (used + used / 4 > w->crew.wanted)
        w->crew.wanted = 2 * used;
    bool all_well = true;
    for (uint32_t k = 0; k < a.view_count; k++)
        all_well &= w->crew.views.items[k].failure == CAROM_OK;
    return all_well;
}
