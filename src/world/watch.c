// Keeps the list of open touches, and turns its changes into events.
#include "base/sort.h"
#include "world/placed.h"
#include "world/step.h"

NAME(event) * report_touch(world *w, const touch *t, bool begins, double time)
{
    NAME(event)
    e = {.kind = begins ? t->kind : t->kind + 1,
         .time = time_in_step(w, (float)time),
         .a = t->a,
         .b = t->b,
         .a_user_data = t->a_user_data,
         .b_user_data = t->b_user_data,
         .surface = CAROM_NO_INDEX};
    return allocated(w, array_push(&w->heap, &w->events, e)) ? &w->events.items[w->events.count - 1]
                                                             : NULL;
}

static bool is_lost(const world *w, const touch *t)
{
    return find_slot(w, t->a) == NULL || (t->b != CAROM_NO_BODY && find_slot(w, t->b) == NULL);
}

void end_lost_touches(world *w)
{
    size_t kept = 0;
    for (size_t k = 0; k < w->touches.count; k++) {
        const touch *t = &w->touches.items[k];
        if (!is_lost(w, t) || report_touch(w, t, false, w->clock.now) == NULL)
            w->touches.items[kept++] = *t;
    }
    w->touches.count = kept;
}

static touch touch_for(const world *w, meeting m)
{
    placed a = place_body(w, m.a, 0);
    carom_body b = place_body(w, m.b, 0).body->id;
    carom_event_kind kind = a.detail->def.region != NULL ? CAROM_EVENT_REGION_BEGIN
                            : a.detail->def.is_sensor    ? CAROM_EVENT_SENSOR_BEGIN
                                                         : CAROM_EVENT_CONTACT_BEGIN;
    return (touch){a.body->id, b, user_data_of(w, a.body->id), user_data_of(w, b), kind};
}

static void keep_touch(world *w, touch t) { allocated(w, array_push(&w->heap, &w->watch.next, t)); }

/// For an open touch whose bodies did not meet in this substep.
static void pass_over(world *w, const touch *t)
{
    if (!is_lost(w, t) && stands_still(w, ref_of(w, t->a)) &&
        stands_still(w, t->b != CAROM_NO_BODY ? ref_of(w, t->b) : ground_ref))
        keep_touch(w, *t);
    else
        report_touch(w, t, false, 0);
}

static void follow_meetings(world *w)
{
    const touch *open = w->touches.items;
    size_t next = 0;
    for (size_t k = 0; k < w->watch.meetings.count; k++) {
        meeting m = w->watch.meetings.items[k];
        touch t = touch_for(w, m);
        for (; next < w->touches.count && touch_key(&open[next]) < touch_key(&t); next++)
            pass_over(w, &open[next]);
        bool was_open = next < w->touches.count && touch_key(&open[next]) == touch_key(&t);
        bool goes_on = was_open && open[next].kind == t.kind;
        if (was_open && !goes_on)
            report_touch(w, &open[next], false, 0);
        next += was_open;
        if (follow_meeting(w, m, &t, goes_on))
            keep_touch(w, t);
    }
    for (; next < w->touches.count; next++)
        pass_over(w, &open[next]);
}

void watch_paths(world *w)
{
    size_t reported = w->events.count;
    w->watch.next.count = 0;
    find_meetings(w);
    if (w->failure == CAROM_OK)
        follow_meetings(w);
    if (w->failure != CAROM_OK) {
        w->events.count = reported;
        return;
    }
    touch_array old = w->touches;
    w->touches = w->watch.next;
    w->watch.next = old;
    w->scenery_changed = false;
}

// An insertion sort needs no memory, and is left for when there is none.
static void sort_events_in_place(world *w)
{
    NAME(event) *events = w->events.items;
    for (size_t k = 1; k < w->events.count; k++) {
        NAME(event) e = events[k];
        size_t place = k;
        for (; place > 0 && events[place - 1].time > e.time; place--)
            events[place] = events[place - 1];
        events[place] = e;
    }
}

void sort_events(world *w)
{
    size_t count = w->events.count;
    if (count == 0)
        return;
    if (!allocated(w,
                   reserve_words(w, count) && array_reserve(&w->heap, &w->watch.sorted, count))) {
        sort_events_in_place(w);
        return;
    }
    for (uint32_t k = 0; k < count; k++)
        w->words.items[k] = sort_word(float_bits(w->events.items[k].time), k);
    sort_by_high_half(w->words.items, w->spare_words.items, count);
    for (size_t k = 0; k < count; k++)
        w->watch.sorted.items[k] = w->events.items[(uint32_t)w->words.items[k]];
    memcpy(w->events.items, w->watch.sorted.items, count * sizeof *w->events.items);
}

void watch_release(heap *h, watch_workspace *watch)
{
    array_release(h, &watch->watchers);
    array_release(h, &watch->ghosts);
    array_release(h, &watch->carriers);
    array_release(h, &watch->ended);
    array_release(h, &watch->ended_by);
    array_release(h, &watch->trails);
    array_release(h, &watch->trail_starts);
    array_release(h, &watch->watcher_boxes);
    array_release(h, &watch->boxes);
    NAME(broad_destroy)(watch->broad);
    array_release(h, &watch->found);
    array_release(h, &watch->meetings);
    array_release(h, &watch->intervals);
    array_release(h, &watch->next);
    array_release(h, &watch->sorted);
}
