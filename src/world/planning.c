// Starts every moving body's first leg of a substep, on as many threads as that is worth.
#include "world/step.h"

// A view refiles its bodies all at once, and so can prefetch their buckets. With more shares than
// this, that pays on one thread too.
enum { SHARES_IN_CACHE = 4 };

/// A view that runs out of memory puts the body back, and leaves it an empty box as a mark.
static void plan_or_put_off(world *w, uint32_t number)
{
    if (w->crew.duty != DUTY_PLAN) {
        plan_closely(w, number);
        return;
    }
    leg l = w->moving.legs.items[number];
    track t = w->moving.tracks.items[number];
    size_t leaning = w->nearby.leaning.count;
    uint64_t stopped = w->stats.stopped_bodies;
    if (w->failure == CAROM_OK)
        plan_closely(w, number);
    if (w->failure == CAROM_OK)
        return;
    t.stamp++;
    w->moving.legs.items[number] = l;
    w->moving.tracks.items[number] = t;
    w->nearby.leaning.count = leaning;
    w->stats.stopped_bodies = stopped;
    w->boxes.items[number] = bounds_empty();
}

static bool any_drifts(const world *w, uint32_t first)
{
    bool any = false;
    for (uint32_t number = first; number < first + MAX_LANES; number++)
        any |= detail_of(w, &w->moving.bodies.items[number])->drifts;
    return any;
}

void plan_one_by_one(world *w, uint32_t first, uint32_t end)
{
    vec fall = vec_scale(w->gravity, w->clock.duration);
    for (uint32_t number = first; number < end; number++) {
        leg *l = &w->moving.legs.items[number];
        const body_def *def = &detail_of(w, &w->moving.bodies.items[number])->def;
        float kept = 1 / (1 + def->damping * w->clock.duration);
        l->velocity = vec_add_scaled(vec_scale(l->velocity, kept), fall, def->gravity_scale);
        reset_track(&w->moving.tracks.items[number]);
        plan_or_put_off(w, number);
    }
}

static void plan_range(world *w, uint32_t first, uint32_t end)
{
    plan_terms terms = {vec_scale(w->gravity, w->clock.duration), w->clock.duration,
                        resting_closure, least_contact_margin(w)};
    for (; end - first >= MAX_LANES; first += MAX_LANES) {
        if (w->details.drifters > 0 && any_drifts(w, first)) {
            plan_one_by_one(w, first, first + MAX_LANES);
            continue;
        }
        plan_marks marks = w->planner->plan(&w->moving, first, &terms, w->boxes.items);
        for (uint32_t bits = marks.roaming; bits != 0; bits &= bits - 1)
            if (!refile_short_leg(w, first + lowest_bit(bits)))
                marks.eventful |= 1u << lowest_bit(bits);
        for (uint32_t bits = marks.eventful; bits != 0; bits &= bits - 1)
            plan_or_put_off(w, first + lowest_bit(bits));
    }
    plan_one_by_one(w, first, end);
}

static void plan_share(world *view, uint32_t index, const world *whole)
{
    uint32_t first = index * whole->crew.share;
    plan_range(view, first,
               (uint32_t)min_size(first + whole->crew.share, set_active(&whole->moving)));
}

static void take_over_plans(world *w, const world *view)
{
    index_relink(&w->moving.index, &view->moving.index, view->crew.relocations.items,
                 view->crew.relocations.count);
    FOR_EACH_WAITING (e, &view->queue)
        adopt_event(w, view, *e);
    for (size_t k = 0; k < view->nearby.leaning.count; k++)
        allocated(w, array_push(&w->heap, &w->nearby.leaning, view->nearby.leaning.items[k]));
    w->stats.stopped_bodies += view->stats.stopped_bodies;
}

static void plan_on_views(world *w, assignment job)
{
    bool finished = run_on_views(w, job);
    for (uint32_t k = 0; k < job.view_count; k++)
        take_over_plans(w, &w->crew.views.items[k]);
    for (uint32_t number = 0; !finished && number < set_active(&w->moving); number++)
        if (w->boxes.items[number].min.x > w->boxes.items[number].max.x)
            plan_closely(w, number);
}

void plan_legs(world *w)
{
    uint32_t count = set_active(&w->moving);
    assignment job = {DUTY_PLAN, plan_share, count / w->crew.share + 1, crew_size(w, count), 0};
    bool takes_views = job.view_count > 1 || count > SHARES_IN_CACHE * (size_t)w->crew.share;
    w->nearby.leaning.count = w->nearby.foreseen.count = 0;
    if (!allocated(w, array_reserve(&w->heap, &w->boxes, (size_t)set_count(&w->moving) + 1) &&
                          queue_reset(&w->heap, &w->queue, w->clock.duration, count) &&
                          (!takes_views || reserve_views(w, job))))
        return;
    w->clock.has_fallen = true;
    if (takes_views)
        plan_on_views(w, job);
    else
        plan_range(w, 0, count);
    warn_of_kinematics(w);
}
