// Kinematic bodies through a step: their errands, their paths, and the bodies in their way.
#include "world/probe.h"
#include "world/step.h"

// Each attempt to push a body out of a kinematic one goes twice as far as the last, which gets it
// along a wall that takes up most of the push.
enum { MAX_EVICTIONS = 5 };

static vec errand_velocity(const world *w, const errand *e, float duration)
{
    dvec way = dvec_between(leg_at(w, ref_of(w, e->id))->origin, e->target);
    return narrow(dvec_scale(way, 1.0 / duration));
}

/// Since the errand was given, its body may have been removed or changed.
static bool can_run(const world *w, const errand *e)
{
    if (find_slot(w, e->id) == NULL)
        return false;
    body_ref ref = ref_of(w, e->id);
    return !is_static(w, ref) && detail_of(w, body_at(w, ref))->def.parent == CAROM_NO_BODY;
}

static bool is_superseded(const world *w, size_t place)
{
    for (size_t k = place + 1; k < w->errands.count; k++)
        if (w->errands.items[k].id == w->errands.items[place].id)
            return true;
    return false;
}

carom_status start_errands(world *w, float duration)
{
    const errand *first = w->errands.items;
    for (size_t k = 0; k < w->errands.count; k++) {
        if (!can_run(w, &first[k]))
            continue;
        carom_status status = check_vec(errand_velocity(w, &first[k], duration));
        if (status != CAROM_OK && !is_superseded(w, k))
            return status;
    }
    for (size_t k = 0; k < w->errands.count; k++)
        if (can_run(w, &first[k]))
            leg_at(w, ref_of(w, first[k].id))->velocity = errand_velocity(w, &first[k], duration);
    return CAROM_OK;
}

void finish_errands(world *w)
{
    for (size_t k = 0; k < w->errands.count; k++) {
        const errand *e = &w->errands.items[k];
        if (!can_run(w, e))
            continue;
        body_ref ref = ref_of(w, e->id);
        leg_at(w, ref)->velocity = vec_splat(0);
        if (ref.role != ROLE_MOVING) {
            set_teleport(writable_set(w, ref.role), ref.number, e->target);
            disturb(w, ref);
        }
        carry_riders(w, ref);
    }
    w->errands.count = 0;
}

static void file_path(world *w, uint32_t number)
{
    const leg *l = &w->driven.legs.items[number];
    const body *b = &w->driven.bodies.items[number];
    vec end = narrow(leg_position(l, w->clock.duration));
    float rounding = 4 * max_float(grain_at(l->origin, b->extent), grain_at(end, b->extent));
    bounds own = box_of(w, b), path = box_between(l->origin, end, rounding);
    w->driven_boxes.items[number] =
        (bounds){vec_add(path.min, own.min), vec_add(path.max, own.max)};
    index_update(&w->driven.index, number, w->driven_boxes.items[number], l->reach);
}

void crush_body(world *w, uint32_t number, const support *pusher)
{
    leg *l = &w->moving.legs.items[number];
    l->velocity = vec_splat(0);
    if (!allocated(w, array_push(&w->heap, &w->crushed, number)))
        return;
    w->moving.tracks.items[number].crushed = true;
    probe p = probe_of(w, number, 0, 0);
    carom_body solid = body_at(w, pusher->obstacle.owner)->id;
    NAME(event)
    e = {.kind = CAROM_EVENT_CRUSH,
         .time = time_in_step(w, w->clock.now),
         .a = p.body->id,
         .b = solid,
         .a_user_data = user_data_of(w, p.body->id),
         .b_user_data = user_data_of(w, solid),
         .surface = pusher->obstacle.surface,
         .point = obstacle_touch_point(w, &p, pusher, widen(l->origin), l->start),
         .normal = narrow(pusher->normal)};
    allocated(w, array_push(&w->heap, &w->events, e));
}

/// A body on its way up through a one-way surface is left to the contact solver.
static bool is_one_way(const world *w, obstacle o)
{
    return o.surface != CAROM_NO_INDEX &&
           surface_of(detail_of(w, body_at(w, o.owner)), o.surface).flags & CAROM_SURFACE_ONE_WAY;
}

/// Finds the kinematic obstacle that is deepest in a body, if any really is.
static bool find_intruder(world *w, uint32_t number, float grain, support *deepest)
{
    w->nearby.obstacles.count = 0;
    gather_kinematic(w, number, w->moving.bodies.items[number].extent);
    measure_gathered(w, number, grain, INFINITY);
    deepest->distance = INFINITY;
    for (size_t k = 0; k < w->nearby.supports.count; k++) {
        const support *s = &w->nearby.supports.items[k];
        if (s->gap < -overlap_in_grains * grain && !is_one_way(w, s->obstacle) &&
            support_is_nearer(s, deepest))
            *deepest = *s;
    }
    return deepest->distance < INFINITY;
}

/// A kinematic body that was turned, teleported or given up on may have begun to overlap this one.
static void evict(world *w, uint32_t number)
{
    leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    track *t = &w->moving.tracks.items[number];
    float grain = grain_at(l->origin, b->extent);
    support s = {.distance = INFINITY};
    int attempt = 0;
    for (; find_intruder(w, number, grain, &s); attempt++) {
        if (attempt == MAX_EVICTIONS) {
            crush_body(w, number, &s);
            break;
        }
        double push = (gap_in_grains * grain - s.gap) * (1 << attempt);
        t->crushed = true; // Only what is static may hold it back.
        shift_body(w, number, narrow(dvec_scale(s.normal, push)));
        t->crushed = false;
    }
    if (attempt > 0)
        set_teleport(&w->moving, number, l->origin);
}

static bounds box_among(const world *w, const bounds *boxes, uint32_t number)
{
    return boxes != NULL ? boxes[number] : bounds_at_origin(&w->moving.legs.items[number]);
}

/// Lists in `order` the active bodies whose boxes meet a kinematic body's path, some perhaps twice.
/// Whichever kind is fewer looks for the other.
static void list_bodies_in_the_way(world *w, const bounds *boxes)
{
    w->order.count = 0;
    uint32_t active = set_active(&w->moving);
    if (active < set_count(&w->driven)) {
        for (uint32_t number = 0; number < active; number++)
            if (may_meet_kinematic(w, box_among(w, boxes, number)))
                allocated(w, array_push(&w->heap, &w->order, number));
        return;
    }
    for (uint32_t k = 0; k < set_count(&w->driven); k++) {
        bounds path = w->driven_boxes.items[k];
        if (!allocated(
                w, set_search(&w->heap, &w->moving, path, &w->neighbours) &&
                       array_reserve(&w->heap, &w->order, w->order.count + w->neighbours.count)))
            return;
        for (size_t n = 0; n < w->neighbours.count; n++) {
            uint32_t number = w->neighbours.items[n];
            w->order.items[w->order.count] = number;
            w->order.count += number < active && bounds_overlap(box_among(w, boxes, number), path);
        }
    }
}

void box_kinematic_paths(world *w)
{
    if (!allocated(w, array_reserve(&w->heap, &w->driven_boxes, set_count(&w->driven))))
        return;
    for (uint32_t number = 0; number < set_count(&w->driven); number++)
        file_path(w, number);
}

void make_way_for_kinematics(world *w)
{
    list_bodies_in_the_way(w, NULL);
    if (!allocated(w, sort_by_id(w, &w->order)))
        return;
    for (size_t k = 0; k < w->order.count; k++) {
        uint32_t number = w->order.items[k];
        if ((k == 0 || number != w->order.items[k - 1]) &&
            !responds_by(w, &w->moving.bodies.items[number], CAROM_RESPONSE_REMOVE))
            evict(w, number);
    }
    w->order.count = 0;
}

void warn_of_kinematics(world *w)
{
    list_bodies_in_the_way(w, w->boxes.items);
    for (size_t k = 0; k < w->order.count; k++)
        if (!w->moving.tracks.items[w->order.items[k]].watched)
            plan_closely(w, w->order.items[k]);
    w->order.count = 0;
}

bool may_meet_kinematic(world *w, bounds box)
{
    if (!allocated(w, set_search(&w->heap, &w->driven, box, &w->neighbours)))
        return false;
    for (size_t k = 0; k < w->neighbours.count; k++)
        if (bounds_overlap(box, w->driven_boxes.items[w->neighbours.items[k]]))
            return true;
    return false;
}

bool advance_kinematics(world *w, float time)
{
    for (size_t k = 0; k < w->crushed.count; k++)
        w->moving.tracks.items[w->crushed.items[k]].crushed = false;
    w->crushed.count = 0;
    bool any_departed = false;
    const body_role roles[] = {ROLE_DRIVEN, ROLE_GHOST};
    for (int k = 0; k < 2; k++) {
        body_set *set = writable_set(w, roles[k]);
        for (uint32_t number = 0; number < set_count(set); number++) {
            const leg *l = &set->legs.items[number];
            if (vec_magnitude(l->velocity) > 0)
                set_teleport(set, number, narrow(leg_position(l, time)));
            any_departed |= vec_magnitude(l->origin) > CAROM_MAX_MAGNITUDE;
        }
    }
    for (size_t k = 0; k < w->watch.carriers.count; k++)
        carry_riders(w, w->watch.carriers.items[k]);
    return !any_departed;
}
