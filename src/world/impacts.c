// Resolves a substep's events in time order. Each touches only its own one or two bodies.
#include "world/shape_pairs.h"
#include "world/step.h"

// An impact after less than a sixteenth of a radius of flight costs this much of the budget, so
// that a jam ends long before a fast body runs out.
enum { STALL_COST = 16, STATIC_BUDGET_FACTOR = 4 };

// A body that has bounced this often off static things without moving is wedged, and slides. An
// elastic one gets enough bounces to come back out of a corner of three degrees.
enum { ELASTIC_STALLS = 64, INELASTIC_STALLS = 3 };

// With fewer bodies than this, prefetching costs more than the misses that it hides.
enum { BODIES_IN_CACHE = 4096 };

typedef NAME(impact) impact;

static void report(world *w, impact i)
{
    w->stats.impacts++;
    i.time = w->clock.elapsed + w->clock.now;
    if (w->def.record_impacts)
        allocated(w, array_push(&w->heap, &w->impacts, i));
}

/// Ends a body's leg at an impact. Returns whether it has hardly moved since its last.
ALWAYS_INLINE bool arrive(world *w, uint32_t number, dvec place)
{
    leg *l = &w->moving.legs.items[number];
    track *t = &w->moving.tracks.items[number];
    vec origin = narrow(place);
    float moved = vec_magnitude(vec_subtract(origin, l->origin));
    bool stalled = !t->flown & (moved * STALL_COST <= w->moving.bodies.items[number].radius);
    t->flown = false;
    l->origin = origin;
    l->start = w->clock.now;
    return stalled;
}

/// A body that has spent its budget still meets those that have not, and they alone pay.
ALWAYS_INLINE void charge_for_pair(const world *w, track *t, bool stalled)
{
    if (t->spent < w->def.impact_budget)
        t->spent += stalled ? STALL_COST : 1;
    t->stalls = 0;
}

static void bounce_bodies(world *w, uint32_t i, uint32_t j)
{
    leg *la = &w->moving.legs.items[i], *lb = &w->moving.legs.items[j];
    const body *a = &w->moving.bodies.items[i], *b = &w->moving.bodies.items[j];
    bool a_stalled = arrive(w, i, leg_position(la, w->clock.now));
    bool b_stalled = arrive(w, j, leg_position(lb, w->clock.now));
    charge_for_pair(w, &w->moving.tracks.items[i], a_stalled & b_stalled);
    charge_for_pair(w, &w->moving.tracks.items[j], a_stalled & b_stalled);

    // The normal comes from the rounded positions, so that the new legs certainly part. That can
    // turn a graze into a miss.
    manifold touch = pair_touch(a, b, dvec_between(la->origin, lb->origin));
    double closing = dvec_dot(dvec_between(la->velocity, lb->velocity), touch.normal);
    if (closing > 0) {
        double impulse = (1.0 + min_float(a->restitution, b->restitution)) * closing /
                         ((double)a->inverse_mass + b->inverse_mass);
        la->velocity =
            narrow(dvec_add_scaled(widen(la->velocity), touch.normal, impulse * a->inverse_mass));
        lb->velocity =
            narrow(dvec_add_scaled(widen(lb->velocity), touch.normal, -impulse * b->inverse_mass));
        report(w, (impact){.a = a->id,
                           .b = b->id,
                           .surface = CAROM_NO_INDEX,
                           .point = narrow(dvec_add(widen(la->origin), manifold_middle(&touch))),
                           .normal = narrow(touch.normal),
                           .impulse = (float)impulse});
    }
    bounds box_a = start_leg(w, i), box_b = start_leg(w, j);
    seek_bodies_for_both(w, i, j, bounds_union(box_a, box_b));
}

static void bounce_off_obstacle(world *w, uint32_t number, obstacle o)
{
    leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    track *t = &w->moving.tracks.items[number];
    float grain = measure_leg(w, l, b->radius).grain;
    dvec velocity = widen(l->velocity);

    // The event's time was rounded down, which at great speed is far short of the obstacle.
    double delay = obstacle_delay(w, o, l, t->sweep_radius);
    dvec place = dvec_add_scaled(widen(l->origin), velocity, delay);
    support s = obstacle_support(w, o, place);
    double closing = -dvec_dot(velocity, s.normal), closed = t->flown ? INFINITY : closing * delay;
    t->spent += arrive(w, number, place) ? STALL_COST : 1;
    t->stalls =
        closed <= overlap_in_grains * grain ? (uint8_t)min_size(t->stalls + 1u, ELASTIC_STALLS) : 0;

    // Rattling between close walls ends in a slide before it can cost the body all of its speed.
    bool rattles = t->spent > w->def.impact_budget && closed * STALL_COST <= b->radius;
    float restitution = min_float(b->restitution, s.restitution);
    if (rattles || (restitution < 1 && closing < resting_speed(w, t->settled ? b->radius : 0)))
        restitution = 0;
    // However dead the bounce, the rounded velocity must lead away.
    double parting = max_double(restitution * closing, 0x1p-21 * vec_magnitude(l->velocity));
    l->velocity = narrow(dvec_add_scaled(velocity, s.normal, closing + parting));
    report(w, (impact){.a = b->id,
                       .b = o.is_surface ? CAROM_NO_BODY : s.key,
                       .surface = o.is_surface ? o.index : CAROM_NO_INDEX,
                       .point = narrow(dvec_add_scaled(place, s.normal, -s.distance)),
                       .normal = narrow(s.normal),
                       .impulse = (float)((closing + parting) / b->inverse_mass)});

    if (t->spent > STATIC_BUDGET_FACTOR * w->def.impact_budget)
        stop_body(w, number);
    else if (t->stalls >= (restitution < 1 ? INELASTIC_STALLS : ELASTIC_STALLS))
        slide_out_of_wedge(w, number);
    seek_bodies(w, number, start_leg(w, number));
}

static void continue_on_new_leg(world *w, uint32_t number)
{
    leg *l = &w->moving.legs.items[number];
    l->origin = narrow(leg_position(l, w->clock.now));
    l->start = w->clock.now;
    w->moving.tracks.items[number].flown = true;
    seek_bodies(w, number, start_leg(w, number));
}

/// An impact can be found from both of its bodies, and `last_dropped` keeps it from counting twice.
static void resolve_pair(world *w, event e, event *last_dropped)
{
    const track *tracks = w->moving.tracks.items;
    if (tracks[e.body].spent < w->def.impact_budget ||
        tracks[e.other].spent < w->def.impact_budget) {
        bounce_bodies(w, e.body, e.other);
        return;
    }
    w->stats.dropped_impacts += e.body != last_dropped->body || e.other != last_dropped->other ||
                                e.stamp != last_dropped->stamp;
    *last_dropped = e;
}

ALWAYS_INLINE bool is_stale(const world *w, event e)
{
    const track *tracks = w->moving.tracks.items;
    return e.stamp != tracks[e.body].stamp + (e.kind == EVENT_PAIR ? tracks[e.other].stamp : 0);
}

/// Events come in time order, and so from all over memory. Each stage here reads only what the one
/// before it fetched: the bodies, then the buckets round them, then their neighbours.
ALWAYS_INLINE void prefetch_coming_events(const world *w)
{
    const body_set *set = &w->moving;
    const event *far = queue_peek(&w->queue, 6);
    if (far == NULL || set_count(set) < BODIES_IN_CACHE)
        return;
    uint32_t other = far->kind == EVENT_PAIR ? far->other : far->body;
    set_prefetch(set, far->body);
    set_prefetch(set, other);
    prefetch(&set->index.homes.items[far->body]);
    prefetch(&set->index.homes.items[other]);
    index_prefetch_around(&set->index, queue_peek(&w->queue, 4)->body, NULL);
    index_prefetch_around(&set->index, queue_peek(&w->queue, 2)->body, set->legs.items);
}

void resolve_impacts_in_time_order(world *w)
{
    event e, last_dropped = {0};
    while (w->failure == CAROM_OK) {
        queue_answer answer = queue_take(&w->heap, &w->queue, w->moving.bodies.items, &e);
        if (answer == QUEUE_EMPTY || !allocated(w, answer == QUEUE_GAVE))
            return;
        prefetch_coming_events(w);
        if (is_stale(w, e))
            continue;
        w->clock.now = e.time;
        switch ((event_kind)e.kind) {
        case EVENT_PAIR:
            resolve_pair(w, e, &last_dropped);
            break;
        case EVENT_SURFACE:
        case EVENT_STATIC_BODY:
            bounce_off_obstacle(w, e.body, (obstacle){e.other, e.kind == EVENT_SURFACE});
            break;
        case EVENT_NEW_LEG:
            continue_on_new_leg(w, e.body);
            break;
        case EVENT_SEEK_BODIES:
            seek_bodies(w, e.body, next_piece(w, e.body));
            break;
        case EVENT_SEEK_OBSTACLES:
            seek_obstacles(w, e.body);
            break;
        }
    }
}
