#include "world/event_queue.h"

#include "base/sort.h"

void queue_release(heap *h, event_queue *q)
{
    array_release(h, &q->early);
    array_release(h, &q->order);
    array_release(h, &q->spare);
    array_release(h, &q->heap);
}

static bool wins_tie(event a, event b, const body *bodies)
{
    bool a_seeks = a.kind >= EVENT_SEEK_BODIES, b_seeks = b.kind >= EVENT_SEEK_BODIES;
    if (a_seeks || b_seeks)
        return !b_seeks;
    if (a.body != b.body)
        return bodies[a.body].id < bodies[b.body].id;
    if (a.kind != b.kind)
        return a.kind > b.kind;
    return a.kind == EVENT_PAIR && bodies[a.other].id < bodies[b.other].id;
}

ALWAYS_INLINE bool precedes(event a, event b, const body *bodies)
{
    return UNLIKELY(a.time == b.time) ? wins_tie(a, b, bodies) : a.time < b.time;
}

static void rise(event *events, size_t hole, event e, const body *bodies)
{
    for (; hole > 0 && precedes(e, events[(hole - 1) / 2], bodies); hole = (hole - 1) / 2)
        events[hole] = events[(hole - 1) / 2];
    events[hole] = e;
}

/// Sinks the hole to a leaf before filling it, which saves a hard-to-predict branch at each level.
static event pop(event_array *events, const body *bodies)
{
    event *items = events->items, first = items[0];
    size_t count = --events->count, hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += precedes(items[child + 1], items[child], bodies);
        items[hole] = items[child];
        hole = child;
    }
    rise(items, hole, items[count], bodies);
    return first;
}

bool queue_add(heap *h, event_queue *q, const body *bodies, event e)
{
    if (!q->running)
        return array_push(h, &q->early, e);
    // Taking must not allocate, so the heap keeps room for every early event that is left.
    if (!array_reserve(h, &q->heap, q->heap.count + q->early.count - q->taken + 1))
        return false;
    rise(q->heap.items, q->heap.count++, e, bodies);
    return true;
}

bool queue_start(heap *h, event_queue *q)
{
    size_t count = q->early.count;
    if (!array_reserve(h, &q->order, count) || !array_reserve(h, &q->spare, count) ||
        !array_reserve(h, &q->heap, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        q->order.items[i] = sort_word(float_bits(q->early.items[i].time), i);
    sort_by_high_half(q->order.items, q->spare.items, count);
    q->running = true;
    return true;
}

static float early_time(const event_queue *q, size_t place)
{
    return place < q->early.count ? float_from_bits((uint32_t)(q->order.items[place] >> 32))
                                  : INFINITY;
}

bool queue_take(event_queue *q, const body *bodies, event *first)
{
    float time = early_time(q, q->taken);
    float heap_time = q->heap.count > 0 ? q->heap.items[0].time : INFINITY;
    if (time < heap_time && time < early_time(q, q->taken + 1)) {
        *first = *queue_peek(q, 0);
        q->taken++;
        return true;
    }
    if (time <= heap_time)
        for (; q->taken < q->early.count && early_time(q, q->taken) == time; q->taken++)
            rise(q->heap.items, q->heap.count++, *queue_peek(q, 0), bodies);
    if (q->heap.count == 0)
        return false;
    *first = pop(&q->heap, bodies);
    return true;
}
