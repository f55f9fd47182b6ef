// The phases of a substep, and the measures that they share.
#pragma once

#include "world/world.h"

// A body that cannot bounce fully is at rest on another once they close by less than this part of
// its girth in a substep, over what gravity explains. A higher value quiets piles sooner, and lets
// them overlap more.
static const float resting_closure = 0.02f;

// Overlaps shallower than this many grains are rounding, and are left alone.
static const float overlap_in_grains = 8;

/// A time within the substep, as it is reported. Rounding never carries it into the next one.
ALWAYS_INLINE float time_in_step(const world *w, float time)
{
    return min_float(w->clock.elapsed + time, w->clock.deadline);
}

ALWAYS_INLINE float resting_speed(const world *w, float girth)
{
    return resting_closure * girth / w->clock.duration + 2 * w->clock.fall_speed;
}

ALWAYS_INLINE float least_contact_margin(const world *w)
{
    return 2 * w->clock.fall_speed * w->clock.duration;
}

/// How far beyond its surface a body has contacts.
ALWAYS_INLINE float contact_margin(const world *w, const body *b)
{
    float margin = resting_closure * girth_of(w, b) + least_contact_margin(w);
    return b->restitution < 1 ? margin : 0;
}

/// Whether the substep is long enough for its forces to be kept as the warm starts.
ALWAYS_INLINE bool renews_forces(const world *w) { return 2 * w->clock.duration > w->pace; }

ALWAYS_INLINE leg_span measure_leg(const world *w, const leg *l, float extent)
{
    leg_span span = {.speed = dvec_length(widen(l->velocity)), .end = w->clock.duration};
    double travel = span.speed * ((double)span.end - l->start);

    // The gap kept from walls is in grains, which grow with distance from the origin. Ending a leg
    // before its grain has trebled keeps that gap both safe at its end and small at its start.
    double longest = 2 * (vec_magnitude(l->origin) + extent) + 0x1p-12 * span.speed * span.end;
    if (UNLIKELY(travel > longest)) {
        span.end = max_float(round_down(l->start + longest / span.speed), next_float(l->start));
        travel = span.speed * ((double)span.end - l->start);
    }
    span.travel = (float)travel;
    span.grain = grain_at(l->origin, extent + span.travel);
    return span;
}

ALWAYS_INLINE bounds box_between(vec from, vec to, float reach)
{
    return bounds_grow((bounds){vec_min(from, to), vec_max(from, to)}, reach);
}

/// Adds an event to the queue, for the legs that its bodies are on now.
ALWAYS_INLINE void schedule(world *w, float time, event_kind kind, uint32_t number, uint32_t other)
{
    const track *tracks = w->moving.tracks.items;
    uint32_t stamp = tracks[number].stamp + (kind == EVENT_PAIR ? tracks[other].stamp : 0);
    event e = {time, number, other & 0x1FFFFFFF, kind & 7, stamp};
    allocated(w, queue_add(&w->heap, &w->queue, w->moving.bodies.items, e));
}

ALWAYS_INLINE bool is_stale(const world *w, event e)
{
    const track *tracks = w->moving.tracks.items;
    return e.stamp != tracks[e.body].stamp + (e.kind == EVENT_PAIR ? tracks[e.other].stamp : 0) &&
           e.kind != EVENT_REWIND;
}

/// Takes over an event from a view's queue or its world's, unless that is stale.
ALWAYS_INLINE void adopt_event(world *w, const world *from, event e)
{
    if (is_stale(w, e))
        return;
    if (is_hit(e))
        schedule_hit(w, e.body, from->nearby.foreseen.items[e.other]);
    else
        schedule(w, e.time, e.kind, e.body, e.other);
}

ALWAYS_INLINE void stop_body(world *w, uint32_t number)
{
    w->moving.legs.items[number].velocity = vec_splat(0);
    w->stats.stopped_bodies++;
}

// step.c

#define take_census NAME(take_census)
/// Finds the few bodies that need a phase of their own, and whether any level has been edited.
void take_census(world *w);

// candidates.c

#define find_candidate_pairs NAME(find_candidate_pairs)
/// Pairs the boxes of the first legs with each other and with sleepers.
void find_candidate_pairs(world *w);

// planning.c

#define plan_legs NAME(plan_legs)
/// Applies gravity, starts each moving body's first leg and boxes its first piece.
void plan_legs(world *w);

#define plan_one_by_one NAME(plan_one_by_one)
/// Applies gravity to a run of bodies, and plans each closely.
void plan_one_by_one(world *w, uint32_t first, uint32_t end);

// legs.c

#define refile_short_leg NAME(refile_short_leg)
/// Finds a home for a first leg that took the short cut. False if it must be planned closely after
/// all.
bool refile_short_leg(world *w, uint32_t number);

#define plan_closely NAME(plan_closely)
/// Starts one body's first leg, with no short cut.
void plan_closely(world *w, uint32_t number);

/// Ends a body's leg now, at `place`, and keeps it if anything is watching.
ALWAYS_INLINE void end_leg(world *w, uint32_t number, vec place)
{
    leg *l = &w->moving.legs.items[number];
    if (UNLIKELY(w->watch.is_on))
        allocated(w, array_push(&w->heap, &w->watch.ended_by, number) &&
                         array_push(&w->heap, &w->watch.ended, *l));
    l->origin = place;
    l->start = w->clock.now;
}

#define replan_settled_legs NAME(replan_settled_legs)
/// Starts the first legs of the bodies that the contact solver changed again.
void replan_settled_legs(world *w, const index_array *settled);

#define start_leg NAME(start_leg)
/// Starts a leg from a body's present origin and velocity, which makes its events stale.
/// Returns the box of its first piece, for `seek_bodies`.
bounds start_leg(world *w, uint32_t number);

#define next_piece NAME(next_piece)
/// Boxes the piece of a body's leg that begins now, and files the body there.
bounds next_piece(world *w, uint32_t number);

#define resume_leg NAME(resume_leg)
/// Foresees again, from now on, all that will end a body's leg.
void resume_leg(world *w, uint32_t number);

#define finish_legs NAME(finish_legs)
/// Moves every body to where it is at `time`. Returns whether all are within the world's bounds.
bool finish_legs(world *w, float time);

// foresight.c

#define sift_candidates NAME(sift_candidates)
/// Narrows the broad phase's pairs down to `near_pairs`.
void sift_candidates(world *w);

#define sift_near_pairs NAME(sift_near_pairs)
/// Narrows those down to `close_pairs`.
void sift_near_pairs(world *w);

#define foresee_pairs NAME(foresee_pairs)
void foresee_pairs(world *w, const carom_pair *pairs, size_t count);

#define seek_bodies NAME(seek_bodies)
/// Schedules a body's impacts with the moving bodies that are filed near `box`.
void seek_bodies(world *w, uint32_t number, bounds box);

#define seek_bodies_for_both NAME(seek_bodies_for_both)
/// The same for two bodies that have just met, which can share a search.
void seek_bodies_for_both(world *w, uint32_t one, uint32_t other, bounds box);

/// For a loop over `count` pairs that has reached the kth.
ALWAYS_INLINE void prefetch_pair(const world *w, const carom_pair *pairs, size_t k, size_t count)
{
    carom_pair coming = pairs[min_size(k + 8, count - 1)];
    set_prefetch(&w->moving, coming.a);
    set_prefetch(&w->moving, coming.b);
}

// impacts.c

#define take_event NAME(take_event)
/// Gives the next event that is not stale, and moves the clock to it. False if there is none, or
/// the step has failed.
bool take_event(world *w, event *e);

#define resolve_event NAME(resolve_event)
void resolve_event(world *w, event e);

#define resolve_impacts_in_time_order NAME(resolve_impacts_in_time_order)
void resolve_impacts_in_time_order(world *w);

// kinematics.c

#define start_errands NAME(start_errands)
/// Gives bodies the velocities that their errands need, or changes nothing.
carom_status start_errands(world *w, float duration);

#define finish_errands NAME(finish_errands)
void finish_errands(world *w);

#define box_kinematic_paths NAME(box_kinematic_paths)
void box_kinematic_paths(world *w);

#define make_way_for_kinematics NAME(make_way_for_kinematics)
/// Pushes dynamic bodies out of the kinematic solids, or crushes them.
void make_way_for_kinematics(world *w);

#define warn_of_kinematics NAME(warn_of_kinematics)
/// Plans again the first legs that took a short cut near a kinematic solid's path.
void warn_of_kinematics(world *w);

#define may_meet_kinematic NAME(may_meet_kinematic)
bool may_meet_kinematic(world *w, bounds box);

#define crush_body NAME(crush_body)
/// Stops a body, reports it, and lets kinematic bodies through it until the substep ends.
void crush_body(world *w, uint32_t number, const support *pusher);

#define advance_kinematics NAME(advance_kinematics)
/// Moves kinematic bodies and riders to where they are at `time`. Returns whether all are in range.
bool advance_kinematics(world *w, float time);

// departures.c

#define spend_body NAME(spend_body)
/// Lists a body as removed by an impact now. It meets nothing more.
void spend_body(world *w, body_ref ref, carom_body other);

#define remove_listed_bodies NAME(remove_listed_bodies)
/// Removes the departures from `first` on.
void remove_listed_bodies(world *w, size_t first);

#define remove_departed_bodies NAME(remove_departed_bodies)
void remove_departed_bodies(world *w);

ALWAYS_INLINE bool has_departed(const world *w, const leg *l)
{
    bool inside = bounds_contain(w->bounds, (bounds){l->origin, l->origin});
    return !inside | (vec_magnitude(l->velocity) > CAROM_MAX_MAGNITUDE);
}
