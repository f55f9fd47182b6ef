// When two paths begin and end touching. Between one turn of either and the next they move in a
// straight line, so they are near each convex part of the other for one interval.
#include "region/region.h"
#include "world/placed.h"
#include "world/shape_pairs.h"
#include "world/step.h"

/// One straight stretch of a meeting. The subject is convex, and the rest is relative to the other.
typedef struct {
    world *world;
    placed subject, other;
    double start, duration;
    dvec offset, velocity;
    double touching_gap, parting_gap;
} stretch;

static dvec offset_after(const stretch *s, double delay)
{
    return dvec_add_scaled(s->offset, s->velocity, delay);
}

static bool is_within(const stretch *s, const core *part, double delay, double radius)
{
    return core_separation(&s->subject.detail->core, part, offset_after(s, delay)).distance <=
           radius;
}

static double time_to_reach(const stretch *s, const core *part, double radius)
{
    if (is_within(s, part, 0, radius))
        return 0;
    if (dvec_dot(s->velocity, s->velocity) == 0)
        return INFINITY;
    double delay =
        core_sweep(&s->subject.detail->core, part, s->offset, s->velocity, radius, s->duration);
    if (delay < s->duration)
        return delay;
    return is_within(s, part, s->duration, radius) ? s->duration : INFINITY;
}

/// It leaves when it would arrive, going backwards from the end.
static double time_to_leave(const stretch *s, const core *part, double radius)
{
    if (is_within(s, part, s->duration, radius))
        return INFINITY;
    return s->duration - core_sweep(&s->subject.detail->core, part, offset_after(s, s->duration),
                                    dvec_scale(s->velocity, -1), radius, s->duration);
}

static void note_interval(const stretch *s, interval found)
{
    world *w = s->world;
    allocated(w, array_push(&w->heap, &w->watch.intervals, found));
}

static void time_part(const stretch *s, const core *part, uint32_t index)
{
    double radius =
        (double)radius_of(s->world, s->subject.body) + radius_of(s->world, s->other.body);
    interval found = {.near_from = time_to_reach(s, part, radius + s->parting_gap),
                      .surface = index};
    if (found.near_from == INFINITY)
        return;
    found.touches_from =
        s->touching_gap == s->parting_gap
            ? found.near_from
            : max_double(time_to_reach(s, part, radius + s->touching_gap), found.near_from);
    found.near_until =
        max_double(time_to_leave(s, part, radius + s->parting_gap),
                   found.touches_from < INFINITY ? found.touches_from : found.near_from);
    note_interval(s, found);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void time_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)limit;
    const stretch *s = context;
    const detail *d = s->subject.detail;
    core part = core_of_surface(f);
    if (surface_faces(f, own_filter(&s->subject).mask, narrow(dvec_add(s->offset, d->inner))))
        time_part(s, &part, index);
}

/// How far outside one of a region's planes the whole subject is, and that plane's normal.
static double gap_from_plane(const stretch *s, size_t k, dvec offset, dvec *normal)
{
    plane side = region_plane(s->other.detail->def.region, k);
    *normal = turn_apply(&s->other.detail->turn, widen(side.normal));
    dvec deepest = core_support(&s->subject.detail->core, dvec_scale(*normal, -1));
    return dvec_dot(dvec_add(offset, deepest), *normal) - side.offset -
           radius_of(s->world, s->subject.body);
}

static void time_region(const stretch *s)
{
    double from = 0, until = INFINITY;
    for (size_t k = 0; k < region_plane_count(s->other.detail->def.region); k++) {
        dvec normal;
        double gap = gap_from_plane(s, k, s->offset, &normal), rate = dvec_dot(s->velocity, normal);
        if (rate < 0)
            from = max_double(from, gap / -rate);
        else if (rate > 0)
            until = min_double(until, -gap / rate);
        else if (gap > 0)
            return;
    }
    if (from <= min_double(until, s->duration))
        note_interval(
            s, (interval){from, until < s->duration ? until : INFINITY, from, CAROM_NO_INDEX});
}

static void find_intervals(stretch *s)
{
    s->world->watch.intervals.count = 0;
    double reach = s->subject.body->extent + 2 * s->parting_gap;
    reach += touch_in_grains * grain_at(narrow(s->offset), (float)reach);
    if (s->other.body->id != CAROM_NO_BODY &&
        !may_cross_box(box_of(s->world, s->other.body), s->offset, s->velocity, reach, s->duration))
        return;
    if (s->other.detail->def.region != NULL)
        time_region(s);
    else if (s->other.detail->level != NULL)
        visit_surfaces(s->other.detail, s->offset, s->velocity, reach, s->duration, time_surface,
                       s);
    else
        time_part(s, &s->other.detail->core, CAROM_NO_INDEX);
}

/// A body enters a region through the plane that it is farthest outside.
static void describe_entry(const stretch *s, dvec offset, dvec *point, dvec *normal)
{
    double greatest = -INFINITY;
    *normal = (dvec){.x = 1};
    for (size_t k = 0; k < region_plane_count(s->other.detail->def.region); k++) {
        dvec outwards;
        double gap = gap_from_plane(s, k, offset, &outwards);
        if (gap > greatest) {
            greatest = gap;
            *normal = outwards;
        }
    }
    *normal = dvec_scale(*normal, -1);
    *point = dvec_add_scaled(dvec_add(offset, core_support(&s->subject.detail->core, *normal)),
                             *normal, radius_of(s->world, s->subject.body));
}

static void report_begin(const stretch *s, const touch *t, const interval *first, double delay)
{
    NAME(event) *e = report_touch(s->world, t, true, s->start + delay);
    if (e == NULL)
        return;
    dvec offset = offset_after(s, delay), point, normal;
    if (s->other.detail->def.region != NULL) {
        describe_entry(s, offset, &point, &normal);
    } else {
        core part = core_of_part(&s->other, first->surface);
        normal = core_separation(&s->subject.detail->core, &part, offset).normal;
        point = middle_of_touch(&s->subject.detail->core, &part, offset,
                                radius_of(s->world, s->other.body));
    }
    e->surface = first->surface;
    e->point =
        narrow(dvec_add(dvec_add_scaled(s->other.origin, widen(s->other.velocity), delay), point));
    e->normal = narrow(normal);
}

/// How long a touch lasts from `delay` on, as it passes from part to part. Negative if nothing is
/// near then.
static double follow_touch(const watch_workspace *all, double delay)
{
    double until = -1;
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t k = 0; k < all->intervals.count; k++) {
            const interval *i = &all->intervals.items[k];
            if (i->near_from <= max_double(until, delay) && i->near_until >= delay &&
                i->near_until > until) {
                until = i->near_until;
                grew = true;
            }
        }
    }
    return until;
}

/// The first interval to touch after `delay`, or null.
static const interval *next_to_touch(const watch_workspace *all, double delay)
{
    const interval *first = NULL;
    for (size_t k = 0; k < all->intervals.count; k++) {
        const interval *i = &all->intervals.items[k];
        if (i->touches_from > delay && i->touches_from < INFINITY &&
            (first == NULL || i->touches_from < first->touches_from ||
             (i->touches_from == first->touches_from && i->surface < first->surface)))
            first = i;
    }
    return first;
}

static bool follow_stretch(stretch *s, const touch *t, bool is_touching)
{
    find_intervals(s);
    const watch_workspace *all = &s->world->watch;
    for (double since = 0, ended = -1;; is_touching = false) {
        if (!is_touching) {
            const interval *first = next_to_touch(all, ended);
            if (first == NULL)
                return false;
            since = first->touches_from;
            report_begin(s, t, first, since);
        }
        ended = follow_touch(all, since);
        if (ended == INFINITY)
            return true;
        report_touch(s->world, t, false, s->start + max_double(ended, 0));
    }
}

static placed place_on_leg(const world *w, const route *p, const leg *l, double time)
{
    placed here = place_body(w, p->ref, 0);
    here.origin = dvec_add(leg_position(l, time), p->arm);
    here.velocity = l->velocity;
    return here;
}

static float rounding_of(const world *w, const placed *p)
{
    if (p->body->inverse_mass == 0)
        return 0;
    return grain_at(narrow(p->origin),
                    p->body->extent + vec_magnitude(p->velocity) * w->clock.duration);
}

/// Bodies that block each other never quite touch. Any others do so exactly.
static void choose_gaps(stretch *s)
{
    if (!is_solid(&s->subject.detail->def) || !is_solid(&s->other.detail->def))
        return;
    s->touching_gap =
        touch_in_grains * (rounding_of(s->world, &s->subject) + rounding_of(s->world, &s->other));
    float girth = girth_of(s->world, s->subject.body);
    if (s->other.detail->level == NULL)
        girth = min_float(girth, girth_of(s->world, s->other.body));
    s->parting_gap = s->touching_gap > 0 ? s->touching_gap + parting_gap * girth : 0;
}

static float next_turn(const route *p, uint32_t k)
{
    return k + 1 < p->leg_count ? p->legs[k + 1].start : INFINITY;
}

bool follow_meeting(world *w, meeting m, const touch *t, bool is_touching)
{
    bool in_region = t->kind == CAROM_EVENT_REGION_BEGIN;
    route a = route_of(w, in_region ? m.b : m.a), b = route_of(w, in_region ? m.a : m.b);
    float start = 0, end = min_float(a.end, b.end);
    for (uint32_t i = 0, j = 0;;) {
        float turn_time = min_float(next_turn(&a, i), next_turn(&b, j));
        stretch s = {.world = w,
                     .subject = place_on_leg(w, &a, &a.legs[i], start),
                     .other = place_on_leg(w, &b, &b.legs[j], start),
                     .start = start,
                     .duration = (double)min_float(turn_time, end) - start,
                     .velocity = dvec_between(b.legs[j].velocity, a.legs[i].velocity)};
        s.offset = dvec_subtract(s.subject.origin, s.other.origin);
        choose_gaps(&s);
        is_touching = follow_stretch(&s, t, is_touching);
        if (turn_time > end)
            break;
        start = turn_time;
        if (next_turn(&a, i) == turn_time)
            i++;
        else
            j++;
    }
    if (is_touching && end < w->clock.duration)
        report_touch(w, t, false, end);
    return is_touching && end == w->clock.duration;
}
