// What wakes a sleeper. Caches choose which sleepers are looked at, but each test reads only state,
// and a sleeper that passes it once passes it until something changes. So looking at more of them
// changes no result.
#include "world/probe.h"
#include "world/step.h"

/// Wakes a body's island. Unless they move, its bodies are still as calm as they were.
static void stir(world *w, carom_body id)
{
    dormitory *all = &w->sleep;
    if (wakefulness_of(w, id) != ASLEEP)
        return;
    for (uint32_t place = slot_of(id); all->reposes.items[place].state == ASLEEP;
         place = all->reposes.items[place].next) {
        all->reposes.items[place].state = STIRRED;
        all->stirred.items[all->stirred.count++] = id_in_slot(w, place);
        w->stats.sleeping_bodies--;
    }
}

/// The same, but they must come to rest afresh. This body may leave at once, and what it held would
/// not gather speed in time to be seen to move.
static void startle(world *w, carom_body id)
{
    size_t first = w->sleep.stirred.count;
    stir(w, id);
    for (size_t k = first; k < w->sleep.stirred.count; k++)
        repose_of(w, w->sleep.stirred.items[k])->survey = 0;
    if (slot_of(id) < w->sleep.reposes.count)
        repose_of(w, id)->survey = 0;
}

void disturb_within(world *w, bounds box)
{
    dormitory *all = &w->sleep;
    if (w->moving.dormant == 0 || !bounds_overlap(box, all->extent))
        return;
    bounds *last = &all->disturbances[MAX_DISTURBANCES - 1];
    if (all->disturbance_count < MAX_DISTURBANCES)
        all->disturbances[all->disturbance_count++] = box;
    else
        *last = bounds_union(*last, box);
}

void disturb(world *w, body_ref ref)
{
    if (ref.role == ROLE_MOVING)
        startle(w, body_at(w, ref)->id);
    else if (ref.role != ROLE_GHOST && w->moving.dormant > 0)
        disturb_within(w, box_at(box_of(w, body_at(w, ref)), leg_at(w, ref)->origin));
}

void wake_all(world *w)
{
    for (uint32_t number = 0; number < set_count(&w->moving) && w->sleep.reposes.count > 0;
         number++)
        startle(w, w->moving.bodies.items[number].id);
}

static bool will_be_hit(world *w, uint32_t number)
{
    const leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    float radius = radius_of(w, b) + touch_in_grains * grain_at(l->origin, b->extent);
    probe p = probe_of(w, number, 0, radius);
    return first_hit(w, ROLE_DRIVEN, &p, l, w->clock.duration).found;
}

static void check_footings(world *w, bounds box, bool is_path)
{
    w->order.count = 0;
    if (!bounds_overlap(box, w->sleep.extent) ||
        !allocated(w, set_search(&w->heap, &w->moving, box, &w->order)))
        return;
    for (size_t k = 0; k < w->order.count && w->failure == CAROM_OK; k++) {
        uint32_t number = w->order.items[k];
        carom_body id = w->moving.bodies.items[number].id;
        if (number < set_active(&w->moving) ||
            !bounds_overlap(box, bounds_at_origin(&w->moving.legs.items[number])))
            continue;
        footing now = gauge_footing(w, number);
        if (!now.is_steady || now.hash != repose_of(w, id)->footing ||
            (is_path && will_be_hit(w, number)))
            startle(w, id);
    }
    w->order.count = 0;
}

void wake_unfooted(world *w)
{
    dormitory *all = &w->sleep;
    for (uint32_t k = 0; k < all->disturbance_count && w->moving.dormant > 0; k++)
        check_footings(w, all->disturbances[k], false);
    if (w->failure != CAROM_OK)
        return;
    all->disturbance_count = 0;
    for (uint32_t k = 0; k < set_count(&w->driven) && w->moving.dormant > 0; k++) {
        if (vec_magnitude(w->driven.legs.items[k].velocity) == 0)
            continue;
        check_footings(w, w->driven_boxes.items[k], true);
        disturb_within(w, w->driven_boxes.items[k]); // It may stop just short of a sleeper.
    }
    readmit_stirred(w);
}

static bool will_meet(const world *w, const body *a, const body *b, dvec offset, dvec velocity)
{
    approach nearing = either_is_shaped(a, b)
                           ? foresee_shapes(w, a, b, offset, velocity, 0, w->clock.duration)
                           : foresee_balls(offset, velocity, (double)a->extent + b->extent);
    return nearing.delay < w->clock.duration;
}

void wake_if_touched(world *w, uint32_t active, uint32_t sleeper)
{
    const body *a = &w->moving.bodies.items[active], *b = &w->moving.bodies.items[sleeper];
    const leg *l = &w->moving.legs.items[active];
    dvec offset = dvec_between(w->moving.legs.items[sleeper].origin, l->origin);
    float rounding = overlap_in_grains * grain_at(l->origin, a->extent + b->extent);
    double margin = contact_margin(w, a), reach = margin + rounding + a->extent + b->extent;
    if (dvec_dot(offset, offset) > reach * reach || !bodies_can_meet(w, a, b) ||
        w->moving.tracks.items[active].crowded)
        return;
    double gap = measure_pair(w, a, b, offset).gap;
    if (gap <= rounding || (gap <= margin && will_meet(w, a, b, offset, widen(l->velocity))))
        stir(w, b->id);
}

void wake_struck(world *w)
{
    if (set_active(&w->moving) == 0)
        return;
    for (uint32_t number = set_active(&w->moving); number < set_count(&w->moving); number++)
        if (UNLIKELY(w->moving.tracks.items[number].spent != 0))
            startle(w, w->moving.bodies.items[number].id);
}

bool finish_stirred(world *w, float time)
{
    bool any_departed = false;
    for (size_t k = 0; k < w->sleep.stirred.count; k++) {
        const slot *s = find_slot(w, w->sleep.stirred.items[k]);
        if (s == NULL || s->role != ROLE_MOVING || s->number < set_active(&w->moving))
            continue;
        leg *l = &w->moving.legs.items[s->number];
        l->origin = narrow(leg_position(l, time));
        l->start = 0;
        any_departed |= has_departed(w, l);
    }
    return !any_departed;
}

carom_status NAME(world_allow_sleep)(world *w, bool allowed)
{
    if (w == NULL)
        return CAROM_ERROR_NULL;
    if (w->def.allow_sleep && !allowed)
        wake_all(w);
    w->def.allow_sleep = allowed;
    return CAROM_OK;
}

carom_status NAME(world_is_asleep)(const world *w, carom_body id, bool *asleep)
{
    TRY(check_id(w, id, asleep));
    *asleep = wakefulness_of(w, id) == ASLEEP;
    return CAROM_OK;
}

carom_status NAME(world_wake_body)(world *w, carom_body id)
{
    TRY(check_id(w, id, w));
    startle(w, id);
    return CAROM_OK;
}
