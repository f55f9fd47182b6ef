// The second round of tiling.h: finds where the tiles' trails may touch, and redoes that in order.
#include "world/step.h"

/// One leg of a body's recorded trail. A trail is walked from its end.
typedef struct {
    const leg *leg;
    uint32_t memo; ///< Of the event that began it, or 0 for the first.
    float from, until;
} stretch;

static stretch stretch_of(const tiling *all, const leg *l, const track *t, float until)
{
    float from = t->memo != 0 ? all->moments.items[memo_place(t->memo)].time : 0;
    return (stretch){l, t->memo, from, until};
}

static stretch last_stretch(const world *w, uint32_t number)
{
    return stretch_of(&w->tiling, &w->moving.legs.items[number], &w->moving.tracks.items[number],
                      w->clock.duration);
}

static stretch stretch_before(const tiling *all, stretch s)
{
    const record *r = &all->records[memo_place(s.memo)];
    return stretch_of(all, &r->legs[memo_side(s.memo)], &r->tracks[memo_side(s.memo)], s.from);
}

/// A leg's reach covers the rounding of a time of impact too.
static bool come_within_reach(stretch a, stretch b)
{
    double from = max_float(a.from, b.from), span = min_float(a.until, b.until) - from;
    dvec offset = dvec_subtract(leg_position(a.leg, from), leg_position(b.leg, from));
    dvec drift = dvec_between(b.leg->velocity, a.leg->velocity);
    double closing = -dvec_dot(offset, drift), reach = (double)a.leg->reach + b.leg->reach;
    if (closing > 0)
        offset = dvec_add_scaled(offset, drift, min_double(closing / dvec_dot(drift, drift), span));
    return span >= 0 && dvec_dot(offset, offset) <= reach * reach;
}

/// The time from which the first of `other`'s legs that may touch a stretch runs beside it; or
/// infinity.
static float first_threat(const world *w, uint32_t number, stretch own, uint32_t other)
{
    float first = INFINITY;
    for (stretch s = last_stretch(w, other);; s = stretch_before(&w->tiling, s)) {
        if (come_within_reach(own, s))
            first = max_float(s.from, own.from);
        if (s.memo == 0 || s.from < own.from)
            break;
    }
    const body *bodies = w->moving.bodies.items;
    return first < INFINITY && bodies_can_meet(w, &bodies[number], &bodies[other]) ? first
                                                                                   : INFINITY;
}

static bool is_well_founded(const world *w, doubt d)
{
    if (d.other == CAROM_NO_INDEX)
        return true;
    for (stretch s = last_stretch(w, d.number); s.memo != 0 && s.from >= d.time;
         s = stretch_before(&w->tiling, s))
        if (s.from == d.time && first_threat(w, d.number, s, d.other) < INFINITY)
            return true;
    return false;
}

void check_doubts(world *view)
{
    doubt *doubts = view->tiling.doubts.items;
    size_t count = view->tiling.doubts.count, kept = 0;
    for (size_t k = 0; k < count; k++) {
        doubt coming = doubts[min_size(k + 8, count - 1)];
        set_prefetch(&view->moving, coming.number);
        set_prefetch(&view->moving, coming.other != CAROM_NO_INDEX ? coming.other : coming.number);
        if (is_well_founded(view, doubts[k]))
            doubts[kept++] = doubts[k];
    }
    view->tiling.doubts.count = kept;
}

static bool is_ahead(const world *w, uint32_t number)
{
    uint32_t memo = w->moving.tracks.items[number].memo;
    return memo != 0 && !comes_before(w->tiling.moments.items[memo_place(memo)], w->tiling.now);
}

static float challenge(const world *w, uint32_t number, uint32_t other)
{
    stretch own = {&w->moving.legs.items[number], 0, w->clock.now, w->clock.duration};
    return first_threat(w, number, own, other);
}

void challenge_trails(world *w, uint32_t one, uint32_t other)
{
    uint32_t *found = w->neighbours.items, kept = 0;
    for (size_t k = 0; k < w->neighbours.count; k++)
        set_prefetch(&w->moving, found[k]);
    for (size_t k = 0; k < w->neighbours.count; k++) {
        uint32_t number = found[k];
        if (!is_ahead(w, number)) {
            found[kept++] = number;
            continue;
        }
        float time = challenge(w, one, number);
        if (other != one)
            time = min_float(time, challenge(w, other, number));
        if (time < INFINITY)
            schedule(w, time, EVENT_REWIND, number, 0);
    }
    w->neighbours.count = kept;
}

static void undo_last_record(world *w, uint32_t number)
{
    track *t = &w->moving.tracks.items[number];
    uint32_t place = memo_place(t->memo), side = memo_side(t->memo);
    w->moving.legs.items[number] = w->tiling.records[place].legs[side];
    *t = w->tiling.records[place].tracks[side];
    w->tiling.moments.items[place].stands = false;
}

void rewind_all(world *w)
{
    for (uint32_t number = 0; number < set_count(&w->moving); number++)
        while (is_ahead(w, number))
            undo_last_record(w, number);
}

static void rewind_body(world *w, uint32_t number)
{
    if (!is_ahead(w, number))
        return;
    do {
        uint32_t memo = w->moving.tracks.items[number].memo;
        moment when = w->tiling.moments.items[memo_place(memo)];
        uint32_t partner = w->tiling.records[memo_place(memo)].numbers[1 - memo_side(memo)];
        if (when.stands && partner != number)
            schedule(w, when.time, EVENT_REWIND, partner, 0);
        undo_last_record(w, number);
    } while (is_ahead(w, number));
    resume_leg(w, number);
}

/// Takes the report that an event has just listed aside, to be merged with the tiles'.
static void date_report(world *w)
{
    tiling *all = &w->tiling;
    moment when = {all->now.rank, all->now.time, true, true};
    w->impacts.count--;
    allocated(w, array_push(&w->heap, &all->late_reports, w->impacts.items[w->impacts.count]) &&
                     array_push(&w->heap, &all->moments, when));
}

void mend_tiles(world *w)
{
    size_t reported = w->impacts.count;
    w->crew.duty = DUTY_MENDING;
    for (event e; take_event(w, &e);) {
        reach_event(&w->tiling, w->moving.bodies.items, e);
        if (e.kind == EVENT_REWIND)
            rewind_body(w, e.body);
        else
            resolve_event(w, e);
        if (w->impacts.count > reported)
            date_report(w);
    }
    w->crew.duty = DUTY_WHOLE;
    if (w->failure != CAROM_OK)
        rewind_all(w);
    else
        w->clock.now = w->clock.duration;
}
