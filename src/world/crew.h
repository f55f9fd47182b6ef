// The threads of a step.
//
// A task that needs the step's own functions runs them on a view: a copy of the world's struct that
// shares its bodies, and has a workspace and reports of its own. A view's heap only cuts blocks
// from memory that was set aside beforehand, so no task calls the allocator. If that runs out the
// view fails, its work is left to the calling thread, and more is set aside the next time.
#pragma once

#include "base/tasks.h"
#include "world/body_index.h"

/// What a world's struct stands for at the moment.
typedef enum {
    DUTY_WHOLE,   ///< The world itself.
    DUTY_PLAN,    ///< A view that starts first legs.
    DUTY_TILE,    ///< A view that resolves a tile apart from the rest.
    DUTY_MENDING, ///< The world itself, as it mends what the tiles got wrong.
} duty;

// Waking a thread costs about as much as planning this many legs.
enum { USUAL_SHARE = 4096 };

typedef struct {
    const task_runner *runner;
    uint32_t share; ///< The fewest bodies that are worth a task.
    duty duty;
    ARRAY(NAME(world)) views;
    size_t wanted;                 ///< The bytes that their heaps should have.
    ARRAY(relocation) relocations; ///< That a view has left for the index.
} crew;

#define crew_size NAME(crew_size)
/// How many threads work on this many bodies or pairs can keep busy.
uint32_t crew_size(const NAME(world) * w, size_t items);

#define share_out NAME(share_out)
/// Runs a task over ranges that cover the items, on as many threads as they are worth.
void share_out(const NAME(world) * w, range_task *task, void *context, size_t items);

typedef void view_task(NAME(world) * view, uint32_t index, const NAME(world) * whole);

typedef struct {
    duty duty;
    view_task *task;
    uint32_t task_count, view_count;
    size_t taken; ///< The bytes at the start of the world's `spare` that the caller is using.
} assignment;

#define reserve_views NAME(reserve_views)
/// Afterwards `spare` has room for at least `taken` bytes and the crew's `wanted`.
bool reserve_views(NAME(world) * w, assignment a);

#define run_on_views NAME(run_on_views)
/// Runs each task on one of the views, which last until `spare` is next used. Returns whether none
/// of them failed.
bool run_on_views(NAME(world) * w, assignment a);
