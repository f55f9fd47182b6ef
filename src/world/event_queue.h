// What is foreseen for the rest of a substep, handed out in one total order.
//
// The substep is cut into slices of time. An event waits unsorted in its slice until that begins,
// and each slice is sorted once. Only ties, and events foreseen within their own slice, pass
// through a heap. How many slices there are follows the last substep's traffic, and changes only
// speed.
#pragma once

#include "base/array.h"
#include "world/body.h"

typedef enum {
    EVENT_PAIR, ///< An impact with the moving body `other`, which has the higher id.
    // For these two, `other` is a place in the list of foreseen hits. A static one wins a tie.
    EVENT_KINEMATIC_HIT,
    EVENT_STATIC_HIT,
    EVENT_NEW_LEG, ///< The leg is as long as its rounding allows.
    // These only look further along a leg, or go back to one. When they happen depends on caches,
    // so they change no result, and they come before any other event of the same instant.
    EVENT_SEEK_BODIES,
    EVENT_SEEK_OBSTACLES,
    EVENT_REWIND, ///< See tiling.h. It is never stale.
} event_kind;

typedef struct {
    float time;
    uint32_t body;
    uint32_t other : 29;
    uint32_t kind : 3;
    uint32_t stamp; ///< The sum of its moving bodies' stamps, which only rise.
} event;

/// An event's second moving body; or else its only one.
ALWAYS_INLINE uint32_t partner_in(event e) { return e.kind == EVENT_PAIR ? e.other : e.body; }

ALWAYS_INLINE bool is_hit(event e)
{
    return e.kind == EVENT_KINEMATIC_HIT || e.kind == EVENT_STATIC_HIT;
}

enum { PAGE_EVENTS = 15, MAX_EVENT_OTHER = 1 << 29 };

typedef struct {
    event events[PAGE_EVENTS];
    uint32_t count;
    uint32_t next; ///< In its slice, or among the free pages; or CAROM_NO_INDEX.
} event_page;

typedef ARRAY(event) event_array;
typedef ARRAY(uint64_t) word_array;

typedef struct {
    ARRAY(event_page) pages;
    uint32_t free_page;
    index_array slices; ///< The newest page of each.
    float slices_per_time;
    uint32_t begun; ///< How many slices have.
    size_t added;

    event_array present;     ///< The slice under way.
    word_array order, spare; ///< Its events' times and places, sorted.
    size_t taken;
    event_array heap;
} event_queue;

typedef enum { QUEUE_GAVE, QUEUE_EMPTY, QUEUE_OUT_OF_MEMORY } queue_answer;

#define queue_reset NAME(queue_reset)
/// Empties the queue for a substep in which `bodies` move.
bool queue_reset(heap *h, event_queue *q, float duration, size_t bodies);

#define queue_release NAME(queue_release)
void queue_release(heap *h, event_queue *q);

#define queue_add NAME(queue_add)
bool queue_add(heap *h, event_queue *q, const body *bodies, event e);

#define queue_take NAME(queue_take)
/// Gives the first event by time, then lower id, then higher id.
queue_answer queue_take(heap *h, event_queue *q, const body *bodies, event *first);

/// Points `e` at each event of a queue from which none has been taken, in no order.
#define FOR_EACH_WAITING(e, q) /* NOLINTBEGIN(bugprone-macro-parentheses) */                       \
    for (size_t page = 0; page < (q)->pages.count; page++)                                         \
        for (const event *e = (q)->pages.items[page].events,                                       \
                         *last = e + (q)->pages.items[page].count;                                 \
             e < last; e++) /* NOLINTEND(bugprone-macro-parentheses) */

/// The event that is `ahead` places from the front of the present slice, or null. For prefetching.
ALWAYS_INLINE const event *queue_peek(const event_queue *q, size_t ahead)
{
    size_t place = q->taken + ahead;
    return place < q->present.count ? &q->present.items[(uint32_t)q->order.items[place]] : NULL;
}
