// Starts and finishes legs.
//
// A long leg is searched a piece at a time, since an impact will probably cut it short. Pieces
// follow the body index's tuning, so they must not touch results, and they do not: a time of impact
// is always worked out from the legs' own origins, whichever piece led to it.
#include <stdatomic.h>

#include "world/step.h"

// Pieces double in length each time a leg has had this many, so that no speed takes endless work.
enum { PIECES_PER_DOUBLING = 128 };

/// Much past these, squares would overflow a float.
static bool has_run_away(const leg *l)
{
    return max_float(vec_magnitude(l->origin), vec_magnitude(l->velocity) / 4) >
           CAROM_MAX_MAGNITUDE;
}

/// Covers the rounding of the body's place, and of float arithmetic on a whole substep's `flight`.
ALWAYS_INLINE float reach_of(const world *w, const body *b, float grain, float flight)
{
    return b->extent + contact_margin(w, b) + reach_in_grains * grain + reach_in_flights * flight;
}

/// Views share the index's buckets, and so leave them alone.
ALWAYS_INLINE void refile(world *w, uint32_t number, bounds box, float reach)
{
    crew *c = &w->crew;
    if (c->duty == DUTY_TILE)
        note_stray(w, number, box);
    else if (c->duty != DUTY_PLAN)
        index_refile(&w->moving.index, number, box, reach);
    else if (allocated(w, array_reserve(&w->heap, &c->relocations, c->relocations.count + 1)))
        index_rehome(&w->moving.index, number, box, reach,
                     &c->relocations.items[c->relocations.count++]);
}

ALWAYS_INLINE bounds box_piece(world *w, uint32_t number, double speed, vec from)
{
    const leg *l = &w->moving.legs.items[number];
    float now = w->clock.now, end = w->clock.duration;
    double stride = index_stride(&w->moving.index, number, l->reach);
    if (UNLIKELY(speed * (end - now) > stride)) {
        uint16_t pieces = w->moving.tracks.items[number].pieces++;
        for (int k = 0; k < pieces / PIECES_PER_DOUBLING; k++)
            stride *= 2;
        float cut = max_float((float)(now + stride / speed), next_float(now));
        if (cut < end) {
            end = cut;
            schedule(w, end, EVENT_SEEK_BODIES, number, 0);
        }
    }
    vec to = vec_add_scaled(l->origin, l->velocity, end - l->start);
    bounds box = box_between(from, to, l->reach);
    if (!bounds_contain(w->moving.index.homes.items[number].box, box))
        refile(w, number, box, l->reach);
    return box;
}

static NEVER_INLINE bounds begin_eventful_leg(world *w, uint32_t number)
{
    leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    if (UNLIKELY(has_run_away(l)) && vec_magnitude(l->velocity) > 0)
        stop_body(w, number);
    track *t = &w->moving.tracks.items[number];
    t->pieces = 0;
    t->watched = true;
    leg_span span = measure_leg(w, l, b->extent);
    l->reach = reach_of(w, b, span.grain, (float)span.speed * w->clock.duration);
    if (!is_clear(t, l->origin, l->reach + span.travel) || set_count(&w->driven) > 0)
        watch_for_obstacles(w, number, span);
    if (UNLIKELY(span.end < w->clock.duration))
        schedule(w, span.end, EVENT_NEW_LEG, number, 0);
    return box_piece(w, number, span.speed, l->origin);
}

/// Takes the short cut that plan.h describes, where it can.
bounds start_leg(world *w, uint32_t number)
{
    leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    track *t = &w->moving.tracks.items[number];
    t->stamp++;
    t->end = 0;

    vec origin = l->origin, velocity = l->velocity;
    float speed = vec_length(velocity) + underflowing_speed;
    float flight = speed * w->clock.duration, extent = vec_magnitude(origin) + b->extent;
    float reach = reach_of(w, b, FLT_EPSILON * (extent + flight), flight);
    bounds box =
        box_between(origin, vec_add_scaled(origin, velocity, w->clock.duration - l->start), reach);

    l->reach = reach;
    bool is_short = (flight < extent) & (extent + speed < CAROM_MAX_MAGNITUDE);
    bool is_open = is_clear(t, origin, reach + flight);
    bool is_home = bounds_contain(w->moving.index.homes.items[number].box, box);
    if (UNLIKELY(!(is_short & is_open & is_home)) ||
        (UNLIKELY(set_count(&w->driven) > 0) && may_meet_kinematic(w, box)))
        return begin_eventful_leg(w, number);
    return box;
}

bounds next_piece(world *w, uint32_t number)
{
    const leg *l = &w->moving.legs.items[number];
    vec from = narrow(leg_position(l, w->clock.now));
    return box_piece(w, number, dvec_length(widen(l->velocity)), from);
}

void resume_leg(world *w, uint32_t number)
{
    float end = w->moving.tracks.items[number].end;
    if (end > 0) {
        seek_obstacles(w, number, ROLE_FIXED);
        seek_obstacles(w, number, ROLE_DRIVEN);
    } else {
        end = measure_leg(w, &w->moving.legs.items[number], w->moving.bodies.items[number].extent)
                  .end;
    }
    if (end < w->clock.duration)
        schedule(w, end, EVENT_NEW_LEG, number, 0);
    seek_bodies(w, number, next_piece(w, number));
}

bool refile_short_leg(world *w, uint32_t number)
{
    const leg *l = &w->moving.legs.items[number];
    vec flight = vec_scale(l->velocity, w->clock.duration);
    if (vec_length(flight) > index_stride(&w->moving.index, number, l->reach))
        return false;
    refile(w, number, box_between(l->origin, vec_add(l->origin, flight), l->reach), l->reach);
    return w->failure == CAROM_OK;
}

void plan_closely(world *w, uint32_t number)
{
    // The extra margin usually holds whatever leg the contact solver gives the body instead.
    float margin = contact_margin(w, &w->moving.bodies.items[number]);
    w->boxes.items[number] = bounds_grow(begin_eventful_leg(w, number), margin);
}

void replan_settled_legs(world *w, const index_array *settled)
{
    // Every leg must be in place before any is compared, so those that left the box that the broad
    // phase saw wait in `order`.
    w->order.count = 0;
    for (size_t k = 0; k < settled->count; k++) {
        uint32_t number = settled->items[k];
        bounds box = start_leg(w, number);
        if (!bounds_contain(w->boxes.items[number], box)) {
            w->boxes.items[number] = box;
            allocated(w, array_push(&w->heap, &w->order, number));
        }
    }
    for (size_t k = 0; k < w->order.count; k++)
        seek_bodies(w, w->order.items[k], w->boxes.items[w->order.items[k]]);
    w->order.count = 0;
}

typedef struct {
    const world *world;
    float time;
    atomic_bool any_departed;
} finishing;

static void finish_range(void *context, size_t first, size_t end)
{
    finishing *job = context;
    const world *w = job->world;
    bounds places = bounds_empty(), velocities = bounds_empty();
    float time = job->time;
    for (leg *l = w->moving.legs.items + first; first < end; first++, l++) {
        vec place = l->origin = narrow(leg_position(l, time));
        l->start = 0;
        places = bounds_union(places, (bounds){place, place});
        velocities = bounds_union(velocities, (bounds){l->velocity, l->velocity});
    }
    if (has_departed(w, &(leg){.origin = places.min, .velocity = velocities.min}) ||
        has_departed(w, &(leg){.origin = places.max, .velocity = velocities.max}))
        job->any_departed = true;
}

bool finish_legs(world *w, float time)
{
    finishing job = {w, time, false};
    if (set_active(&w->moving) > 0)
        share_out(w, finish_range, &job, set_active(&w->moving));
    leg *legs = w->moving.legs.items;
    // A substep that ends early gives back the gravity of the time that did not pass.
    for (uint32_t number = 0;
         time < w->clock.duration && w->clock.has_fallen && number < set_active(&w->moving);
         number++)
        legs[number].velocity =
            vec_add_scaled(legs[number].velocity, w->gravity,
                           (time - w->clock.duration) *
                               detail_of(w, &w->moving.bodies.items[number])->def.gravity_scale);
    // Nor may every body's last move have been filed.
    for (uint32_t number = 0; w->failure != CAROM_OK && number < set_count(&w->moving); number++)
        set_teleport(&w->moving, number, legs[number].origin);
    return !job.any_departed;
}
