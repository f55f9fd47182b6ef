// Resolves a substep's events in time order. Each touches only its own one or two bodies.
#include "world/probe.h"
#include "world/step.h"

// An impact after less than a sixteenth of a girth of flight costs this much of the budget, so
// that a jam ends long before a fast body runs out.
enum { STALL_COST = 16, STATIC_BUDGET_FACTOR = 4 };

// A body that has bounced this often off static things without moving is wedged, and slides. An
// elastic one gets enough bounces to come back out of a corner of three degrees.
enum { ELASTIC_STALLS = 64, INELASTIC_STALLS = 3 };

// With fewer bodies than this, prefetching costs more than the misses that it hides.
enum { BODIES_IN_CACHE = 4096 };

typedef NAME(impact) impact;

ALWAYS_INLINE void report(world *w, impact i)
{
    w->stats.impacts++;
    i.time = time_in_step(w, w->clock.now);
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
    bool stalled = !t->flown & (moved * STALL_COST <= girth_of(w, &w->moving.bodies.items[number]));
    t->flown = false;
    end_leg(w, number, origin);
    return stalled;
}

ALWAYS_INLINE void charge(world *w, track *t, bool stalled)
{
    bool had_some_left = t->spent < w->def.impact_budget;
    t->spent += stalled ? STALL_COST : 1;
    w->stats.exhausted_bodies += had_some_left & (t->spent >= w->def.impact_budget);
}

/// A body that has spent its budget still meets those that have not, and they alone pay.
ALWAYS_INLINE void charge_for_pair(world *w, track *t, bool stalled)
{
    if (t->spent < w->def.impact_budget)
        charge(w, t, stalled);
    t->stalls = 0;
}

/// The change that friction makes to a relative velocity, in a blow that changes its normal part by
/// `blow`.
static dvec rub(dvec velocity, dvec normal, double blow, float friction)
{
    dvec slip = dvec_add_scaled(velocity, normal, -dvec_dot(velocity, normal));
    double speed = dvec_length(slip), most = friction * blow;
    return dvec_scale(slip, speed > most ? -most / speed : -1);
}

/// Takes a body out of the substep, with the velocity that it came in with.
static void spend_dynamic_body(world *w, uint32_t number, carom_body other)
{
    spend_body(w, (body_ref){ROLE_MOVING, number}, other);
    w->moving.tracks.items[number].stamp++;
}

/// Friction, and the responses other than a bounce. `before` is the two velocities before the blow.
static NEVER_INLINE void respond_to_blow(world *w, const uint32_t pair[2], const vec before[2],
                                         dvec normal, double impulse)
{
    const body *a = &w->moving.bodies.items[pair[0]], *b = &w->moving.bodies.items[pair[1]];
    bool stops[] = {responds_by(w, a, CAROM_RESPONSE_STOP), responds_by(w, b, CAROM_RESPONSE_STOP)};
    double lightness = (double)a->inverse_mass + b->inverse_mass;
    dvec change = rub(dvec_between(before[1], before[0]), normal, impulse * lightness,
                      friction_between(w, a, b));
    for (int k = 0; k < 2; k++) {
        const body *own = k == 0 ? a : b;
        double side = k == 0 ? 1 : -1;
        vec *velocity = &w->moving.legs.items[pair[k]].velocity;
        dvec after =
            dvec_add_scaled(widen(*velocity), change, side * own->inverse_mass / lightness);
        if (stops[1 - k] && side * dvec_dot(after, normal) < 0)
            after = dvec_add_scaled(after, normal, -dvec_dot(after, normal));
        *velocity = stops[k] ? vec_splat(0) : narrow(after);
        if (responds_by(w, own, CAROM_RESPONSE_REMOVE)) {
            *velocity = before[k];
            spend_dynamic_body(w, pair[k], k == 0 ? b->id : a->id);
        }
    }
}

static vec pair_touch_point(const world *w, uint32_t i, uint32_t j, dvec normal)
{
    const body *a = &w->moving.bodies.items[i], *b = &w->moving.bodies.items[j];
    vec from = w->moving.legs.items[i].origin, to = w->moving.legs.items[j].origin;
    if (!either_is_shaped(a, b) || !w->def.record_impacts)
        return narrow(dvec_add_scaled(widen(from), normal, -a->extent));
    dvec point = middle_of_touch(&detail_of(w, a)->core, &detail_of(w, b)->core,
                                 dvec_between(to, from), radius_of(w, b));
    return narrow(dvec_add(widen(to), point));
}

static void go_on(world *w, uint32_t number)
{
    if (detail_of(w, &w->moving.bodies.items[number])->gone_at == INFINITY)
        seek_bodies(w, number, start_leg(w, number));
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
    dvec normal = measure_pair(w, a, b, dvec_between(lb->origin, la->origin)).normal;
    double closing = dvec_dot(dvec_between(la->velocity, lb->velocity), normal);
    bool spends = either_is_spent_by_impact(w, a, b);
    if (UNLIKELY(spends) && dvec_dot(normal, normal) == 0)
        normal.x = 1;
    if (closing > 0 || spends) {
        double impulse = (1.0 + min_float(a->restitution, b->restitution)) *
                         max_double(closing, 0) / ((double)a->inverse_mass + b->inverse_mass);
        const vec before[] = {la->velocity, lb->velocity};
        la->velocity = narrow(dvec_add_scaled(widen(before[0]), normal, impulse * a->inverse_mass));
        lb->velocity =
            narrow(dvec_add_scaled(widen(before[1]), normal, -impulse * b->inverse_mass));
        report(w, (impact){.a = a->id,
                           .b = b->id,
                           .surface = CAROM_NO_INDEX,
                           .point = pair_touch_point(w, i, j, normal),
                           .normal = narrow(normal),
                           .impulse = (float)impulse});
        if (UNLIKELY(a->detail | b->detail))
            respond_to_blow(w, (uint32_t[]){i, j}, before, normal, impulse);
    }
    if (UNLIKELY(spends)) {
        go_on(w, i);
        go_on(w, j);
        return;
    }
    bounds box_a = start_leg(w, i), box_b = start_leg(w, j);
    seek_bodies_for_both(w, i, j, bounds_union(box_a, box_b));
}

/// Counts a hit against a body's budget, and decides how lively the bounce may be. `closed` is how
/// much nearer the body has come since its last impact.
static float charge_for_hit(world *w, uint32_t number, const support *s, bool stalled,
                            double closing, double closed, float grain)
{
    const body *b = &w->moving.bodies.items[number];
    track *t = &w->moving.tracks.items[number];
    charge(w, t, stalled);
    t->stalls =
        closed <= overlap_in_grains * grain ? (uint8_t)min_size(t->stalls + 1u, ELASTIC_STALLS) : 0;

    // Rattling between close walls ends in a slide before it can cost the body all of its speed.
    float girth = girth_of(w, b), restitution = min_float(b->restitution, s->restitution);
    bool rattles = t->spent > w->def.impact_budget && closed * STALL_COST <= girth;
    bool rests = restitution < 1 && closing < resting_speed(w, t->settled ? girth : 0);
    return rattles || rests ? 0 : restitution;
}

/// What becomes of a body after a hit that has given it its new velocity.
static void recover(world *w, uint32_t number, const support *s, float restitution)
{
    const track *t = &w->moving.tracks.items[number];
    bool is_exhausted = t->spent > STATIC_BUDGET_FACTOR * w->def.impact_budget;
    if (is_exhausted && s->obstacle.owner.role == ROLE_DRIVEN)
        crush_body(w, number, s);
    else if (is_exhausted)
        stop_body(w, number);
    else if (t->stalls >= (restitution < 1 ? INELASTIC_STALLS : ELASTIC_STALLS))
        slide_out_of_wedge(w, number);
    seek_bodies(w, number, start_leg(w, number));
}

static void bounce_off_obstacle(world *w, uint32_t number, obstacle_hit hit, const placed *owner)
{
    leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    float grain = measure_leg(w, l, b->extent).grain;
    double time = l->start + hit.delay;
    dvec place = dvec_add_scaled(widen(l->origin), widen(l->velocity), hit.delay);
    probe p = leg_probe(w, number);
    support s = obstacle_support(w, &p, hit.obstacle, place, time);
    dvec velocity = dvec_between(owner->velocity, l->velocity);
    double closing = max_double(-dvec_dot(velocity, s.normal), 0);
    double closed = w->moving.tracks.items[number].flown ? INFINITY : closing * hit.delay;

    // The event's time was rounded down, which at great speed is far short of the obstacle. Only
    // one that stands still is there already.
    bool moves = vec_magnitude(owner->velocity) > 0;
    bool stalled = arrive(w, number, moves ? leg_position(l, w->clock.now) : place);
    float restitution = charge_for_hit(w, number, &s, stalled, closing, closed, grain);

    // However dead the bounce, the rounded velocity must lead away.
    float fastest = max_float(vec_magnitude(l->velocity), vec_magnitude(owner->velocity));
    double blow = closing + max_double(restitution * closing, 0x1p-21 * fastest);
    report(w, (impact){.a = b->id,
                       .b = owner->body->id,
                       .surface = hit.obstacle.surface,
                       .point = w->def.record_impacts ? obstacle_touch_point(w, &p, &s, place, time)
                                                      : l->origin,
                       .normal = narrow(s.normal),
                       .impulse = (float)(blow / b->inverse_mass)});
    if (owner->detail->response == CAROM_RESPONSE_REMOVE)
        spend_body(w, hit.obstacle.owner, b->id);
    if (responds_by(w, b, CAROM_RESPONSE_REMOVE)) {
        spend_dynamic_body(w, number, owner->body->id);
        return;
    }
    dvec after = dvec_add_scaled(widen(l->velocity), s.normal, blow);
    float friction = friction_between(w, b, owner->body);
    if (UNLIKELY(friction > 0))
        after = dvec_add(after, rub(velocity, s.normal, blow, friction));
    l->velocity = responds_by(w, b, CAROM_RESPONSE_STOP) ? owner->velocity : narrow(after);
    recover(w, number, &s, restitution);
}

static void resolve_hit(world *w, uint32_t number, obstacle_hit hit)
{
    placed owner = place_body(w, hit.obstacle.owner, 0);
    if (UNLIKELY(owner.detail->gone_at < INFINITY))
        seek_obstacles(w, number,
                       hit.obstacle.owner.role == ROLE_DRIVEN ? ROLE_DRIVEN : ROLE_FIXED);
    else
        bounce_off_obstacle(w, number, hit, &owner);
}

static void continue_on_new_leg(world *w, uint32_t number)
{
    end_leg(w, number, narrow(leg_position(&w->moving.legs.items[number], w->clock.now)));
    w->moving.tracks.items[number].flown = true;
    seek_bodies(w, number, start_leg(w, number));
}

static void resolve_pair(world *w, event e)
{
    event *last_dropped = &w->last_dropped;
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

/// Events come in time order, and so from all over memory. Each stage here reads only what the one
/// before it fetched: the bodies, then the buckets round them, then their neighbours.
ALWAYS_INLINE void prefetch_coming_events(const world *w)
{
    const body_set *set = &w->moving;
    const event *far = queue_peek(&w->queue, 6);
    if (far == NULL || set_count(set) < BODIES_IN_CACHE)
        return;
    uint32_t other = partner_in(*far);
    set_prefetch(set, far->body);
    set_prefetch(set, other);
    prefetch(&set->index.homes.items[far->body]);
    prefetch(&set->index.homes.items[other]);
    if (w->crew.duty == DUTY_TILE)
        prefetch(&set->index.zones.items[other]);
    index_prefetch_around(&set->index, queue_peek(&w->queue, 4)->body, NULL);
    index_prefetch_around(&set->index, queue_peek(&w->queue, 2)->body, set->legs.items);
}

bool take_event(world *w, event *e)
{
    while (w->failure == CAROM_OK) {
        queue_answer answer = queue_take(&w->heap, &w->queue, w->moving.bodies.items, e);
        if (answer == QUEUE_EMPTY || !allocated(w, answer == QUEUE_GAVE))
            return false;
        prefetch_coming_events(w);
        if (!is_stale(w, *e)) {
            w->clock.now = e->time;
            return true;
        }
    }
    return false;
}

void resolve_event(world *w, event e)
{
    switch ((event_kind)e.kind) {
    case EVENT_PAIR:
        resolve_pair(w, e);
        break;
    case EVENT_KINEMATIC_HIT:
    case EVENT_STATIC_HIT:
        resolve_hit(w, e.body, w->nearby.foreseen.items[e.other]);
        break;
    case EVENT_NEW_LEG:
        continue_on_new_leg(w, e.body);
        break;
    case EVENT_SEEK_BODIES:
        seek_bodies(w, e.body, next_piece(w, e.body));
        break;
    case EVENT_SEEK_OBSTACLES:
        seek_obstacles(w, e.body, ROLE_FIXED);
        break;
    case EVENT_REWIND:
        break;
    }
}

void resolve_impacts_in_time_order(world *w)
{
    w->last_dropped = (event){0};
    if (resolve_by_tiles(w))
        return;
    foresee_pairs(w, w->near_pairs.items, w->near_pairs.count);
    for (event e; take_event(w, &e);)
        resolve_event(w, e);
}
