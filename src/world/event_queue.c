#include "world/event_queue.h"

#include "base/sort.h"

// Longer slices put more events through the heap. Shorter ones pay more often for starting a sort,
// and for starting to prefetch.
enum { SLICE_EVENTS = 512 };

bool queue_reset(heap *h, event_queue *q, float duration, size_t bodies)
{
    size_t slices = max_size(q->added, bodies / 8) / SLICE_EVENTS + 1;
    q->slices.count = 0;
    if (!array_reserve(h, &q->slices, slices))
        return false;
    while (q->slices.count < slices)
        q->slices.items[q->slices.count++] = CAROM_NO_INDEX;
    q->slices_per_time = (float)slices / duration;
    q->free_page = CAROM_NO_INDEX;
    q->pages.count = q->present.count = q->heap.count = q->taken = q->added = q->begun = 0;
    return true;
}

void queue_release(heap *h, event_queue *q)
{
    array_release(h, &q->pages);
    array_release(h, &q->slices);
    array_release(h, &q->present);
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
    // A body's own hits are foreseen in a set order, and keep it.
    return a.kind == EVENT_PAIR ? bodies[a.other].id < bodies[b.other].id : a.other < b.other;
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

static bool add_to_slice(heap *h, event_queue *q, uint32_t *newest, event e)
{
    if (UNLIKELY(*newest == CAROM_NO_INDEX || q->pages.items[*newest].count == PAGE_EVENTS)) {
        uint32_t page = q->free_page;
        if (page != CAROM_NO_INDEX)
            q->free_page = q->pages.items[page].next;
        else if (array_reserve(h, &q->pages, q->pages.count + 1))
            page = (uint32_t)q->pages.count++;
        else
            return false;
        q->pages.items[page].count = 0;
        q->pages.items[page].next = *newest;
        *newest = page;
    }
    event_page *page = &q->pages.items[*newest];
    page->events[page->count++] = e;
    return true;
}

static bool add_to_heap(heap *h, event_queue *q, const body *bodies, event e)
{
    if (!array_reserve(h, &q->heap, q->heap.count + 1))
        return false;
    rise(q->heap.items, q->heap.count++, e, bodies);
    return true;
}

bool queue_add(heap *h, event_queue *q, const body *bodies, event e)
{
    q->added++;
    size_t slice = min_size((uint32_t)(e.time * q->slices_per_time), q->slices.count - 1);
    return slice < q->begun ? add_to_heap(h, q, bodies, e)
                            : add_to_slice(h, q, &q->slices.items[slice], e);
}

static bool begin_slice(heap *h, event_queue *q)
{
    q->present.count = q->taken = 0;
    for (uint32_t index = q->slices.items[q->begun++], next; index != CAROM_NO_INDEX;
         index = next) {
        event_page *page = &q->pages.items[index];
        if (!array_reserve(h, &q->present,
                           max_size(q->present.count + PAGE_EVENTS, 2 * SLICE_EVENTS)))
            return false;
        memcpy(q->present.items + q->present.count, page->events, sizeof page->events);
        q->present.count += page->count;
        next = page->next;
        page->next = q->free_page;
        q->free_page = index;
    }
    if (!array_reserve(h, &q->order, q->present.capacity) ||
        !array_reserve(h, &q->spare, q->present.capacity))
        return false;
    for (uint32_t k = 0; k < q->present.count; k++)
        q->order.items[k] = sort_word(float_bits(q->present.items[k].time), k);
    sort_by_high_half(q->order.items, q->spare.items, q->present.count);
    return true;
}

static float sorted_time(const event_queue *q, size_t place)
{
    return place < q->present.count ? float_from_bits((uint32_t)(q->order.items[place] >> 32))
                                    : INFINITY;
}

queue_answer queue_take(heap *h, event_queue *q, const body *bodies, event *first)
{
    while (UNLIKELY(q->taken == q->present.count && q->heap.count == 0)) {
        if (q->begun == q->slices.count)
            return QUEUE_EMPTY;
        if (!begin_slice(h, q))
            return QUEUE_OUT_OF_MEMORY;
    }
    float time = sorted_time(q, q->taken);
    float heap_time = q->heap.count > 0 ? q->heap.items[0].time : INFINITY;
    if (time < heap_time && time < sorted_time(q, q->taken + 1)) {
        *first = *queue_peek(q, 0);
        q->taken++;
        return QUEUE_GAVE;
    }
    for (; time <= heap_time && sorted_time(q, q->taken) == time; q->taken++)
        if (!add_to_heap(h, q, bodies, *queue_peek(q, 0)))
            return QUEUE_OUT_OF_MEMORY;
    *first = pop(&q->heap, bodies);
    return QUEUE_GAVE;
}
