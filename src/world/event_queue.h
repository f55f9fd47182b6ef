// What is foreseen for the rest of a substep, handed out in one total order.
//
// Most events are known before the first is resolved. Those are sorted once, and only the ones that
// come later, or that tie, pass through a heap.
#pragma once

#include "base/array.h"
#include "world/body.h"

typedef enum {
    EVENT_PAIR,        ///< An impact with the moving body `other`, which has the higher id.
    EVENT_SURFACE,     ///< An impact with the level's surface `other`.
    EVENT_STATIC_BODY, ///< An impact with the static body `other`.
    EVENT_NEW_LEG,     ///< The leg is as long as its rounding allows.
    // These two only look further along a leg. When they happen depends on caches, so they change
    // no body, and they come before any other event of the same instant.
    EVENT_SEEK_BODIES,
    EVENT_SEEK_OBSTACLES,
} event_kind;

typedef struct {
    float time;
    uint32_t body;
    uint32_t other : 29;
    uint32_t kind : 3;
    uint32_t stamp; ///< The sum of its moving bodies' stamps, which only rise.
} event;

typedef ARRAY(event) event_array;
typedef ARRAY(uint64_t) word_array;

typedef struct {
    event_array early;
    word_array order, spare; ///< The early events' times and places, sorted.
    size_t taken;
    event_array heap;
    bool running;
} event_queue;

static inline void queue_clear(event_queue *q)
{
    q->early.count = q->heap.count = q->taken = 0;
    q->running = false;
}

#define queue_release NAME(queue_release)
void queue_release(heap *h, event_queue *q);

#define queue_add NAME(queue_add)
bool queue_add(heap *h, event_queue *q, const body *bodies, event e);

#define queue_start NAME(queue_start)
/// Sorts what has been added, and must come before the first `queue_take`.
bool queue_start(heap *h, event_queue *q);

#define queue_take NAME(queue_take)
/// Gives the first event by time, then lower id, then higher id; false if there is none.
bool queue_take(event_queue *q, const body *bodies, event *first);

/// The early event that is `ahead` places from the front, or null. For prefetching.
ALWAYS_INLINE const event *queue_peek(const event_queue *q, size_t ahead)
{
    size_t place = q->taken + ahead;
    return place < q->early.count ? &q->early.items[(uint32_t)q->order.items[place]] : NULL;
}
