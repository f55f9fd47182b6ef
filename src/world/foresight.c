// Finds when pairs of moving bodies will meet, and schedules those impacts.
#include <stdatomic.h>

#include "world/shape_pairs.h"
#include "world/step.h"

// Bodies that overlap by more than this part of their joint girth do not bounce: which side each
// is on means little, and the contact solver is already pushing them apart.
static const double deepest_bounce = 0.25;

// A body's threshold for a bounce rises to its resting speed as it spends this much of its budget.
// A lone slow impact then bounces exactly, while a cluster that is losing its energy goes quiet.
static const float spent_at_rest = 64;

// Higher ends a jam's impacts sooner, and leaves the contact solver deeper overlaps.
static const float most_jam_closure = 0.25f;

static float restfulness(const track *t)
{
    return t->settled ? 1 : min_float((float)t->spent / spent_at_rest, 1);
}

/// Bodies that overlap and keep striking each other are jammed, and more impacts would not free
/// them. Returns by how many girths they may close in a substep, over their resting speed.
static float jam_closure(const track *a, const track *b)
{
    float busy = (float)min_size(a->spent, b->spent) / spent_at_rest;
    return min_float(max_float(busy * busy - 1, 0) * resting_closure, most_jam_closure);
}

/// An approach that closes no faster than this is rounding, or something for the contact solver.
/// It is least for bodies that do not overlap.
ALWAYS_INLINE float slowest_bounce(const world *w, uint32_t i, uint32_t j, double depth)
{
    const leg *legs = w->moving.legs.items;
    const body *a = &w->moving.bodies.items[i], *b = &w->moving.bodies.items[j];
    float least = 0x1p-20f * (vec_magnitude(legs[i].velocity) + vec_magnitude(legs[j].velocity));
    bool inelastic = a->restitution < 1 || b->restitution < 1;
    if (UNLIKELY(inelastic || depth > 0)) {
        const track *tracks = w->moving.tracks.items;
        float grain = grain_at(legs[i].origin, a->extent + b->extent);
        float girth = min_float(girth_of(w, a), girth_of(w, b)) + grain;
        if (depth > overlap_in_grains * grain)
            least += resting_speed(w, girth) +
                     jam_closure(&tracks[i], &tracks[j]) * girth / w->clock.duration;
        else if (inelastic)
            least += resting_speed(w, girth) *
                     max_float(restfulness(&tracks[i]), restfulness(&tracks[j]));
    }
    return least;
}

/// Most pairs in a pile move too slowly to bounce in any direction, and need no closer look.
ALWAYS_INLINE bool creeps(const world *w, uint32_t i, uint32_t j, dvec velocity)
{
    const track *tracks = w->moving.tracks.items;
    if (!UNLIKELY(tracks[i].settled) ||
        either_is_spent_by_impact(w, &w->moving.bodies.items[i], &w->moving.bodies.items[j]))
        return false;
    double least = slowest_bounce(w, i, j, 0);
    return dvec_dot(velocity, velocity) < least * least;
}

ALWAYS_INLINE bool is_impact(const world *w, uint32_t i, uint32_t j, approach nearing)
{
    const body *a = &w->moving.bodies.items[i], *b = &w->moving.bodies.items[j];
    if (either_is_spent_by_impact(w, a, b))
        return true;
    return nearing.depth <= deepest_bounce * ((double)girth_of(w, a) + girth_of(w, b)) &&
           nearing.closing_speed > slowest_bounce(w, i, j, nearing.depth);
}

/// Covers the rounding of a body's place, anywhere on its leg.
static double skin_of(const world *w, const leg *l, const body *b)
{
    return 2 * grain_at(l->origin, b->extent + vec_magnitude(l->velocity) * w->clock.duration);
}

static void foresee_pair(world *w, uint32_t one, uint32_t other)
{
    const body *bodies = w->moving.bodies.items;
    if (!bodies_can_meet(w, &bodies[one], &bodies[other]) || either_is_crowded(w, one, other))
        return;
    bool in_order = bodies[one].id < bodies[other].id;
    uint32_t i = in_order ? one : other, j = in_order ? other : one;

    const leg *a = &w->moving.legs.items[i], *b = &w->moving.legs.items[j];
    dvec velocity = dvec_between(b->velocity, a->velocity);
    if (creeps(w, i, j, velocity))
        return;
    double since = max_float(a->start, b->start);
    dvec offset = dvec_between(b->origin, a->origin);
    offset = dvec_add_scaled(offset, widen(b->velocity), b->start - since);
    offset = dvec_add_scaled(offset, widen(a->velocity), since - a->start);
    approach nearing =
        either_is_shaped(&bodies[i], &bodies[j])
            ? foresee_shapes(w, &bodies[i], &bodies[j], offset, velocity,
                             skin_of(w, a, &bodies[i]) + skin_of(w, b, &bodies[j]),
                             w->clock.duration - since)
            : foresee_balls(offset, velocity, (double)bodies[i].extent + bodies[j].extent);
    if (since + nearing.delay >= w->clock.duration || !is_impact(w, i, j, nearing))
        return;

    // An impact in the past was found by an earlier piece too, and dropped.
    float time = round_down(since + nearing.delay);
    if (time >= w->clock.now)
        schedule(w, time, EVENT_PAIR, i, j);
}

typedef struct {
    const world *world;
    const carom_pair *pairs;
    size_t count;
    float end;
    uint32_t shares;
    carom_pair *kept;
    atomic_size_t kept_count;
} sifting;

/// Takes the pairs whose first bodies lie in one range. Looking through them all costs less than
/// fetching legs that another thread has planned, and will write again.
static void sift_share(void *context, uint32_t share)
{
    enum { BATCH = 1024 };
    sifting *s = context;
    const world *w = s->world;
    size_t active = set_active(&w->moving), first = range_start(active, share, s->shares);
    size_t last = share + 1 < s->shares ? range_start(active, share + 1, s->shares) : UINT32_MAX;
    carom_pair own[BATCH], near[BATCH];
    for (const carom_pair *next = s->pairs, *end = next + s->count; next < end;) {
        size_t count = 0;
        for (; next < end && count < BATCH; next++) {
            own[count] = *next;
            count += next->a - first < last - first;
        }
        count = w->sift->pairs(w->moving.legs.items, own, count, s->end, near);
        memcpy(s->kept + atomic_fetch_add(&s->kept_count, count), near, count * sizeof *near);
    }
}

static void sift(world *w, const carom_pair *pairs, size_t count, float end, pair_list *kept)
{
    kept->count = 0;
    if (count == 0 || !allocated(w, array_reserve(&w->heap, kept, count)))
        return;
    sifting job = {w, pairs, count, end, crew_size(w, 2 * count), kept->items, 0};
    if (job.shares > 1)
        run_tasks(w->crew.runner, sift_share, &job, job.shares);
    kept->count = job.shares > 1
                      ? job.kept_count
                      : w->sift->pairs(w->moving.legs.items, pairs, count, end, kept->items);
}

void sift_candidates(world *w)
{
    sift(w, w->candidates, w->candidate_count, w->clock.duration, &w->near_pairs);
}

void sift_near_pairs(world *w)
{
    sift(w, w->near_pairs.items, w->near_pairs.count, 0, &w->close_pairs);
}

void foresee_pairs(world *w, const carom_pair *pairs, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        prefetch_pair(w, pairs, k, count);
        foresee_pair(w, pairs[k].a, pairs[k].b);
    }
}

void seek_bodies_for_both(world *w, uint32_t one, uint32_t other, bounds box)
{
    index_array *found = &w->neighbours;
    if (either_is_crowded(w, one, other))
        return;
    if (!allocated(w, set_search(&w->heap, &w->moving, box, found) &&
                          array_reserve(&w->heap, &w->threats, 2 * found->capacity)))
        return;
    if (w->crew.duty == DUTY_TILE)
        set_foreigners_aside(w, one, other, box);
    else if (w->crew.duty == DUTY_MENDING)
        challenge_trails(w, one, other);
    size_t count = w->sift->neighbours(w->moving.legs.items, (uint32_t[]){one, other}, found->items,
                                       found->count, w->clock.duration, w->threats.items);
    for (size_t k = 0; k < count; k++)
        set_prefetch(&w->moving, w->threats.items[k].b);
    if (one != other)
        foresee_pair(w, one, other);
    for (size_t k = 0; k < count; k++)
        foresee_pair(w, w->threats.items[k].a, w->threats.items[k].b);
}

void seek_bodies(world *w, uint32_t number, bounds box)
{
    seek_bodies_for_both(w, number, number, box);
}
